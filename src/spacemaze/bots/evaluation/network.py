"""The learned evaluator: one hidden layer of 64 units, in whole numbers, so that every machine gets the same answer.

Each feature has a row of 64 weights. The rows of a position's features are summed, sums below zero count as zero, and
the position's value is the first 32 units less the other 32. Four units share a word, 15 bits each, and are added at
once.
"""

import math
from typing import Final

from mypy_extensions import i64, mypyc_attr

UNITS: Final = 64
ONE: Final = 2048  # a value is the logarithm of the odds of winning, in these parts
LARGEST_WEIGHT: Final = 2047  # with at most 120 features at a time, no word can overflow
WIN: Final = 1 << 20
CERTAIN: Final = 1 << 16  # the chance of what has happened

Words = tuple[i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64]

_LANE: Final = (1 << 15) - 1
_SIGNS: Final = (1 << 14) * (
    1 + (1 << 15) + (1 << 30) + (1 << 45)
)  # added to lanes, it stays set in those not below zero


@mypyc_attr(acyclic=True)
class Row:
    def __init__(self, words: Words) -> None:
        self.words = words


@mypyc_attr(acyclic=True)
class Accumulator:
    """A running sum of rows."""

    def __init__(self, rows: list[Row], noted: list[int] | None) -> None:
        self.words: Words = (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)
        self._rows = rows
        self._noted = noted  # training gives a list, to learn which features were added

    def clear(self) -> None:
        self.words = (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)

    def add(self, feature: i64) -> None:
        if self._noted is not None:
            self._noted.append(feature)
        self.add_words(self._rows[feature].words)

    def add_words(self, b: Words) -> None:
        a = self.words
        self.words = (
            a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3],
            a[4] + b[4], a[5] + b[5], a[6] + b[6], a[7] + b[7],
            a[8] + b[8], a[9] + b[9], a[10] + b[10], a[11] + b[11],
            a[12] + b[12], a[13] + b[13], a[14] + b[14], a[15] + b[15],
        )  # fmt: skip

    def value(self) -> i64:
        a = self.words
        gains = _lit(a[0], a[1]) + _lit(a[2], a[3]) + _lit(a[4], a[5]) + _lit(a[6], a[7])
        losses = _lit(a[8], a[9]) + _lit(a[10], a[11]) + _lit(a[12], a[13]) + _lit(a[14], a[15])
        return _across_lanes(gains) - _across_lanes(losses)


def _lit(word: i64, other: i64) -> i64:
    """The lanes of two words that are above zero, added."""
    word += _SIGNS
    other += _SIGNS
    signs = word & _SIGNS
    other_signs = other & _SIGNS
    return (word & (signs - (signs >> 14))) + (other & (other_signs - (other_signs >> 14)))


def _across_lanes(word: i64) -> i64:
    return (word & _LANE) + ((word >> 15) & _LANE) + ((word >> 30) & _LANE) + (word >> 45)


def pack(a: int, b: int, c: int, d: int) -> int:
    """Four units' weights as a word."""
    return a + (b << 15) + (c << 30) + (d << 45)


def chance(value: i64) -> i64:
    """Of winning, out of `CERTAIN`."""
    if value >= WIN:
        return CERTAIN
    return _CHANCES[max(0, min(4096, value // 8 + 2048))]


_CHANCES: Final[list[int]] = [round(CERTAIN / (1 + math.exp((2048 - step) * 8 / ONE))) for step in range(4097)]
