"""Two editions on the same deals and dice: which differences are real, and which may be noise."""

from collections.abc import Sequence
from typing import Any

from rich.console import Group
from rich.text import Text

from spacemaze.lab import charts, summary, wording
from spacemaze.lab.changes import changes
from spacemaze.lab.estimates import RISK
from spacemaze.lab.inference import FEWEST_DEALS, Difference, estimate
from spacemaze.lab.page import Cell, Page, Section
from spacemaze.lab.tally import Tally
from spacemaze.lab.wording import gap_unit_of, name_of, unit_of

SAME = "The two editions have the same rules, so there is no difference to find."
METHOD = (
    "A difference is called real if its interval leaves out zero. These intervals are widened for the number of "
    f"figures compared, so that between editions that play alike a false alarm has a chance of {RISK:.0%} or less."
)


def verdicts(found: Sequence[Difference], tallies: Sequence[Tally]) -> list[str]:
    """A sentence for each real difference, and one for the rest."""
    if tallies[0].lengths.deals < FEWEST_DEALS:
        return [f"With under {FEWEST_DEALS} deals, any difference may be noise. Play more games."]
    real = [_sentence(difference) for difference in found if difference.real]
    if len(real) == len(found):
        return real
    rest = "Every other difference" if real else "No difference is clearly real: each"
    return [*real, f"{rest} may be noise. That does not show that there is none; more games would find smaller ones."]


def differences_json(found: Sequence[Difference], tallies: Sequence[Tally]) -> dict[str, Any]:
    return {
        "editions": [summary.as_json(tally) for tally in tallies],
        "differences": [
            {
                "measure": difference.measure.kind,
                "of": difference.measure.of,
                "studies": [difference.first.match.study, difference.second.match.study],
                "values": [summary.plain(cell.estimate) for cell in _cells(difference)[:2]],
                "difference": summary.plain(difference.gap),
                "real": difference.real,
            }
            for difference in found
        ],
    }


def for_terminal(found: Sequence[Difference], tallies: Sequence[Tally]) -> Group:
    rows = [
        [
            _name(difference),
            *(wording.value(cell.estimate, cell.unit) for cell in _cells(difference)),
            wording.interval(difference.gap, gap_unit_of(difference.measure)),
            "real" if difference.real else "may be noise" if difference.gap.value else "",
        ]
        for difference in found
    ]
    first, second = (tally.match for tally in tallies)
    return Group(
        Text(f"A is {first.title}, and B is {second.title}: {_setting(tallies)}\n"),
        summary.table(["Figure", "A", "B", "B minus A", "95% interval", ""], rows),
        Text("\n" + "\n".join(_findings(found, tallies))),
    )


def comparison_page(found: Sequence[Difference], tallies: Sequence[Tally]) -> Page:
    groups = {
        "Length of games": ("rounds", "unfinished"),
        "Wins": ("seat", "bot"),
        "Robberies and comebacks": ("robberies", "comebacks"),
        "Cards played once drawn": ("played",),
    }
    parts = {title: [one for one in found if one.measure.kind in kinds] for title, kinds in groups.items()}
    matches = [tally.match for tally in tallies]
    text = f"A is {matches[0].title}, and B is {matches[1].title}."
    sections = [_section(title, text, part) for title, part in parts.items() if part]
    title = f"{matches[0].title} against {matches[1].title}, {matches[0].seats} players"
    return Page(title, _setting(tallies), _findings(found, tallies), sections, matches, [METHOD])


def _findings(found: Sequence[Difference], tallies: Sequence[Tally]) -> list[str]:
    first, second = (tally.match for tally in tallies)
    changed = changes(first.edition, second.edition)
    if not changed:
        return [SAME]
    return [f"What changes from {first.title} to {second.title}: {'; '.join(changed)}.", *verdicts(found, tallies)]


def _setting(tallies: Sequence[Tally]) -> str:
    return wording.setting(tallies[0].match, tallies[0].ratio("rounds").games) + " of each"


def _name(difference: Difference) -> str:
    return name_of(difference.measure, difference.first.match)


def _cells(difference: Difference) -> list[Cell]:
    measure = difference.measure
    sides = [Cell(estimate(tally, measure), unit_of(measure)) for tally in (difference.first, difference.second)]
    return [*sides, Cell(difference.gap, gap_unit_of(measure), difference.real)]


def _sentence(difference: Difference) -> str:
    first, second, gap = _cells(difference)
    way = "higher" if difference.gap.value > 0 else "lower"
    return (
        f"{_name(difference)}: really {way} with {difference.second.match.title} than with "
        f"{difference.first.match.title}, {wording.value(second.estimate, second.unit)} against "
        f"{wording.value(first.estimate, first.unit)}, a difference of {wording.in_full(gap.estimate, gap.unit)}."
    )


def _section(title: str, text: str, found: Sequence[Difference]) -> Section:
    drawn = []
    for unit in dict.fromkeys(unit_of(difference.measure) for difference in found):
        alike = [difference for difference in found if unit_of(difference.measure) is unit]
        series = {name: [_cells(one)[side].estimate for one in alike] for side, name in enumerate("AB")}
        drawn.append(charts.dots([wording.label_of(one.measure, one.first.match) for one in alike], series, unit))
    name_for = wording.label_of if found[0].measure.kind == "played" else name_of
    rows = [(name_for(difference.measure, difference.first.match), _cells(difference)) for difference in found]
    return Section(title, text, drawn, ("Figure", "A", "B", "B minus A"), rows)
