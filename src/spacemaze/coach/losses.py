"""How much a choice gave up. It starts from one seat's view, so no rival's card and no card yet to be drawn counts."""

from collections.abc import Sequence
from typing import NamedTuple

from spacemaze.bots.advice import Work, best_turn, turn_chances
from spacemaze.bots.levels import create
from spacemaze.bots.search.plans import no_plan
from spacemaze.coach.quick_search import quick_turn
from spacemaze.rules.formats.notation import read
from spacemaze.rules.position import View, state_of
from spacemaze.rules.state import STEPS, State

_NETWORK_IS_WORTH = 3  # play-outs
_OTHER_SEED = 1  # the play-outs that chose the best turn would flatter it
_WORTH_CHECKING = 0.005  # of a chance


class Search(NamedTuple):
    effort: float  # as `hard`'s. At 0 the network alone finds the best turn
    playouts: int  # of each of the two turns that are compared


class Loss(NamedTuple):
    lost: float  # the best turn's chance, less that of the turn played
    avoidable: float  # the same, as a share of the risk of losing that the turn played left
    better: list[str]


NO_LOSS = Loss(0.0, 0.0, [])


def weigh(view: View, played: Sequence[str], search: Search, work: Work) -> Loss:
    """Actions that stop short of the turn's end, at a draw or where the record does, get the best sequel."""
    best = _best(view, search, work)
    if best[: len(played)] == list(played):
        return NO_LOSS
    if (so_far := _after(view, played)).phase == STEPS:
        played = [*played, *_best(View(so_far, view.turn), search, work)]
    if _outcome(_after(view, best)) == _outcome(_after(view, played)):
        return NO_LOSS
    chances = turn_chances(view, [best, played], _OTHER_SEED, 0, work)
    if search.playouts and (search.effort or chances[0] - chances[1] > _WORTH_CHECKING):
        played_out = turn_chances(view, [best, played], _OTHER_SEED, search.playouts, work)
        share = _NETWORK_IS_WORTH / (_NETWORK_IS_WORTH + search.playouts)
        chances = [found + share * (guess - found) for guess, found in zip(chances, played_out, strict=True)]
    lost = chances[0] - chances[1]
    return Loss(lost, lost / (1 - chances[1]), best) if lost > 0 else NO_LOSS


def _best(view: View, search: Search, work: Work) -> list[str]:
    if search.effort:
        return [str(action) for action in best_turn(view, create("hard", seed=0, effort=search.effort))]
    return quick_turn(state_of(view), work)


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
