"""The best turns from one seat's view, each with its chance to win on the scale of the review's graph.

A turn's chance depends only on the view, the turn and the effort. It weighs the network's guess against play-outs, in
which all turns meet the same cards and dice. The turns that fare worst are dropped in stages, and get no more of them.
"""

import math
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from numbers import Integral, Real
from statistics import fmean
from typing import NamedTuple, TypeVar

from spacemaze.bots.evaluation.round_features import trained_evaluator
from spacemaze.bots.search.candidates import candidates
from spacemaze.bots.search.lookahead import Lookahead
from spacemaze.bots.search.plans import Plan, no_plan
from spacemaze.bots.search.playouts import OutOfTime
from spacemaze.bots.seeds import turn_seed
from spacemaze.coach.chances import chances, short
from spacemaze.coach.quick_search import is_wide, valued_plans
from spacemaze.coach.turn_plans import different, up_to_a_draw
from spacemaze.coach.work import Work
from spacemaze.rules.actions.action import Action
from spacemaze.rules.codes import STEP, kind_of, where_of
from spacemaze.rules.dice import PICKS_A_ROUND
from spacemaze.rules.edition import Edition
from spacemaze.rules.position import View, state_of
from spacemaze.rules.state import OVER, PICK, State
from spacemaze.rules.steps import DISPLAY
from spacemaze.rules.turns import picks_left

T = TypeVar("T")

EFFORTS = (0.0, 0.25, 1.0, 4.0)  # by which a search deepens while there is time

_USUAL_TURNS = 3
_TURNS_PLAYED_OUT = 200  # after one turn, over all its play-outs, at an effort of 1
_STAGES = ((24, 1 / 12), (8, 1 / 4), (3, 1))  # the turns still in the running, and their share of the play-outs
_DEALS = 8  # over which the network's guess is averaged
# In play-outs. Across a roll they scatter most, and the network errs least.
_GUESS_IS_WORTH, _GUESS_IS_WORTH_OVER_A_ROLL = 1.5, 40
_NEARLY_CERTAIN = 0.9999


class Turn(NamedTuple):
    """A way to play the rest of a turn, up to a card that it draws, and the seat's chance to win after it."""

    actions: list[Action]
    chance: float


def analyse(view: View, turns: int = _USUAL_TURNS, effort: float = 1.0) -> list[Turn]:
    """The best ways to play the rest of the acting seat's turn, best first. Empty unless the view's seat is to act."""
    if not isinstance(view, View):
        raise TypeError("analyse is given a view, such as position.view(position.turn), and nothing else.")
    if not (isinstance(turns, Integral) and turns >= 0):
        raise ValueError(f"turns must be a whole number, 0 or more, not {turns!r}.")
    if not (isinstance(effort, Real) and 0 <= float(effort) < math.inf):
        raise ValueError(f"effort must be a finite number, 0 or more, not {effort!r}.")
    if not view.legal_actions():
        return []
    analysis = Analysis(state_of(view))
    return [Turn(_as_listed(view, plan), analysis.chance(plan, effort)) for plan in analysis.best(effort, turns)]


def _as_listed(view: View, plan: Plan) -> list[Action]:
    """Of the orders of steps that leave one view, the one that `view.turns()` gives."""
    known = state_of(view)
    codes, left = up_to_a_draw(known, plan)
    picks = [Action(known.edition, codes[0])]
    if len(codes) == 1:
        return picks
    if known.phase == PICK:
        view = View(no_plan(known).then(codes[0]).state, known.turn)
    steps = next(actions for actions, after in view.turns() if after == left)
    return picks + steps if known.phase == PICK else steps


class Analysis:
    """Of the acting seat's turn. It keeps its play-outs, so a deeper look goes on from the last."""

    def __init__(self, known: State, work: Work | None = None, seconds: float = math.inf) -> None:
        self.known = known
        self._work = work or Work()
        self._playouts = Lookahead(trained_evaluator(known), known, turn_seed(known, 0), time.monotonic() + seconds)
        self._guesses: dict[Plan, float] = {}
        self._results: defaultdict[Plan, list[float]] = defaultdict(list)

    @cached_property
    def plans(self) -> list[Plan]:
        """Every turn worth a look, in the network's order. Of the wins with one die, only the shortest."""
        wins: dict[int, Plan] = {}
        others = []
        # The network has learned to like displays, even where they are of no use.
        shuns_displays = not _displays_serve(self.known.edition)
        for plan in valued_plans(self.known, self._work):
            if plan.state.phase == OVER:
                wins.setdefault(plan.codes()[0] if self.known.phase == PICK else 0, plan)
            elif not (shuns_displays and _takes_a_display(plan)):
                others.append(plan)
        return sorted([*wins.values(), *others], key=lambda plan: -plan.value)

    def best(self, effort: float, turns: int = _USUAL_TURNS) -> list[Plan]:
        """Steps after a `display` are planned without seeing its card."""
        known, count = self.known, max(turns, _USUAL_TURNS)
        playouts = self._playouts_at(effort)
        ranked = [*candidates(trained_evaluator(known), known, self.plans), *self.plans] if playouts else self.plans
        for width, share in _STAGES if playouts else [(0, 0)]:
            running = dict.fromkeys([*ranked[:width], *different(known, ranked, count)])
            ranked = sorted(running, key=lambda plan: -self._chance(plan, math.ceil(playouts * share)))
        return sorted(different(known, ranked, count), key=ranked.index)[:turns]

    def chance(self, plan: Plan, effort: float) -> float:
        return short(self._chance(plan, self._playouts_at(effort)))

    def _playouts_at(self, effort: float) -> int:
        known = self.known
        if is_wide(known.edition):  # one play-out could take as long as a whole search should
            return 0
        turns = PICKS_A_ROUND * known.players if self._playouts.meet_a_roll else picks_left(known)
        return math.ceil(effort * _TURNS_PLAYED_OUT / max(int(turns), 3))

    def _chance(self, plan: Plan, count: int) -> float:
        if plan.state.phase == OVER:
            return 1.0
        playouts, results = self._playouts, self._results[plan]
        if plan not in self._guesses:
            self._guesses[plan] = fmean(self._value(playouts.begun(plan, deal)[0]) for deal in range(_DEALS))
        while len(results) < count:
            boards = playouts.boards
            results.append(self._value(playouts.end_of(plan, len(results))))
            self._work.boards += playouts.boards - boards
        worth = _GUESS_IS_WORTH_OVER_A_ROLL if playouts.meet_a_roll else _GUESS_IS_WORTH
        return min((worth * self._guesses[plan] + math.fsum(results[:count])) / (worth + count), _NEARLY_CERTAIN)

    def _value(self, state: State) -> float:
        self._work.valued(state)
        return chances(state)[self.known.turn]


def _displays_serve(edition: Edition) -> bool:
    """By giving a card, or by sheltering a carrier."""
    return not edition.rob_on_display or any(card.count for card in edition.cards)


def _takes_a_display(plan: Plan) -> bool:
    return any(kind_of(code) == STEP and where_of(code) == DISPLAY for code in plan.codes())


def deepest(look: Callable[[float], T], effort: float) -> T:
    """What `look` finds at the greatest of the efforts, up to this one, that its analysis has the time for."""
    found = look(0.0)
    with suppress(OutOfTime):
        for deeper in EFFORTS[1 : EFFORTS.index(effort) + 1]:
            found = look(deeper)
    return found
