"""The bots by name, and what they share: a view comes in, and one action goes out."""

import math
import operator
from numbers import Integral, Real
from random import SystemRandom
from typing import Protocol

from spacemaze.bots.easy import easy_plan
from spacemaze.bots.evaluation.round_features import trained_evaluator
from spacemaze.bots.habits import HABITS, habitual_plan
from spacemaze.bots.hard import hard_plan
from spacemaze.bots.master import master_plan
from spacemaze.bots.search.plans import Plan, next_code
from spacemaze.bots.search.turn_search import best_plan
from spacemaze.bots.seeds import action_seed, turn_seed
from spacemaze.rules.actions.action import Action
from spacemaze.rules.actions.legal_actions import count_codes, nth_code
from spacemaze.rules.edition import Edition
from spacemaze.rules.position import View, state_of
from spacemaze.rules.state import State

NAMES: tuple[str, ...] = ("random", "easy", "medium", "hard")
SEARCHING = ("draco", "hard", "master")  # the bots that heed `seconds` and `effort`, and take long
LADDER: tuple[str, ...] = ("easy", *HABITS, "medium", *SEARCHING)
EVERY_NAME = ("random", *LADDER)

_DRACO_EFFORT = 0.04  # as a share of `hard`'s


class Bot(Protocol):
    def choose(self, view: View) -> Action | str:
        """One action of the view's seat, or its notation."""


class BuiltIn:
    """Remembers nothing between two choices: each is planned afresh from the view."""

    def __init__(self, name: str, seed: int, seconds: float, effort: float) -> None:
        self.name = name
        self._seed = seed
        self._seconds = seconds
        self._effort = effort

    def __repr__(self) -> str:
        return f"<Bot {self.name}>"

    def choose(self, view: View) -> Action:
        known = acting_state(view)
        return Action(known.edition, self.choose_code(known))

    def choose_code(self, known: State) -> int:
        choices = count_codes(known)
        if choices == 1:
            return nth_code(known, 0)
        if self.name == "random":
            return nth_code(known, action_seed(known, self._seed) % choices)
        return next_code(self._plan(known, turn_seed(known, self._seed)))

    def _plan(self, known: State, seed: int) -> Plan:
        if self.name == "easy":
            return easy_plan(known, seed)
        if self.name in HABITS:
            return habitual_plan(HABITS[self.name], known, seed)
        evaluator = trained_evaluator(known)
        if self.name == "medium":
            return best_plan(evaluator, known)
        if self.name == "master":
            return master_plan(evaluator, known, seed, self._effort, self._seconds)
        effort = self._effort * (_DRACO_EFFORT if self.name == "draco" else 1)
        return hard_plan(evaluator, known, seed, effort, self._seconds)


def create(name: str, seed: int | None = None, seconds: float | None = None, effort: float = 1.0) -> BuiltIn:
    """A built-in bot. Above `medium`, `seconds` is a deadline for each choice, and `effort` scales the work."""
    if name not in EVERY_NAME:
        raise ValueError(f"There is no bot named {name!r}: choose {', '.join(EVERY_NAME[:-1])} or {EVERY_NAME[-1]}.")
    if seed is not None and not isinstance(seed, Integral):
        raise ValueError(f"A bot's seed must be a whole number, not {seed!r}.")
    if seconds is not None and not (isinstance(seconds, Real) and float(seconds) >= 0):
        raise ValueError(f"A bot's seconds must be a number, 0 or more, not {seconds!r}.")
    if not (isinstance(effort, Real) and 0 <= float(effort) < math.inf):
        raise ValueError(f"A bot's effort must be a finite number, 0 or more, not {effort!r}.")
    number = SystemRandom().getrandbits(60) if seed is None else operator.index(seed)
    # The remainder by a prime keeps every bit of a long seed in play.
    return BuiltIn(name, number % (2**61 - 1), math.inf if seconds is None else seconds, effort)


def revision(name: str, edition: Edition) -> str:
    """Names a bot's way of choosing, so that a run is not continued by a bot that chooses otherwise.

    Give a bot a new one whenever its choices change: tests/bots/revisions.txt shows when. "0.1.0" is what the first
    release stored, in which `easy` never delivered where only grabs earn tokens.
    """
    return "2" if name == "easy" and not edition.delivery_tokens else "0.1.0"


def acting_state(view: View) -> State:
    if not isinstance(view, View):
        raise TypeError("A bot is given a view, such as position.view(position.turn), and nothing else.")
    if not view.legal_actions():
        raise ValueError("A bot can choose only from the view of the seat that is to act.")
    return state_of(view)
