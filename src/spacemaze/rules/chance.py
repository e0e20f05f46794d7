"""Rolls, draws and deals, from a generator that the caller brings."""

from random import Random

from mypy_extensions import i64

from spacemaze.rules.dice import one_die
from spacemaze.rules.edition import Card, Edition, pile_size
from spacemaze.rules.state import State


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
