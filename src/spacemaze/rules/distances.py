"""How far an alien has to walk, as the maze and the other aliens stand, given feet enough and a round to do it in."""

from typing import Final

from mypy_extensions import i64

from spacemaze.rules.bits import bit, has_bit
from spacemaze.rules.cells import CELLS, UFO
from spacemaze.rules.state import State
from spacemaze.rules.steps import entrance, walks

NO_WAY: Final = CELLS + 1  # more steps than any way takes


def distance(state: State, alien: i64, cell: i64) -> i64:
    """The fewest steps to a cell, entering included, or `NO_WAY`."""
    cells = _own_cell(state, alien)
    steps: i64 = 0
    while not has_bit(cells, cell):
        wider = _one_step_on(state, alien, cells)
        if wider == cells:
            return NO_WAY
        cells = wider
        steps += 1
    return steps


def within(state: State, alien: i64, steps: i64) -> i64:
    """The set of cells that are at most so many steps away."""
    cells = _own_cell(state, alien)
    for _ in range(steps):
        cells = _one_step_on(state, alien, cells)
    return cells


def _own_cell(state: State, alien: i64) -> i64:
    return 0 if state.place(alien) == UFO else bit(state.place(alien))


def _one_step_on(state: State, alien: i64, cells: i64) -> i64:
    return cells | walks(state, alien, cells) if cells else entrance(state, alien // 3)
