"""Which card plays would help the acting team to get about, so that the page can mark them with a spark."""

from typing import Final

from mypy_extensions import i64

from spacemaze.rules.actions.play import carry_out_card
from spacemaze.rules.bits import count_bits
from spacemaze.rules.cells import UFO
from spacemaze.rules.distances import distance, within
from spacemaze.rules.state import State

NO_HELP: Final = 0
OPENS_A_WAY: Final = 1
NEARS_THE_GOAL: Final = 2

_NEAR: Final = 2  # steps in the maze: what one move die can give an alien
_TOO_FAR: Final = 6  # steps: the maze will have changed before the alien gets there


def help_from(state: State, play: i64) -> i64:
    after = state.copy()
    carry_out_card(after, play)
    if _to_the_goal(after) < _to_the_goal(state):
        return NEARS_THE_GOAL
    for alien in range(3 * state.turn, 3 * state.turn + 3):
        if _near(after, alien) > _near(state, alien):
            return OPENS_A_WAY
    return NO_HELP


def _to_the_goal(state: State) -> i64:
    """While the team has the artifact, only the carrier's way counts."""
    seat = state.turn
    carries = state.carries(seat)
    nearest: i64 = _TOO_FAR
    for alien in range(3 * seat, 3 * seat + 3):
        if not state.on_display(alien) and (alien == state.carrier or not carries):
            nearest = min(nearest, distance(state, alien, state.dock(seat) if carries else state.artifact()))
    return nearest


def _near(state: State, alien: i64) -> i64:
    if state.on_display(alien):
        return 0
    return count_bits(within(state, alien, _NEAR + 1 if state.place(alien) == UFO else _NEAR))
