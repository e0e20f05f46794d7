"""A hint: the turn that `master` would play from one seat's view, and why."""

from typing_extensions import TypedDict

from spacemaze import COMPILED
from spacemaze.bots.advice import Work, best_turn
from spacemaze.bots.levels import acting_state, create
from spacemaze.coach.quick_search import is_wide, quick_turn
from spacemaze.coach.reasons import explain
from spacemaze.rules.position import View
from spacemaze.scene.sandbox import plan
from spacemaze.scene.shapes import Plan, Reason

_FOR_THE_PICK = 0.5  # of the time: `master` thinks again before each step, for a third as long


class Hint(TypedDict):
    plan: Plan
    reason: Reason


def hint(view: View, seconds: float | None = None) -> Hint:
    """For the seat that is to act. `seconds` cuts the whole search short, at about that time."""
    known = acting_state(view)
    if is_wide(known.edition) and not COMPILED:  # `master` would pass any deadline in its first look at the turns
        actions = quick_turn(known, Work())
    else:
        master = create("master", seed=0, seconds=seconds and seconds * _FOR_THE_PICK)
        actions = [str(action) for action in best_turn(view, master)]
    return {"plan": plan(view, actions), "reason": explain(view, actions)}
