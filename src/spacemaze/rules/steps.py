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
    feet = feet_of(state.feet, colour)
    steps: i64 = bit(BOARD) if alien == state.carrier and place == dock and feet >= cost_of(state, BOARD) else 0
    if feet == 0:
        return steps
    if place == UFO:
        return bit(ENTER) if entrance(state, state.turn) else 0
    steps |= walks(state, alien, bit(place))
    if place != HUB and not has_bit(state.displays_taken, place) and may_draw(state):
        steps |= bit(DISPLAY)
    if alien == state.carrier:
        for teammate in range(team, team + 3):
            if teammate != alien and state.place(teammate) == place:
                steps |= bit(GIVE + teammate - team)
    elif place == state.artifact() and may_grab(state):
        steps |= bit(GRAB)
    return steps


def may_draw(state: State) -> bool:
    """Whether the acting seat's aliens may step onto free displays."""
    return state.edition.carrying_team_draws or not state.carries(state.turn)


def may_grab(state: State) -> bool:
    """Whether an alien of the acting seat that stands with the artifact may take it. This is who may rob."""
    if state.carrier == NOBODY:
        return True
    return not state.carries(state.turn) and (state.edition.rob_on_display or not state.on_display(state.carrier))


def may_board(state: State) -> bool:
    """Whether the acting seat could deliver with its next action."""
    carries = state.carries(state.turn)
    return state.phase == STEPS and carries and has_bit(open_steps(state, state.carrier % 3), BOARD)


def cost_of(state: State, step: i64) -> i64:
    """In feet."""
    return state.edition.boarding_steps if step == BOARD else 1


def take_step(state: State, colour: i64, step: i64) -> None:
    alien = 3 * state.turn + colour
    state.feet -= cost_of(state, step) * one_foot(colour)
    if step == BOARD:
        _deliver(state)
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


def _deliver(state: State) -> None:
    edition = state.edition
    for alien in range(3 * state.players):
        cleared = edition.delivery_clears_maze or (edition.delivery_clears_hub and state.place(alien) == HUB)
        if cleared or alien == state.carrier:
            state.send_home(alien)
    state.carrier = NOBODY
    earn(state, edition.delivery_tokens)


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
