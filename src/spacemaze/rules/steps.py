"""What an alien may do with a step. A step is a cell to walk to, or one of the numbers below."""

from typing import Final

from mypy_extensions import i64

from spacemaze.rules.bits import bit, has_bit
from spacemaze.rules.cells import CELL_NAMES, CELLS, HUB, UFO, neighbours
from spacemaze.rules.dice import feet_of, one_foot
from spacemaze.rules.state import DRAW, NOBODY, OVER, STEPS, State

ENTER: Final = 25
DISPLAY: Final = 26
GRAB: Final = 27
GIVE: Final = 28  # plus the teammate's colour
BOARD: Final = 31

STEP_NAMES: Final = (*CELL_NAMES, "enter", "display", "grab", "give g", "give o", "give p", "board")


def walks(state: State, alien: i64, cells: i64) -> i64:
    """The cells that this alien could walk to from any of `cells`."""
    beyond = neighbours(cells) if alien == state.carrier else state.maze.beyond(cells, alien % 3)
    return beyond & ~state.full


def entrance(state: State, seat: i64) -> i64:
    """The set of cells that an alien on this seat's UFO could go to: its dock, or none."""
    return bit(state.dock(seat)) & ~state.full


def open_steps(state: State, colour: i64) -> i64:
    """The set of steps that the acting seat's alien of this colour may take now."""
    team = 3 * state.turn
    alien = team + colour
    if state.on_display(alien):
        return 0
    place = state.place(alien)
    dock = state.dock(state.turn)
    steps: i64 = bit(BOARD) if alien == state.carrier and place == dock else 0
    if feet_of(state.feet, colour) == 0:
        return steps
    if place == UFO:
        return bit(ENTER) if entrance(state, state.turn) else 0
    steps |= walks(state, alien, bit(place))
    if place != HUB and not has_bit(state.displays_taken, place):
        steps |= bit(DISPLAY)
    if alien == state.carrier:
        for teammate in range(team, team + 3):
            if teammate != alien and state.place(teammate) == place:
                steps |= bit(GIVE + teammate - team)
    elif place == state.artifact() and not team <= state.carrier < team + 3:
        steps |= bit(GRAB)
    return steps


def may_board(state: State) -> bool:
    """Whether the acting seat could deliver with its next action."""
    carries = state.carrier != NOBODY and state.carrier // 3 == state.turn
    return state.phase == STEPS and carries and has_bit(open_steps(state, state.carrier % 3), BOARD)


def cost_of(step: i64) -> i64:
    """In feet."""
    return 0 if step == BOARD else 1


def take_step(state: State, colour: i64, step: i64) -> None:
    alien = 3 * state.turn + colour
    state.feet -= cost_of(step) * one_foot(colour)
    if step == BOARD:
        state.put(alien, UFO)
        state.carrier = NOBODY
        earn(state, state.edition.delivery_tokens)
    elif step < CELLS:
        state.put(alien, step)
    elif step == ENTER:
        state.put(alien, state.dock(state.turn))
    elif step == DISPLAY:
        state.step_onto_display(alien)
        _begin_draw(state)
    elif step == GRAB:
        state.carrier = alien
        earn(state, state.edition.grab_tokens)
    else:
        state.carrier = 3 * state.turn + step - GIVE


def _begin_draw(state: State) -> None:
    if state.deck == 0:
        state.deck = state.discard
        state.discard = 0
    if state.deck != 0:
        state.phase = DRAW


def earn(state: State, tokens: i64) -> None:
    """Gives the acting seat tokens, which may win the game."""
    state.add_tokens(state.turn, tokens)
    if state.tokens_of(state.turn) >= state.edition.winning_tokens:
        state.phase = OVER
        state.feet = 0
