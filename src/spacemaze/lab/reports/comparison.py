"""Two editions on the same deals and dice: which differences are real, and which may be noise."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rich.console import Group
from rich.text import Text

from spacemaze.estimates import RISK
from spacemaze.lab.match import Match
from spacemaze.lab.reports import charts, summary, wording
from spacemaze.lab.reports.changes import changes, shared_switches
from spacemaze.lab.reports.html import Cell, Page, Section
from spacemaze.lab.reports.wording import PERCENT, gap_unit_of, name_of, unit_of
from spacemaze.lab.stats.inference import FEWEST_DEALS, Difference, estimate
from spacemaze.lab.stats.tally import Measure, Tally

SAME = "The two editions have the same rules, so there is no difference to find."
METHOD = (
    "A difference is called real if its interval leaves out zero. These intervals are widened for the number of "
    f"figures compared, so that between editions that play alike a false alarm has a chance of {RISK:.0%} or less."
)


class _Line(NamedTuple):
    measure: Measure
    match: Match  # which knows the measure's name
    cells: list[Cell]  # A, B and their difference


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
                "values": [summary.estimate_json(cell.estimate) for cell in _cells(difference)[:2]],
                "difference": summary.estimate_json(difference.gap),
                "real": difference.real,
            }
            for difference in found
        ],
    }


def for_terminal(found: Sequence[Difference], tallies: Sequence[Tally]) -> Group:
    rows = [
        [
            name_of(measure, match),
            *(wording.value(cell.estimate, cell.unit) for cell in (*sides, gap)),
            wording.interval(gap.estimate, gap.unit),
            _verdict(gap),
        ]
        for measure, match, (*sides, gap) in _lines(found, tallies)
    ]
    return Group(
        Text(f"{_sides(tallies)}: {_setting(tallies)}\n"),
        summary.grid(["Figure", "A", "B", "B minus A", "95% interval", ""], rows),
        Text("\n" + "\n".join(_findings(found, tallies))),
    )


def comparison_page(found: Sequence[Difference], tallies: Sequence[Tally]) -> Page:
    groups = {
        "Length of games": ("rounds", "unfinished"),
        "Wins": ("seat", "bot"),
        "Robberies and comebacks": ("robberies", "comebacks"),
        "Cards played once drawn": ("played",),
    }
    lines = _lines(found, tallies)
    parts = {title: [line for line in lines if line.measure.kind in kinds] for title, kinds in groups.items()}
    matches, sides = [tally.match for tally in tallies], f"{_sides(tallies)}."
    sections = [_section(title, sides, part) for title, part in parts.items() if part]
    title = f"{matches[0].title} against {matches[1].title}, {matches[0].seats} players"
    return Page(title, _setting(tallies), [sides, *_findings(found, tallies)], sections, matches, [METHOD])


def _lines(found: Sequence[Difference], tallies: Sequence[Tally]) -> list[_Line]:
    lines = [_Line(difference.measure, difference.first.match, _cells(difference)) for difference in found]
    for measure, tally in _lone_cards(tallies):
        cells = [Cell(estimate(side, measure), PERCENT, absence="never drawn") for side in tallies]
        lines.append(_Line(measure, tally.match, [*cells, Cell(None, PERCENT, absence=f"only in {tally.match.study}")]))
    return lines


def _lone_cards(tallies: Sequence[Tally]) -> list[tuple[Measure, Tally]]:
    """Those that were drawn in one edition alone. They have a figure, though no difference."""
    return [
        (Measure("played", card), tally)
        for tally, other in (tallies, tallies[::-1])
        for card in tally.match.edition.card_by_id
        if tally.ratio("played", card).deals and not other.ratio("played", card).deals
    ]


def _findings(found: Sequence[Difference], tallies: Sequence[Tally]) -> list[str]:
    editions = [tally.match.edition for tally in tallies]
    changed, switches = changes(*editions), shared_switches(*editions)
    in_both = [f"Both have {'; '.join(switches)}."] if switches else []
    if not changed:
        return [SAME, *in_both]
    lone = [
        f"{name_of(measure, tally.match)}, only in {tally.match.study}: "
        f"{wording.in_full(estimate(tally, measure), PERCENT)}."
        for measure, tally in _lone_cards(tallies)
    ]
    return [f"What changes from A to B: {'; '.join(changed)}.", *in_both, *lone, *verdicts(found, tallies)]


def _sides(tallies: Sequence[Tally]) -> str:
    return f"A is {tallies[0].match.title}, and B is {tallies[1].match.title}"


def _setting(tallies: Sequence[Tally]) -> str:
    return wording.setting(tallies[0].match, tallies[0].ratio("rounds").games) + " of each"


def _cells(difference: Difference) -> list[Cell]:
    measure = difference.measure
    sides = [Cell(estimate(tally, measure), unit_of(measure)) for tally in (difference.first, difference.second)]
    return [*sides, Cell(difference.gap, gap_unit_of(measure), difference.real)]


def _verdict(gap: Cell) -> str:
    if gap.estimate is None:
        return gap.absence
    return "real" if gap.marked else "may be noise" if gap.estimate.value else ""


def _sentence(difference: Difference) -> str:
    first, second, gap = _cells(difference)
    way = "higher" if difference.gap.value > 0 else "lower"
    return (
        f"{name_of(difference.measure, difference.first.match)}: {way} with {difference.second.match.study}, "
        f"{wording.value(second.estimate, second.unit)} against {wording.value(first.estimate, first.unit)}, "
        f"a real difference of {wording.in_full(gap.estimate, gap.unit)}."
    )


def _section(title: str, text: str, lines: Sequence[_Line]) -> Section:
    drawn = []
    for unit in dict.fromkeys(unit_of(line.measure) for line in lines):
        alike = [line for line in lines if unit_of(line.measure) is unit]
        series = {name: [line.cells[side].estimate for line in alike] for side, name in enumerate("AB")}
        drawn.append(charts.dots([wording.label_of(line.measure, line.match) for line in alike], series, unit))
    name_for = wording.label_of if lines[0].measure.kind == "played" else name_of
    rows = [(name_for(line.measure, line.match), line.cells) for line in lines]
    return Section(title, text, drawn, ("Figure", "A", "B", "B minus A"), rows)
