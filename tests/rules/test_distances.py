"""The exact distances, against the engine's own steps."""

import pytest

from spacemaze.rules.bits import each_bit
from spacemaze.rules.cells import CELL_BY_NAME, CELLS, UFO
from spacemaze.rules.dice import one_foot
from spacemaze.rules.distances import NO_WAY, distance, within
from spacemaze.rules.position import state_of
from spacemaze.rules.steps import ENTER, open_steps, take_step
from tests.support.positions import drawn, playout


def walked(state, alien):
    found, queue = {state.place(alien): 0}, [state.copy()]
    queue[0].turn = alien // 3
    queue[0].clear_displays()
    for here in queue:
        here.feet = one_foot(alien % 3)
        for step in each_bit(open_steps(here, alien % 3)):
            there = here.copy()
            if step <= ENTER:
                take_step(there, alien % 3, step)
            if there.place(alien) not in found:
                found[there.place(alien)] = found[here.place(alien)] + 1
                queue.append(there)
    return {cell: steps for cell, steps in found.items() if cell != UFO}


@pytest.mark.parametrize("room", [1, 2, 4])
def test_a_distance_is_the_fewest_steps_that_the_engine_allows(room):
    for position, _ in list(playout(4, {"extends": "standard", "aliens_per_tile": room}, seed=room, length=300))[::25]:
        state = state_of(position)
        for alien in range(12):
            steps = walked(state, alien)
            assert [distance(state, alien, cell) for cell in range(CELLS)] == [
                steps.get(cell, NO_WAY) for cell in range(CELLS)
            ]
            assert each_bit(within(state, alien, 2)) == sorted(cell for cell in steps if steps[cell] <= 2)


def test_from_a_ufo_whose_dock_is_full_there_is_no_way():
    assert distance(state_of(drawn("1g:c1 1o:c1 1p:c1")), 0, CELL_BY_NAME["c1"]) == 1
    assert distance(state_of(drawn("1g:c1 1o:c1 1p:c1 0o:c1")), 0, CELL_BY_NAME["c1"]) == NO_WAY
