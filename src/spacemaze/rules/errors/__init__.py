"""The engine's errors. This module stays uncompiled, so that they are ordinary, picklable exceptions."""

import reprlib
from typing import Any


class RuleError(ValueError):
    """A sentence for people, with a stable `code` and `params` for translation."""

    def __init__(self, message: str, code: str = "invalid", params: dict[str, Any] | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.params = params or {}


class IllegalAction(RuleError):
    """An action that the position does not allow."""


class InvalidPosition(RuleError):
    """A position, or a request for one, that breaks a rule of the pieces."""


class InvalidEdition(InvalidPosition):
    """An edition that is unknown or cannot be played."""


def shown(value: object) -> str:
    """A value from outside, short and printable enough to quote in a sentence."""
    try:
        return reprlib.repr(value)
    except ValueError:  # an integer with too many digits to print
        return "a huge number"
