"""Quick estimates of the aliens' distances. The exact ones are in `rules.distances`.

Both take a dock to have room, and the carrier to heed doors. The weights were learned on these very values.
"""

from typing import Final

from mypy_extensions import i64

from spacemaze.rules.bits import bit, has_bit
from spacemaze.rules.cells import EVERY_CELL, UFO, across, neighbours
from spacemaze.rules.state import State

FAR: Final = 5  # five steps or more, or no way at all

# Two floods share a word: one through open passages, and 32 bits up, one that may also cross one shut passage.
_BOTH: Final = 1 | (1 << 32)


def estimate_distances(state: State, target: i64) -> i64:
    """Every alien's steps to a cell, five bits each, to be read with `open_distance` and `forced_distance`."""
    maze = state.maze
    return (
        _of_colour(state, target, 0, maze.green)
        | _of_colour(state, target, 1, maze.orange)
        | _of_colour(state, target, 2, maze.purple)
    )


def estimate_through_doors(state: State, alien: i64) -> i64:
    """Steps to the artifact, where a shut passage counts as three."""
    place = state.place(alien)
    steps: i64 = 1 if place == UFO else 0
    cells = bit(state.dock(alien // 3) if place == UFO else place)
    one_ago: i64 = 0
    two_ago: i64 = 0
    while not has_bit(cells, state.artifact()):
        cells, one_ago, two_ago = cells | state.maze.beyond(cells, alien % 3) | neighbours(two_ago), cells, one_ago
        steps += 1
    return steps


def open_distance(distances: i64, alien: i64) -> i64:
    """Steps through the maze as it stands, up to `FAR`."""
    return (distances >> (5 * alien)) & 7


def forced_distance(distances: i64, alien: i64) -> i64:
    """Steps if a card opened one passage, less one, up to 3."""
    return (distances >> (5 * alien + 3)) & 3


def of_team(aliens: i64, seat: i64) -> i64:
    """One team's part of something that has five bits for each alien."""
    return (aliens >> (15 * seat)) & 0x7FFF


def _of_colour(state: State, target: i64, colour: i64, passages: i64) -> i64:
    northward = (passages & EVERY_CELL) * _BOTH
    eastward = (passages >> 32) * _BOTH
    room = (EVERY_CELL & ~state.full) * _BOTH
    within0 = bit(target) * _BOTH
    within1 = _spread(within0, room, northward, eastward)
    within2 = _spread(within1, room, northward, eastward)
    within3 = _spread(within2, room, northward, eastward)
    within4 = _spread(within3, room, northward, eastward)
    distances: i64 = 0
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
        distances |= (steps | (forced << 3)) << (5 * alien)
    return distances


def _spread(cells: i64, room: i64, northward: i64, eastward: i64) -> i64:
    """Both floods, one step wider. An alien may start on a full tile, but no way leads through one."""
    passable = cells & room
    return cells | across(passable, northward, eastward) | (neighbours(passable & EVERY_CELL) << 32)
