"""A bot's randomness. It is drawn from the seed and the view alone, so a bot has nothing to remember."""

from typing import Final

from mypy_extensions import i64

from spacemaze.rules.state import STEPS, State

_HALF: Final = (1 << 31) - 1


def mix(mixed: i64, number: i64) -> i64:
    """31 random bits that depend on both arguments. No product leaves 63 bits, so compiled code agrees."""
    while True:
        mixed = ((mixed ^ (number & _HALF)) * 0x5BD1E995 + 0x3C6EF372) & _HALF
        mixed = ((mixed ^ (mixed >> 15)) * 0x2C1B3C6D) & _HALF
        mixed ^= mixed >> 14
        number >>= 31
        if number <= 0:
            return mixed


def turn_seed(known: State, seed: i64) -> i64:
    """The same from the pick to the end of one turn."""
    mixed = mix(mix(mix(0, seed), known.round), known.turn)
    return mix(mixed, known.dice_taken(known.turn) - (1 if known.phase == STEPS else 0))


def action_seed(known: State, seed: i64) -> i64:
    """Differs from one action to the next."""
    mixed = mix(turn_seed(known, seed), known.places)
    mixed = mix(mix(mixed, known.action_dice), known.move_dice)
    mixed = mix(mix(mixed, known.feet), known.maze.north)
    return mix(mixed, known.hand_size(known.turn))
