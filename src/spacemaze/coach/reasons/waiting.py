"""What a carrier gains by staying on its dock. Each is found by making the delivery, so it follows the edition."""

from collections.abc import Iterator

from spacemaze.coach.reason_codes import reason
from spacemaze.rules.cells import HUB, UFO
from spacemaze.rules.dice import feet_of
from spacemaze.rules.distances import NO_WAY, distance
from spacemaze.rules.edition import pile_size
from spacemaze.rules.maze import COLOURS
from spacemaze.rules.state import State
from spacemaze.rules.steps import BOARD, GRAB, take_step
from spacemaze.scene.shapes import Reason
from spacemaze.scene.threats import threat, walks_to


def waiting_reasons(could_board: State, after: State) -> Iterator[Reason]:
    """`could_board` is the turn's last moment at which the seat could have delivered."""
    me, alien = could_board.turn, COLOURS[could_board.carrier % 3]
    delivered = could_board.copy()
    take_step(delivered, could_board.carrier % 3, BOARD)
    team = range(3 * me, 3 * me + 3)
    rivals = [(me + place) % after.players for place in range(1, after.players)]

    # A team that could take the next artifact with the feet that it has left loses no race for it.
    if not any(walks_to(delivered, GRAB)):
        if found := threat(delivered, me, GRAB):
            yield reason("waits_rival_grabs", alien=alien, seat=found[0])
        nearest = min(rivals, key=lambda seat: _to_the_hub(delivered, seat))
        if _to_the_hub(delivered, nearest) < _to_the_hub(delivered, me):
            yield reason("waits_rival_nearer", alien=alien, seat=nearest)
    if after.on_display(after.carrier) and (pile_size(could_board.deck) or could_board.discard):
        yield reason("waits_draws", alien=alien)
    teammates = (other for other in team if other != could_board.carrier)
    if sent := sum(could_board.place(other) != UFO == delivered.place(other) for other in teammates):
        yield reason("waits_keeps_places", alien=alien, n=sent)
    if after.has_moved(me):
        yield from (reason("waits_rival_moves", alien=alien, seat=seat) for seat in rivals if not after.has_moved(seat))
    yield reason("waits", alien=alien)


def _to_the_hub(state: State, seat: int) -> int:
    """The steps that a team's nearest alien would still have to go, after those of the turn in hand."""
    feet = state.feet if seat == state.turn else 0
    ways = [distance(state, 3 * seat + colour, HUB) for colour in range(3)]
    return min(way if way == NO_WAY else way - feet_of(feet, colour) for colour, way in enumerate(ways))
