"""The levels by name, and what they share: a view comes in, and one action goes out."""

import operator
from random import SystemRandom
from typing import Protocol

from spacemaze.bots.easy import easy_turn
from spacemaze.bots.luck import fingerprint
from spacemaze.rules.actions import Action
from spacemaze.rules.listing import count_codes, nth_code
from spacemaze.rules.position import View, state_of
from spacemaze.rules.state import State

NAMES = ("random", "easy")


class Bot(Protocol):
    def choose(self, view: View) -> Action | str:
        """One action of the view's seat, or its notation."""


class BuiltIn:
    def __init__(self, name: str, seed: int, seconds: float | None, effort: float) -> None:
        self.name = name
        self._seed = seed
        self._seconds = seconds
        self._effort = effort

    def choose(self, view: View) -> Action:
        if not view.legal_actions():
            raise ValueError("A bot can choose only from the view of the seat that is to act.")
        known = state_of(view)
        return Action(known.edition, self._code(known))

    def _code(self, known: State) -> int:
        luck = fingerprint(known, self._seed)
        if self.name == "random":
            return nth_code(known, luck % count_codes(known))
        return easy_turn(known, luck)


def create(name: str, seed: int | None = None, seconds: float | None = None, effort: float = 1.0) -> BuiltIn:
    """A built-in bot. `seconds` is a deadline for each choice, and `effort` scales the work that it may do."""
    if name not in NAMES:
        raise ValueError(f"There is no bot named {name!r}: choose {', '.join(NAMES[:-1])} or {NAMES[-1]}.")
    return BuiltIn(
        name, SystemRandom().getrandbits(60) if seed is None else operator.index(seed) % 2**60, seconds, effort
    )
