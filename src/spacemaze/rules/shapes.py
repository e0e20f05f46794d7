"""Checks on the shape of data from outside, shared by positions and editions."""

import difflib
import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from spacemaze.rules.cells import CELL_BY_NAME, EDGE, holds
from spacemaze.rules.errors import InvalidPosition, invalid_position, shown


def nearest(word: object, words: Sequence[str]) -> str | None:
    """What a misspelt word was probably meant to be."""
    close = difflib.get_close_matches(word[:50].lower(), words, n=1) if isinstance(word, str) else []
    return close[0] if close else None


@dataclass(frozen=True)
class Shapes:
    """Each method returns the value that it has checked, or raises an error that names `key`."""

    error: Callable[[str, str], InvalidPosition]
    homes: Mapping[str, str]  # what to say of a key that is spelt well, but stands in the wrong table

    def number(self, value: Any, key: str, least: int, most: int) -> int:
        try:
            number = None if isinstance(value, bool) else operator.index(value)
        except TypeError:
            number = None
        if number is None or not least <= number <= most:
            raise self.error(key, f"{shown(value)} is not a whole number from {least} to {most}")
        return number

    def choice(self, value: object, key: str, choices: Sequence[str]) -> str:
        if not isinstance(value, str) or value not in choices:
            close = nearest(value, choices)
            advice = f"; the nearest is {close!r}" if close else ""
            raise self.error(key, f"{shown(value)} is not one of {', '.join(choices)}{advice}")
        return value

    def words(self, value: object, key: str) -> list[str]:
        if not isinstance(value, list | tuple) or not all(isinstance(word, str) for word in value):
            raise self.error(key, f"{shown(value)} is not a list of strings")
        return list(value)

    def table(self, value: object, key: str, keys: Sequence[str]) -> Mapping[str, Any]:
        """A table with exactly these keys."""
        table = self.part(value, key, keys)
        for name in keys:
            if name not in table:
                raise self.error(key, f"the key {name!r} is missing")
        return table

    def part(self, value: object, key: str, keys: Sequence[str]) -> Mapping[str, Any]:
        """A table with none but these keys."""
        if not isinstance(value, Mapping):
            raise self.error(key, f"{shown(value)} is not a table with the keys {', '.join(keys)}")
        for name in value:
            if name not in keys:
                close = nearest(name, keys)
                advice = f"the nearest is {close!r}" if close else f"the keys are {', '.join(keys)}"
                raise self.error(key, f"there is no key {shown(name)}; {self.homes.get(name, advice)}")
        return value

    def docks(self, names: Sequence[object], key: str) -> list[int]:
        """`key` has a place for the seat."""
        cells: list[int] = []
        for seat, name in enumerate(names):
            cell = CELL_BY_NAME.get(name) if isinstance(name, str) else None
            if cell is None or not holds(EDGE, cell):
                raise self.error(key.format(seat), f"a dock is a cell on the maze's edge, and {shown(name)} is not")
            if cell in cells:
                raise self.error(key.format(seat), f"two seats have the dock {name}")
            cells.append(cell)
        return cells


POSITION = Shapes(invalid_position, {})
