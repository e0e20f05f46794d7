"""A bot's randomness. It is drawn from the seed and the view alone, so a bot has nothing to remember."""

from typing import Final

from mypy_extensions import i64

from spacemaze.rules.state import STEPS, State

_HALF: Final = (1 << 31) - 1


def stirred(luck: i64, number: i64) -> i64:
    """31 random bits that depend on both arguments. No product leaves 63 bits, so compiled code agrees."""
    while True:
        luck = ((luck ^ (number & _HALF)) * 0x5BD1E995 + 0x3C6EF372) & _HALF
        luck = ((luck ^ (luck >> 15)) * 0x2C1B3C6D) & _HALF
        luck ^= luck >> 14
        number >>= 31
        if number <= 0:
            return luck


def turn_luck(known: State, seed: i64) -> i64:
    """The same from the pick to the end of one turn."""
    luck = stirred(stirred(stirred(0, seed), known.round), known.turn)
    return stirred(luck, known.dice_taken(known.turn) - (1 if known.phase == STEPS else 0))


def action_luck(known: State, seed: i64) -> i64:
    """Differs from one action to the next."""
    luck = stirred(turn_luck(known, seed), known.places)
    luck = stirred(stirred(luck, known.action_dice), known.move_dice)
    luck = stirred(stirred(luck, known.feet), known.maze.north)
    return stirred(luck, known.hand_size(known.turn))
