"""How far it is: from cell to cell, and for every alien through the maze."""

from typing import Final

from mypy_extensions import i64

from spacemaze.rules.cells import EVERY_CELL, UFO, across, neighbours, only
from spacemaze.rules.state import State

FAR: Final = 5  # five steps or more, or no way at all

# Two floods share a word: one through open passages, and 32 bits up, one that may also cross one shut passage.
_BOTH: Final = 1 | (1 << 32)
_APART: Final = bytes([abs(a // 5 - b // 5) + abs(a % 5 - b % 5) for a in range(25) for b in range(25)])


def apart(cell: i64, other: i64) -> i64:
    """Steps between two cells, whatever the doors."""
    return _APART[25 * cell + other]


def ways_to(state: State, target: i64) -> i64:
    """Every alien's steps to a cell, five bits each, to be read with `open_way` and `forced_way`."""
    maze = state.maze
    return (
        _ways(state, target, 0, maze.green)
        | _ways(state, target, 1, maze.orange)
        | _ways(state, target, 2, maze.purple)
    )


def open_way(ways: i64, alien: i64) -> i64:
    """Steps through the maze as it stands, up to `FAR`."""
    return (ways >> (5 * alien)) & 7


def forced_way(ways: i64, alien: i64) -> i64:
    """Steps if a card opened one passage, less one, up to 3."""
    return (ways >> (5 * alien + 3)) & 3


def of_team(aliens: i64, seat: i64) -> i64:
    """One team's part of something that has five bits for each alien."""
    return (aliens >> (15 * seat)) & 0x7FFF


def _ways(state: State, target: i64, colour: i64, passages: i64) -> i64:
    northward = (passages & EVERY_CELL) * _BOTH
    eastward = (passages >> 32) * _BOTH
    room = (EVERY_CELL & ~state.full) * _BOTH
    within0 = only(target) * _BOTH
    within1 = _spread(within0, room, northward, eastward)
    within2 = _spread(within1, room, northward, eastward)
    within3 = _spread(within2, room, northward, eastward)
    within4 = _spread(within3, room, northward, eastward)
    ways: i64 = 0
    for seat in range(state.players):
        alien = 3 * seat + colour
        cell = state.place(alien)
        most: i64 = FAR
        if cell == UFO:
            cell = state.dock(seat)
            most += 1
        rings = (
            ((within0 >> cell) & _BOTH)
            + ((within1 >> cell) & _BOTH)
            + ((within2 >> cell) & _BOTH)
            + ((within3 >> cell) & _BOTH)
            + ((within4 >> cell) & _BOTH)
        )
        steps = min(most - (rings & 7), FAR)
        forced = max(0, min(most - (rings >> 32) - 1, 3))
        ways |= (steps | (forced << 3)) << (5 * alien)
    return ways


def _spread(cells: i64, room: i64, northward: i64, eastward: i64) -> i64:
    """Both floods, one step wider. An alien may start on a full tile, but no way leads through one."""
    passable = cells & room
    return cells | across(passable, northward, eastward) | (neighbours(passable & EVERY_CELL) << 32)
