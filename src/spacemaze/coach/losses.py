"""How much a choice gave up. It starts from one seat's view, so no rival's card and no card yet to be drawn counts."""

from collections.abc import Sequence

from spacemaze.bots.advice import best_turn, turn_chances
from spacemaze.bots.search.plans import no_plan
from spacemaze.rules.formats.notation import read
from spacemaze.rules.position import View, state_of
from spacemaze.rules.state import STEPS, State

_PLAYOUTS_AT_FULL_EFFORT = 200
_NETWORK_IS_WORTH = 3  # play-outs
_OTHER_SEED = 1  # the play-outs that chose the best turn would flatter it


def weigh(view: View, played: Sequence[str], effort: float) -> tuple[float, list[str]]:
    """The share of its chance to win that the seat lost by these actions, and the ones that `hard` would have played.

    Actions that stop short of the turn's end, at a draw or where the record does, are credited with the best sequel.
    """
    best = _best(view, effort)
    if best[: len(played)] == list(played):
        return 0.0, []
    if (so_far := _after(view, played)).phase == STEPS:
        played = [*played, *_best(View(so_far, view.turn), effort)]
    if _outcome(_after(view, best)) == _outcome(_after(view, played)):
        return 0.0, []
    playouts = round(effort * _PLAYOUTS_AT_FULL_EFFORT)
    leads = _NETWORK_IS_WORTH * _lead(view, best, played, 0)
    if playouts:
        leads += playouts * _lead(view, best, played, playouts)
    return (leads / (_NETWORK_IS_WORTH + playouts), best) if leads > 0 else (0.0, [])


def _best(view: View, effort: float) -> list[str]:
    return [str(action) for action in best_turn(view, effort=effort)]


def _lead(view: View, best: Sequence[str], played: Sequence[str], playouts: int) -> float:
    of_best, of_played = turn_chances(view, [best, played], _OTHER_SEED, playouts)
    return of_best - of_played


def _after(view: View, actions: Sequence[str]) -> State:
    """With any card drawn left unseen."""
    plan = no_plan(state_of(view))
    for action in actions:
        plan = plan.then(read(plan.state.edition, action))
    return plan.state


def _outcome(state: State) -> tuple[object, ...]:
    """Equal for two turns that differ only in the order of their steps, or in steps that lead nowhere."""
    maze = state.maze
    aliens = (state.places, state.on_displays, state.carrier, state.tokens)
    return (maze.north, maze.east, maze.south, maze.west, *aliens, state.action_dice, state.move_dice, state.hands)
