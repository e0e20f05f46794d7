"""From the rows of a run to its running sums, a deal at a time."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from spacemaze.estimates import Estimate, Lengths, Ratio, Sample, share_of
from spacemaze.lab.match import Match
from spacemaze.lab.rows import Row

_LAYOUTS_SHOWN = 24


class Measure(NamedTuple):
    kind: str
    of: int | str | None = None  # a seat, a bot's place in the match, or a card

    @property
    def is_share(self) -> bool:
        """If not, it is an average for a game."""
        return self.kind not in ("rounds", "robberies", "plays")


def samples(match: Match, rows: Sequence[Row]) -> dict[Measure, Sample]:
    """What one deal adds to each figure. Figures about winning count finished games only."""
    games = len(rows)
    seat_wins = Counter(row.winner for row in rows if row.winner is not None)
    bot_wins = Counter(match.seating(row.game)[row.winner] for row in rows if row.winner is not None)
    finished = seat_wins.total()
    found = {
        Measure("rounds"): Sample(sum(row.rounds for row in rows), games, games),
        Measure("unfinished"): Sample(games - finished, games, games),
        Measure("robberies"): Sample(sum(row.robberies for row in rows), games, games),
        Measure("robbed"): Sample(sum(row.robberies > 0 for row in rows), games, games),
        Measure("comebacks"): Sample(sum(row.comeback for row in rows), finished, finished),
        # Of the pairs of games in this deal, those that the same seat won.
        Measure("agreement"): Sample(sum(n * (n - 1) for n in seat_wins.values()), finished * (finished - 1), finished),
    }
    for place in range(match.seats):
        found[Measure("seat", place)] = Sample(seat_wins[place], finished, finished)
        found[Measure("bot", place)] = Sample(bot_wins[place], finished, finished)
    for card in rows[0].cards:
        drawn, played, discarded, left = map(sum, zip(*(row.cards[card] for row in rows), strict=True))
        found[Measure("plays", card)] = Sample(played, games, games)
        for kind, copies in (("played", played), ("discarded", discarded), ("left", left)):
            found[Measure(kind, card)] = Sample(copies, drawn, games)
    return found


@dataclass
class Products:
    """Sums of products between two matches' samples of the same deals, which a difference's variance needs."""

    top_top: int = 0
    top_bottom: int = 0
    bottom_top: int = 0
    bottom_bottom: int = 0

    def add(self, first: Sample, second: Sample) -> None:
        self.top_top += first.top * second.top
        self.top_bottom += first.top * second.bottom
        self.bottom_top += first.bottom * second.top
        self.bottom_bottom += first.bottom * second.bottom

    def covariance(self, first: Ratio, second: Ratio) -> Fraction:
        one, other = first.value, second.value
        products = self.top_top - other * self.top_bottom - one * self.bottom_top + one * other * self.bottom_bottom
        deals = max(first.deals, second.deals)
        return products / (first.bottom * second.bottom) * deals / (deals - 1)


class Tally:
    """One match's sums."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.ratios: defaultdict[Measure, Ratio] = defaultdict(Ratio)
        self.lengths = Lengths()
        self.first_layouts: list[Estimate | None] = []  # seat 0's share of the wins on each
        self.with_first: defaultdict[Measure, Products] = defaultdict(Products)

    def ratio(self, kind: str, of: int | str | None = None) -> Ratio:
        return self.ratios.get(Measure(kind, of), Ratio())

    def add_deal(self, rows: Sequence[Row], first: dict[Measure, Sample]) -> dict[Measure, Sample]:
        """`first` has the same deal's samples from the match that this one is compared with, if any."""
        found = samples(self.match, rows)
        for measure, sample in found.items():
            self.ratios[measure].add(sample)
            if measure in first:
                self.with_first[measure].add(first[measure], sample)
        self.lengths.add([row.rounds for row in rows])
        if self.match.layout_only and len(self.first_layouts) < _LAYOUTS_SHOWN:
            wins, finished, _ = found[Measure("seat", 0)]
            self.first_layouts.append(share_of(wins, finished, trials=finished, games=finished) if finished else None)
        return found


class Results:
    """The tallies of a run's matches, which all play the same number of games."""

    def __init__(self, matches: Sequence[Match], compared: bool = False) -> None:
        self.tallies = [Tally(match) for match in matches]
        self.games = 0
        self._compared = compared
        self._deals: list[list[Row]] = [[] for _ in matches]

    def add(self, rows: Sequence[Row]) -> None:
        """The next game of each match."""
        for deal, row in zip(self._deals, rows, strict=True):
            deal.append(row)
        self.games += 1
        self._count(whole_deals_only=True)

    def finish(self) -> None:
        """Counts the last deal, though it may lack some of its games."""
        self._count(whole_deals_only=False)

    def _count(self, whole_deals_only: bool) -> None:
        first: dict[Measure, Sample] = {}
        for tally, deal in zip(self.tallies, self._deals, strict=True):
            if len(deal) >= (tally.match.games_a_deal if whole_deals_only else 1):
                found = tally.add_deal(deal, first)
                if self._compared and not first:
                    first = found
                deal.clear()
