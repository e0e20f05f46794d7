"""Checking an action, carrying it out, and leaving one to chance."""

from random import Random

from mypy_extensions import i64

from spacemaze.rules import turns
from spacemaze.rules.cells import holds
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
from spacemaze.rules.dice import die_colour, one_die
from spacemaze.rules.edition import Card, Edition, pile_size
from spacemaze.rules.effects import effect_of
from spacemaze.rules.state import PICK, State
from spacemaze.rules.steps import open_steps, take_step


def is_legal(state: State, code: i64) -> bool:
    """For any action but a roll."""
    if phase_of(code) != state.phase:
        return False
    kind = kind_of(code)
    if kind == STEP:
        return holds(open_steps(state, which_of(code)), where_of(code))
    if kind == END:
        return True
    if kind == DRAW_CARD:
        return state.edition.cards[card_of(code)].is_in(state.deck)
    if kind == DISCARD_CARD:
        return state.edition.cards[card_of(code)].is_in(state.hands[state.turn])
    die = die_of(code)
    dice = turns.open_dice(state, state.turn)
    if kind != PLAY:
        return holds(dice, die)
    card = state.edition.cards[card_of(code)]
    return holds(paying_dice(state, card, dice), die) and holds(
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
        card = state.edition.cards[card_of(code)]
        turns.take_action_die(state, die_of(code), card)
        effect_of(card).play(state, card, die_colour(die_of(code)), which_of(code), where_of(code))
        if state.phase == PICK:
            turns.end_turn(state)
    elif kind == DRAW_CARD:
        turns.draw(state, state.edition.cards[card_of(code)])
    else:
        turns.discard(state, state.edition.cards[card_of(code)])


def random_roll(state: State, rng: Random) -> tuple[i64, i64]:
    """The trays of action dice and of move dice. One number decides them all, as each call of `rng` is slow."""
    faces = state.edition.move_die
    sides: i64 = len(faces)
    outcomes: i64 = 1
    for _ in range(state.players):
        outcomes *= 6 * 6 * 6 * sides
    outcome: i64 = rng.randrange(outcomes)
    action_dice: i64 = 0
    move_dice: i64 = 0
    for _ in range(state.players):
        for colour in range(3):
            action_dice += one_die(6 * colour + outcome % 6)
            outcome //= 6
        move_dice += one_die(faces[outcome % sides])
        outcome //= sides
    return action_dice, move_dice


def random_card(edition: Edition, pile: int, rng: Random) -> Card:
    return edition.nth_card(pile, rng.randrange(pile_size(pile)))


def deal(edition: Edition, pile: int, cards: i64, rng: Random) -> int:
    """A hand taken at random from a pile."""
    hand = 0
    for _ in range(cards):
        hand += random_card(edition, pile - hand, rng).one
    return hand
