"""Checks that a position's phase, turn, panels, steps and tokens are those of one moment of a round."""

from spacemaze.rules.cards.effects import feet_given
from spacemaze.rules.dice import FIRST_MOVE_DIE, feet_of
from spacemaze.rules.errors.invalid_messages import invalid_position
from spacemaze.rules.errors.validation import POSITION as check
from spacemaze.rules.state import DISCARD, DRAW, OVER, PHASES, PICK, ROLL, STEPS, State
from spacemaze.rules.turns import next_to_discard, picks_left


def check_timing(state: State, winner: object) -> None:
    _check_winner(state, winner)
    if state.feet and state.phase not in (STEPS, DRAW):
        raise invalid_position("steps", "fault_idle_steps", phase=PHASES[state.phase])
    if state.phase in (ROLL, DISCARD):
        _check_between_rounds(state)
    else:
        _check_draft(state)
    if state.phase in (STEPS, DRAW):
        _check_steps(state)
    if state.phase == DRAW and not state.deck:
        raise invalid_position("deck", "fault_empty_deck")


def _check_winner(state: State, winner: object) -> None:
    if state.phase != OVER and winner is not None:
        raise invalid_position("winner", "fault_early_winner")
    if state.phase == OVER and check.number(winner, "winner", 0, state.players - 1) != state.winner():
        raise invalid_position("winner", "fault_winner_turn")
    goal = state.edition.winning_tokens
    for seat in range(state.players):
        if (state.tokens_of(seat) >= goal) != (seat == state.winner()):
            raise invalid_position(f"players[{seat}].tokens", "fault_winning_tokens", least=goal)


def _check_between_rounds(state: State) -> None:
    if state.on_displays:
        raise invalid_position("aliens", "fault_display_between_rounds", phase=PHASES[state.phase])
    if state.phase == ROLL and state.turn != state.first:
        raise invalid_position("turn", "fault_roll_turn")
    if state.phase == DISCARD and state.turn != next_to_discard(state):
        raise invalid_position("turn", "fault_discard_turn")


def _check_draft(state: State) -> None:
    for place in range(state.players):
        seat = (state.first + place) % state.players
        if state.dice_taken(seat) != len(range(place, state.picks, state.players)):
            raise invalid_position(f"players[{seat}].panel", "fault_draft_order")
    if state.phase == PICK and not picks_left(state):
        raise invalid_position("phase", "fault_no_picks_left")
    finished_turns = state.picks if state.phase == PICK else state.picks - 1
    if finished_turns < 0:
        raise invalid_position(f"players[{state.turn}].panel", "fault_bare_panel", phase=PHASES[state.phase])
    due = (state.first + finished_turns) % state.players
    if state.turn != due:
        raise invalid_position("turn", "fault_wrong_turn", seat=due)


def _check_steps(state: State) -> None:
    die, card = state.panel(state.turn)[-1]
    # Any face will do for a move die: a position that is set up by hand need not have been played to.
    dice = range(FIRST_MOVE_DIE, len(state.edition.die_names)) if die >= FIRST_MOVE_DIE else [die]
    if not any(_covers(feet_given(state.edition, each, card), state.feet) for each in dice):
        raise invalid_position("steps", "fault_unearned_steps")


def _covers(given: int, left: int) -> bool:
    return given != 0 and all(feet_of(left, colour) <= feet_of(given, colour) for colour in range(3))
