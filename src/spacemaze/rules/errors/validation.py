"""Checks on the shape of data from outside, shared by positions and editions."""

import difflib
import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from spacemaze.rules.bits import has_bit
from spacemaze.rules.cells import CELL_BY_NAME, EDGE
from spacemaze.rules.errors import InvalidPosition, shown
from spacemaze.rules.errors.invalid_messages import invalid_position


def nearest(word: object, words: Sequence[str]) -> str | None:
    """What a misspelt word was probably meant to be."""
    close = difflib.get_close_matches(word[:50].lower(), words, n=1) if isinstance(word, str) else []
    return close[0] if close else None


@dataclass(frozen=True)
class Validator:
    """Each method returns the value that it has checked, or raises an error that names `key`."""

    error: Callable[..., InvalidPosition]  # of a key, a fault's code and its parameters
    homes: Mapping[str, tuple[str, dict[str, str]]]  # the fault of a key that is spelt well, but in the wrong table

    def number(self, value: Any, key: str, least: int, most: int) -> int:
        try:
            number = None if isinstance(value, bool) else operator.index(value)
        except TypeError:
            number = None
        if number is None or not least <= number <= most:
            raise self.error(key, "fault_not_number", value=shown(value), least=least, most=most)
        return number

    def choice(self, value: object, key: str, choices: Sequence[str]) -> str:
        if not isinstance(value, str) or value not in choices:
            params = {"value": shown(value), "choices": ", ".join(choices)}
            if close := nearest(value, choices):
                raise self.error(key, "fault_misspelt_choice", **params, nearest=close)
            raise self.error(key, "fault_not_choice", **params)
        return value

    def words(self, value: object, key: str) -> list[str]:
        if not isinstance(value, list | tuple) or not all(isinstance(word, str) for word in value):
            raise self.error(key, "fault_not_list", value=shown(value))
        return list(value)

    def mapping(self, value: object, key: str, keys: Sequence[str], optional: Sequence[str] = ()) -> Mapping[str, Any]:
        """With exactly these keys, though it may lack the `optional` ones."""
        given = self.part(value, key, keys)
        missing = [name for name in keys if name not in given and name not in optional]
        if len(missing) > 1:
            raise self.error(key, "fault_missing_keys", keys=", ".join(map(repr, missing)))
        if missing:
            raise self.error(key, "fault_missing_key", name=missing[0])
        return given

    def part(self, value: object, key: str, keys: Sequence[str]) -> Mapping[str, Any]:
        """With none but these keys."""
        if not isinstance(value, Mapping):
            raise self.error(key, "fault_not_table", value=shown(value), keys=", ".join(keys))
        for name in value:
            if name not in keys:
                raise self.stray(name, key, keys)
        return value

    def stray(self, name: Any, key: str, keys: Sequence[str]) -> InvalidPosition:
        """The error for a name that is not among the keys of its table."""
        if name in self.homes:
            code, params = self.homes[name]
            return self.error(key, code, value=shown(name), **params)
        if close := nearest(name, keys):
            return self.error(key, "fault_misspelt_key", value=shown(name), nearest=close)
        return self.error(key, "fault_unknown_key", value=shown(name), keys=", ".join(keys))

    def docks(self, names: Sequence[object], key: str) -> list[int]:
        """`key` has a place for the seat."""
        cells: list[int] = []
        for seat, name in enumerate(names):
            cell = CELL_BY_NAME.get(name) if isinstance(name, str) else None
            if cell is None or not has_bit(EDGE, cell):
                raise self.error(key.format(seat), "fault_dock_inside", value=shown(name))
            if cell in cells:
                raise self.error(key.format(seat), "fault_dock_shared", dock=name)
            cells.append(cell)
        return cells


POSITION = Validator(invalid_position, {})
