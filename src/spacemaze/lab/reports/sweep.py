"""One number or switch of an edition at several values, each on the same deals and dice."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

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
from spacemaze.rules.edition import Edition
from spacemaze.rules.editions.keys import dotted_keys
from spacemaze.rules.editions.loading import check_deal, load_edition
from spacemaze.rules.errors import shown
from spacemaze.rules.errors.validation import nearest
from spacemaze.rules.key_kinds import Choice

Value = int | bool | str

_MOST_VALUES = 20
_ALWAYS_SHOWN = ("rounds", "unfinished", "robberies", "comebacks", "seat", "bot")


class Sweep:
    def __init__(self, match: Match, key: str, values: Sequence[Value]) -> None:
        self.key = _checked_key(match.edition, key)
        self._match = match
        self._own: Value = values_of(match.edition)[self.key]
        self._is_number = type(self._own) is int
        matches = {value: self._at(value) for value in values}
        if not 2 <= len(matches) <= _MOST_VALUES:
            raise LabError(f"A sweep takes 2 to {_MOST_VALUES} different values, not {len(matches)}.")
        self._shown = sorted(matches) if self._is_number else list(matches)
        # The others are compared with the first, so the edition's own value goes there.
        self._played = sorted(self._shown, key=lambda value: value != self._own)
        self.matches = [matches[value] for value in self._played]

    def for_terminal(self, found: Sequence[Difference], tallies: Sequence[Tally]) -> Group:
        measures = [Measure("rounds"), Measure("unfinished"), Measure("seat", 0), *self._own_card()]
        columns = [self._cells(measure, found, tallies) for measure in measures]
        rows = [
            [
                _spelt(value),
                *(
                    f"{wording.value(cell.estimate, cell.unit)}\n{wording.interval(cell.estimate, cell.unit)}"
                    for cell in cells
                ),
            ]
            for value, *cells in zip(self._shown, *columns, strict=True)
        ]
        return Group(
            Text(f"{self.key} in {self._match.title}: {self._setting(tallies)}\n"),
            summary.grid(["Value", *(name_of(measure, self._match) for measure in measures)], rows),
            Text("\n" + "\n".join(self._findings(found, tallies))),
        )

    def page(self, found: Sequence[Difference], tallies: Sequence[Tally]) -> Page:
        others = [one.measure for one in found if one.real or one.measure.kind in _ALWAYS_SHOWN]
        measures = dict.fromkeys([*self._own_card(), *others])
        sections = [self._section(measure, self._cells(measure, found, tallies)) for measure in measures]
        title = f"{self.key} in {self._match.title}, {self._match.seats} players"
        return Page(title, self._setting(tallies), self._findings(found, tallies), sections, [self._match], [METHOD])

    def _at(self, value: Value) -> Match:
        """Raises `InvalidEdition`, which names the key and what it takes."""
        data = self._match.edition.to_dict()
        *path, name = self.key.split(".")
        reduce(lambda section, part: section.setdefault(part, {}), path, data)[name] = value
        edition = load_edition(data)
        check_deal(edition, self._match.seats)
        study = f"{self.key}={_spelt(value)}"
        return replace(self._match, study=study, title=study, edition_reference=edition.reference())

    def _findings(self, found: Sequence[Difference], tallies: Sequence[Tally]) -> list[str]:
        first = self._played[0]
        which = "the edition's own" if first == self._own else "the lowest" if self._is_number else "the first"
        return [f"Each value is compared with {json.dumps(first)}, {which}.", *verdicts(found, tallies)]

    def _own_card(self) -> list[Measure]:
        return [Measure("played", self.key.split(".")[1])] if self.key.startswith("cards.") else []

    def _setting(self, tallies: Sequence[Tally]) -> str:
        return wording.setting(self._match, tallies[0].ratio("rounds").games) + " at each value"

    def _cells(self, measure: Measure, found: Sequence[Difference], tallies: Sequence[Tally]) -> list[Cell]:
        real = [one.second for one in found if one.real and one.measure == measure]
        in_order = [tallies[self._played.index(value)] for value in self._shown]
        return [Cell(estimate(tally, measure), unit_of(measure), tally in real) for tally in in_order]

    def _section(self, measure: Measure, cells: Sequence[Cell]) -> Section:
        labels, estimates = [_spelt(value) for value in self._shown], [cell.estimate for cell in cells]
        fair = 1 / self._match.seats if measure.kind in ("seat", "bot") else None
        if self._is_number and len(cells) > 2:
            chart = charts.curve([int(value) for value in self._shown], estimates, unit_of(measure), self.key, fair)
        else:
            chart = charts.dots(labels, {self.key: estimates}, unit_of(measure), fair)
        rows = [(label, [cell]) for label, cell in zip(labels, cells, strict=True)]
        return Section(name_of(measure, self._match), "", [chart], (self.key, "Value"), rows)


def _checked_key(edition: Edition, typed: str) -> str:
    choices = [path for path, key in dotted_keys() if isinstance(key, Choice)]
    keys = [path for path, value in values_of(edition).items() if isinstance(value, int) or path in choices]
    key = typed.strip().lower()
    if key not in keys:
        endings = [path for path in keys if path.endswith(f".{key}")]
        close = endings[0] if endings else nearest(key, keys)
        advice = f"the nearest is {close}" if close else "name one as in cards.dash.cost or rules.after_delivery"
        raise LabError(f"The edition has no number or switch {shown(typed)}; {advice}.")
    return key


def _spelt(value: Value) -> str:
    return str(value).lower()
