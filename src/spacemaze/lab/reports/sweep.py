"""One number of an edition at several values, each on the same deals and dice."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from operator import getitem

from rich.console import Group
from rich.text import Text

from spacemaze.lab.errors import LabError
from spacemaze.lab.match import Match
from spacemaze.lab.reports import charts, summary, wording
from spacemaze.lab.reports.changes import values_of
from spacemaze.lab.reports.comparison import METHOD, verdicts
from spacemaze.lab.reports.html import Cell, Page, Section
from spacemaze.lab.reports.wording import name_of, unit_of
from spacemaze.lab.stats.inference import Difference, estimate
from spacemaze.lab.stats.tally import Measure, Tally
from spacemaze.rules.editions.loading import check_deal, load_edition
from spacemaze.rules.errors import shown
from spacemaze.rules.errors.validation import nearest

_ALWAYS_SHOWN = ("rounds", "unfinished", "robberies", "comebacks", "seat", "bot")


class Sweep:
    def __init__(self, match: Match, key: str, values: Sequence[int]) -> None:
        numbers = {name: value for name, value in values_of(match.edition).items() if type(value) is int}
        self.key = key.strip().lower()
        if self.key not in numbers:
            endings = [name for name in numbers if name.endswith(f".{self.key}")]
            close = endings[0] if endings else nearest(self.key, list(numbers))
            advice = f"the nearest is {close}" if close else "name one as in tokens.win or cards.dash.cost"
            raise LabError(f"The edition has no number {shown(key)}; {advice}.")
        self._match = match
        # The others are compared with the first, so the edition's own value goes there.
        self._values = sorted(set(values), key=lambda value: (value != numbers[self.key], value))
        self.matches = [self._at(value) for value in self._values]

    def for_terminal(self, found: Sequence[Difference], tallies: Sequence[Tally]) -> Group:
        measures = [Measure("rounds"), Measure("unfinished"), Measure("seat", 0), *self._own_card()]
        columns = [self._cells(measure, found, tallies) for measure in measures]
        rows = [
            [
                str(value),
                *(
                    f"{wording.value(cell.estimate, cell.unit)}\n{wording.interval(cell.estimate, cell.unit)}"
                    for cell in cells
                ),
            ]
            for value, *cells in zip(sorted(self._values), *columns, strict=True)
        ]
        return Group(
            Text(f"{self.key} in {self._match.title}: {self._setting(tallies)}\n"),
            summary.table(["Value", *(name_of(measure, self._match) for measure in measures)], rows),
            Text("\n" + "\n".join(self._findings(found, tallies))),
        )

    def page(self, found: Sequence[Difference], tallies: Sequence[Tally]) -> Page:
        others = [one.measure for one in found if one.real or one.measure.kind in _ALWAYS_SHOWN]
        measures = dict.fromkeys([*self._own_card(), *others])
        sections = [self._section(measure, self._cells(measure, found, tallies)) for measure in measures]
        title = f"{self.key} in {self._match.title}, {self._match.seats} players"
        return Page(title, self._setting(tallies), self._findings(found, tallies), sections, [self._match], [METHOD])

    def _at(self, value: int) -> Match:
        table = self._match.edition.to_dict()
        *path, name = self.key.split(".")
        reduce(getitem, path, table)[name] = value
        study = f"{self.key}={value}"
        edition = load_edition(table)
        check_deal(edition, self._match.seats)
        return replace(self._match, study=study, title=study, table=edition.reference())

    def _findings(self, found: Sequence[Difference], tallies: Sequence[Tally]) -> list[str]:
        first = self._values[0]
        which = "the edition's own" if first == values_of(self._match.edition)[self.key] else "the lowest"
        return [f"Each value is compared with {first}, {which}.", *verdicts(found, tallies)]

    def _own_card(self) -> list[Measure]:
        return [Measure("played", self.key.split(".")[1])] if self.key.startswith("cards.") else []

    def _setting(self, tallies: Sequence[Tally]) -> str:
        return wording.setting(self._match, tallies[0].ratio("rounds").games) + " at each value"

    def _cells(self, measure: Measure, found: Sequence[Difference], tallies: Sequence[Tally]) -> list[Cell]:
        """From the lowest value to the highest."""
        real = [one.second for one in found if one.real and one.measure == measure]
        by_value = dict(zip(self._values, tallies, strict=True))
        return [
            Cell(estimate(tally, measure), unit_of(measure), tally in real) for _, tally in sorted(by_value.items())
        ]

    def _section(self, measure: Measure, cells: Sequence[Cell]) -> Section:
        values = sorted(self._values)
        fair = 1 / self._match.seats if measure.kind in ("seat", "bot") else None
        chart = charts.curve(values, [cell.estimate for cell in cells], unit_of(measure), self.key, fair)
        rows = [(str(value), [cell]) for value, cell in zip(values, cells, strict=True)]
        return Section(name_of(measure, self._match), "", [chart], (self.key, "Value"), rows)
