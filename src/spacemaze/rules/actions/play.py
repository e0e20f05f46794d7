"""Checking an action, and carrying it out."""

from mypy_extensions import i64

from spacemaze.rules import turns
from spacemaze.rules.bits import has_bit
from spacemaze.rules.cards.effects import effect_of
from spacemaze.rules.codes import (
    DISCARD_CARD,
    DRAW_CARD,
    END,
    MOVE,
    PLAY,
    SKIP,
    STEP,
    card_of,
    die_of,
    kind_of,
    phase_of,
    where_of,
    which_of,
)
from spacemaze.rules.dice import die_colour
from spacemaze.rules.edition import Card
from spacemaze.rules.state import PICK, State
from spacemaze.rules.steps import open_steps, take_step


def is_legal(state: State, code: i64) -> bool:
    """For any action but a roll."""
    if phase_of(code) != state.phase:
        return False
    kind = kind_of(code)
    if kind == STEP:
        return has_bit(open_steps(state, which_of(code)), where_of(code))
    if kind == END:
        return True
    if kind == DRAW_CARD:
        return state.edition.cards[card_of(code)].is_in(state.deck)
    if kind == DISCARD_CARD:
        return state.edition.cards[card_of(code)].is_in(state.hands[state.turn])
    die = die_of(code)
    dice = turns.open_dice(state, state.turn)
    if kind != PLAY:
        return has_bit(dice, die)
    card = state.edition.cards[card_of(code)]
    return has_bit(paying_dice(state, card, dice), die) and has_bit(
        effect_of(card).targets(state, card, die_colour(die), which_of(code)), where_of(code)
    )


def paying_dice(state: State, card: Card, dice: i64) -> i64:
    """Those of `dice` with which the acting seat can play this card."""
    return dice & card.dice if card.is_in(state.hands[state.turn]) else 0


def perform(state: State, code: i64) -> None:
    """Carries out a legal action, other than a roll."""
    kind = kind_of(code)
    if kind == STEP:
        take_step(state, which_of(code), where_of(code))
    elif kind == END:
        turns.end_turn(state)
    elif kind == MOVE:
        turns.take_move_die(state, die_of(code))
    elif kind == SKIP:
        turns.take_action_die(state, die_of(code), None)
        turns.end_turn(state)
    elif kind == PLAY:
        turns.take_action_die(state, die_of(code), state.edition.cards[card_of(code)])
        carry_out_card(state, code)
        if state.phase == PICK:
            turns.end_turn(state)
    elif kind == DRAW_CARD:
        turns.draw(state, state.edition.cards[card_of(code)])
    else:
        turns.discard(state, state.edition.cards[card_of(code)])


def carry_out_card(state: State, code: i64) -> None:
    """What a card's play does, apart from paying for it and ending the turn."""
    card = state.edition.cards[card_of(code)]
    effect_of(card).play(state, card, die_colour(die_of(code)), which_of(code), where_of(code))
