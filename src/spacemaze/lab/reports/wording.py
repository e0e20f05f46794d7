"""Figures as people read them, the same in the terminal and on a page."""

import math
from typing import NamedTuple

from spacemaze.estimates import Estimate
from spacemaze.lab.match import Match
from spacemaze.lab.stats.tally import Measure

NO_FIGURE = "-"


class Unit(NamedTuple):
    scale: int
    pattern: str

    def spell(self, number: float) -> str:
        return self.pattern.format(number * self.scale)


PERCENT = Unit(100, "{:.1f}%")
NUMBER = Unit(1, "{:.2f}")
ROUNDS = Unit(1, "{:g}")

_POINTS = Unit(100, "{:+.1f} pts")
_CHANGE = Unit(1, "{:+.2f}")

# Each kind of measure in full, and in the little room that a chart has.
_NAMES = {
    "rounds": ("Average rounds", "rounds"),
    "unfinished": ("Unfinished games", "unfinished"),
    "robberies": ("Robberies a game", "robberies"),
    "robbed": ("Games with a robbery", "with a robbery"),
    "comebacks": ("Wins from behind", "won from behind"),
    "seat": ("Wins by seat {}", "seat {}"),
    "bot": ("Wins by {}", "{}"),
    "played": ("{} played once drawn", "{}"),
}


def name_of(measure: Measure, match: Match) -> str:
    return _NAMES[measure.kind][0].format(_subject(measure, match))


def label_of(measure: Measure, match: Match) -> str:
    return _NAMES[measure.kind][1].format(_subject(measure, match))


def unit_of(measure: Measure) -> Unit:
    return PERCENT if measure.is_share else NUMBER


def gap_unit_of(measure: Measure) -> Unit:
    return _POINTS if measure.is_share else _CHANGE


def _subject(measure: Measure, match: Match) -> object:
    if isinstance(measure.of, str):
        return card_name(match, measure.of)
    return bot_name(match, measure.of) if measure.kind == "bot" and measure.of is not None else measure.of


def card_name(match: Match, card_id: str) -> str:
    """Its title, and its id too if another card has that title."""
    titles = {card.id: card.title for card in match.edition.cards}
    title = titles[card_id]
    return title if list(titles.values()).count(title) == 1 else f"{title} ({card_id})"


def bot_name(match: Match, place: int) -> str:
    name = match.names[place]
    return name if match.names.count(name) == 1 else f"{name} #{match.names[: place + 1].count(name)}"


def value(estimate: Estimate | None, unit: Unit) -> str:
    return NO_FIGURE if estimate is None else unit.spell(estimate.value)


def interval(estimate: Estimate | None, unit: Unit) -> str:
    if estimate is None:
        return NO_FIGURE
    if math.isinf(estimate.high):
        return "too few games"
    return f"{unit.spell(estimate.low).removesuffix(' pts')} to {unit.spell(estimate.high)}"


def in_full(estimate: Estimate | None, unit: Unit) -> str:
    """The value, with its interval and its games."""
    if estimate is None:
        return "not known"
    span = "too few for an interval" if math.isinf(estimate.high) else interval(estimate, unit)
    return f"{value(estimate, unit)} ({span}; {counted(estimate.games, 'game')})"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def setting(match: Match, games: int) -> str:
    deals = counted(-(-games // match.seats), "deal")
    return f"{', '.join(match.names)}; seed {match.seed}; {counted(games, 'game')} ({deals}, with the seats rotated)"
