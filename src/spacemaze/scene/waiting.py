"""A turn that ends with the artifact on the dock looks like an oversight, so something true is said of it."""

from spacemaze.rules.cells import HUB
from spacemaze.rules.dice import ACTION_DICE_A_ROUND
from spacemaze.rules.distances import NO_WAY, distance
from spacemaze.rules.state import State
from spacemaze.rules.steps import may_board
from spacemaze.scene.routes import range_of
from spacemaze.scene.shapes import Reason

FACTS = {"rival_nearer": ("seat",), "out_of_reach": (), "cards": ("n",)}


def passed_up_delivery(state: State) -> bool:
    """Whether the acting seat's carrier is on its dock, and either could board now or has gone to the display."""
    on_the_dock = state.carries(state.turn) and state.artifact() == state.dock(state.turn)
    return on_the_dock and (may_board(state) or state.on_display(state.carrier))


def public_fact(state: State) -> Reason:
    """The first of these that holds. It need not be the reason."""
    rivals = [alien for alien in range(3 * state.players) if alien // 3 != state.turn]
    teammates = [alien for alien in range(3 * state.turn, 3 * state.turn + 3) if alien != state.carrier]
    nearest = min(rivals, key=lambda alien: distance(state, alien, HUB))
    own = min(NO_WAY, *(distance(state, alien, HUB) for alien in teammates))
    if distance(state, nearest, HUB) < own and not state.edition.delivery_clears_maze:
        return {"code": "rival_nearer", "params": {"seat": nearest // 3}}
    if not any(range_of(state, alien, ACTION_DICE_A_ROUND)["robs"] for alien in rivals):
        return {"code": "out_of_reach", "params": {}}
    return {"code": "cards", "params": {"n": state.hand_size(state.turn)}}
