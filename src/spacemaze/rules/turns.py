"""The round: the roll, the dice draft, the end of a turn and the clean-up."""

from mypy_extensions import i64

from spacemaze.rules.dice import ACTION_DICE_A_ROUND, FIRST_MOVE_DIE, PICKS_A_ROUND, faces_shown, one_die
from spacemaze.rules.edition import Card
from spacemaze.rules.state import DISCARD, NOBODY, PICK, ROLL, STEPS, State


def roll(state: State, action_dice: i64, move_dice: i64) -> None:
    state.action_dice = action_dice
    state.move_dice = move_dice
    state.phase = PICK


def open_dice(state: State, seat: i64) -> i64:
    """The set of dice in the pool that this seat may still take this round."""
    dice: i64 = 0
    if state.action_dice_taken(seat) < ACTION_DICE_A_ROUND:
        dice = faces_shown(state.action_dice)
    if not state.has_moved(seat):
        dice |= faces_shown(state.move_dice) << FIRST_MOVE_DIE
    return dice


def take_move_die(state: State, die: i64) -> None:
    state.move_dice -= one_die(die - FIRST_MOVE_DIE)
    state.add_to_panel(state.turn, die, None)
    begin_steps(state, state.edition.feet(die))


def take_action_die(state: State, die: i64, card: Card | None) -> None:
    state.action_dice -= one_die(die)
    state.add_to_panel(state.turn, die, card)
    if card is not None:
        state.add_to_hand(state.turn, -card.one)


def begin_steps(state: State, feet: i64) -> None:
    state.feet = feet
    state.phase = STEPS


def draw(state: State, card: Card) -> None:
    state.deck -= card.one
    state.add_to_hand(state.turn, card.one)
    state.phase = STEPS


def picks_left(state: State) -> i64:
    return PICKS_A_ROUND * state.players - state.picks


def end_turn(state: State) -> None:
    state.feet = 0
    if picks_left(state) > 0:
        state.turn = state.next_seat(state.turn)
        state.phase = PICK
        return
    state.clear_panels()
    state.action_dice = 0
    state.move_dice = 0
    state.clear_displays()
    _discard_or_roll(state)


def discard(state: State, card: Card) -> None:
    state.add_to_hand(state.turn, -card.one)
    state.discard += card.one
    _discard_or_roll(state)


def next_to_discard(state: State) -> i64:
    seat = state.first
    for _ in range(state.players):
        if state.hand_size(seat) > state.edition.hand_limit:
            return seat
        seat = state.next_seat(seat)
    return NOBODY


def _discard_or_roll(state: State) -> None:
    seat = next_to_discard(state)
    if seat != NOBODY:
        state.turn = seat
        state.phase = DISCARD
        return
    state.round += 1
    state.first = state.next_seat(state.first)
    state.turn = state.first
    state.phase = ROLL
