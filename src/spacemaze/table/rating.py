"""Which games count toward the club's standings, and how their players rank."""

from typing import NamedTuple

from spacemaze.rules.cells import CELL_NAMES
from spacemaze.rules.position import state_of
from spacemaze.table.keys import PlayerId
from spacemaze.table.state import Table

WON, LOST, RESIGNED = 0, 1, 2


class Place(NamedTuple):
    player: PlayerId
    rank: int


def could_be_rated(table: Table) -> bool:
    """Whether nothing so far rules it out. A seat with a key of its own was not taken by a player's."""
    options = table.options
    fair = options.listed and _as_built_in(table) and not options.hints and not any(table.head_start)
    return fair and all(seat.is_open or (seat.player and not seat.key) for seat in table.seats)


def places(table: Table) -> list[Place]:
    """Of a finished game that is rated, and otherwise none."""
    if table.result is None or table.result.winner is None or not could_be_rated(table):
        return []
    return [
        Place(seat.player, RESIGNED if seat.resigned else WON if number == table.result.winner else LOST)
        for number, seat in enumerate(table.seats)
        if seat.player
    ]


def _as_built_in(table: Table) -> bool:
    """Docks of the maker's own choice would be a head start too."""
    state = state_of(table.opening)
    docks = [CELL_NAMES[state.dock(seat)] for seat in range(state.players)]
    return state.edition.built_in and docks == table.edition["docks"][str(state.players)]
