"""A game as its opening position and its actions, which replay the same on any machine and in any release."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from spacemaze.rules.errors import IllegalAction, InvalidPosition
from spacemaze.rules.position import Position

FORMAT = 1


class InvalidRecord(ValueError):
    """A record that cannot be read or replayed. The message names the place and the cause."""


@dataclass(frozen=True)
class Record:
    seats: list[dict[str, Any]]
    result: dict[str, Any] | None
    opening: Position
    actions: list[str]

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "seats": self.seats,
            "result": self.result,
            "position": self.opening.to_dict(whole_edition=True),
            "actions": self.actions,
        }

    @classmethod
    def from_dict(cls, data: object) -> "Record":
        """Reads a record, and checks that every action in it is legal."""
        if not isinstance(data, dict):
            raise InvalidRecord("A record is a JSON object.")
        found = data.get("format")
        if type(found) is int and found > FORMAT:
            raise InvalidRecord(f"format: this record is from a newer release (format {found}).")
        if type(found) is not int or found != FORMAT:
            raise InvalidRecord(f"format: expected {FORMAT}.")
        result = data.get("result")
        if not isinstance(result, dict | None):
            raise InvalidRecord("result: expected an object or null.")
        try:
            opening = Position.from_dict(data.get("position"))
        except InvalidPosition as error:
            raise InvalidRecord(f"position: {error}") from error
        record = cls(_list_of(dict, data, "seats"), result, opening, _list_of(str, data, "actions"))
        record.final()
        return record

    def replay(self) -> Iterator[Position]:
        """The opening position, then the one after each action."""
        position = self.opening.copy()
        yield position.copy()
        for number, action in enumerate(self.actions, start=1):
            try:
                position.apply(action)
            except IllegalAction as error:
                raise InvalidRecord(f"actions: number {number}, {action!r}, is illegal: {error}") from error
            yield position.copy()

    def final(self) -> Position:
        *_, last = self.replay()
        return last


def _list_of(kind: type, data: dict[str, Any], key: str) -> list[Any]:
    items = data.get(key)
    if not isinstance(items, list) or not all(isinstance(item, kind) for item in items):
        raise InvalidRecord(f"{key}: expected a list of {'objects' if kind is dict else 'strings'}.")
    return items
