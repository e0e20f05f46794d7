"""Estimates with 95% intervals, from running sums, so that memory stays flat. A deal with all its games is one sample.

Every figure is a ratio of two totals, such as wins over games. Its variance is that of a cluster sample: it comes from
how far each deal's numerator lies from the ratio times the deal's denominator. The sums are exact integers.
"""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from statistics import NormalDist
from typing import NamedTuple

RISK = 0.05

_DEALS_TO_KNOW_THE_SPREAD = 30


class Estimate(NamedTuple):
    value: float
    low: float
    high: float  # infinite where the games set no bound
    games: int


class Sample(NamedTuple):
    """One deal's part in a figure."""

    top: int
    bottom: int
    games: int


def share_of(top: int, bottom: int, trials: float, games: int, risk: float = RISK) -> Estimate:
    """With Wilson's interval, which stays honest near 0 and 1. SciPy's takes only whole trials, and is an extra."""
    share = top / bottom
    pull = NormalDist().inv_cdf(risk / 2) ** 2 / trials
    middle = (share + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return Estimate(share, middle - reach if top else 0.0, middle + reach if top < bottom else 1.0, games)


@dataclass
class Ratio:
    deals: int = 0
    games: int = 0
    top: int = 0
    bottom: int = 0
    top_top: int = 0
    top_bottom: int = 0
    bottom_bottom: int = 0

    def add(self, sample: Sample) -> None:
        top, bottom, games = sample
        if bottom:
            self.deals += 1
            self.games += games
            self.top += top
            self.bottom += bottom
            self.top_top += top * top
            self.top_bottom += top * bottom
            self.bottom_bottom += bottom * bottom

    @property
    def value(self) -> Fraction:
        return Fraction(self.top, self.bottom)

    def variance(self) -> Fraction:
        """Of the ratio. It takes two deals."""
        squares = self.top_top - 2 * self.value * self.top_bottom + self.value**2 * self.bottom_bottom
        return squares / self.bottom**2 * self.deals / (self.deals - 1)

    def share(self, risk: float = RISK) -> Estimate | None:
        return share_of(self.top, self.bottom, self._trials(), self.games, risk) if self.deals else None

    def _trials(self) -> float:
        """How many independent trials these deals are worth."""
        # Where the deals cannot show how alike the games of one deal are, assume the worst: a deal is a single trial.
        if self.deals < _DEALS_TO_KNOW_THE_SPREAD or self.top in (0, self.bottom):
            return self.deals
        variance = self.variance()
        return min(float(self.value * (1 - self.value) / variance), self.bottom) if variance else self.bottom


class Lengths:
    """The rounds that games took. Counting the pairs within each deal gives a `Ratio`'s sums for any span of rounds."""

    def __init__(self) -> None:
        self.deals = 0
        self.counts: Counter[int] = Counter()
        self._pairs: Counter[tuple[int, int]] = Counter()

    def add(self, rounds: Sequence[int]) -> None:
        self.deals += 1
        self.counts.update(rounds)
        self._pairs.update(product(rounds, rounds))

    def within(self, span: range) -> Ratio:
        games = self.counts.total()
        return Ratio(
            deals=self.deals,
            games=games,
            top=sum(count for rounds, count in self.counts.items() if rounds in span),
            bottom=games,
            top_top=sum(count for (one, other), count in self._pairs.items() if one in span and other in span),
            top_bottom=sum(count for (one, _), count in self._pairs.items() if one in span),
            bottom_bottom=self._pairs.total(),
        )

    def median(self) -> Estimate | None:
        """Its interval holds each length for which the share of games that are no longer could be a half."""
        if not self.deals:
            return None
        lengths = sorted(self.counts)

        def first_where(test: Callable[[Estimate], bool]) -> float:
            def passes(rounds: int) -> bool:
                share = self.within(range(rounds + 1)).share()
                return share is not None and test(share)

            index = bisect_left(lengths, True, key=passes)
            return lengths[index] if index < len(lengths) else math.inf

        value = (first_where(lambda share: share.value >= 0.5) + first_where(lambda share: share.value > 0.5)) / 2
        low, high = first_where(lambda share: share.high >= 0.5), first_where(lambda share: share.low > 0.5)
        # With a handful of deals the median could lie below the shortest game seen, as it could above the longest.
        return Estimate(value, 1 if math.isinf(high) else low, high, self.counts.total())
