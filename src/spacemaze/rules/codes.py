"""An action as one integer, so that listing and searching make no objects."""

from typing import Final

from mypy_extensions import i64

from spacemaze.rules.state import DISCARD, DRAW, PICK, ROLL, STEPS

MOVE: Final = 0
SKIP: Final = 1
PLAY: Final = 2
STEP: Final = 3
END: Final = 4
DRAW_CARD: Final = 5
DISCARD_CARD: Final = 6
ROLL_DICE: Final = 7

_PHASE_OF_KIND: Final = (PICK, PICK, PICK, STEPS, STEPS, DRAW, DISCARD, ROLL)


def die_code(kind: i64, die: i64) -> i64:
    """`MOVE` or `SKIP`."""
    return kind | (die << 3)


def card_code(kind: i64, card: i64) -> i64:
    """`DRAW_CARD` or `DISCARD_CARD`."""
    return kind | (card << 8)


def play_code(card: i64, die: i64, which: i64, where: i64) -> i64:
    return PLAY | (die << 3) | (card << 8) | (which << 14) | (where << 19)


def step_code(colour: i64, step: i64) -> i64:
    return STEP | (colour << 14) | (step << 19)


def roll_code(move_dice: i64) -> i64:
    """The action dice do not fit as well, and travel beside the code."""
    return ROLL_DICE | (move_dice << 3)


def kind_of(code: i64) -> i64:
    return code & 7


def phase_of(code: i64) -> i64:
    return _PHASE_OF_KIND[code & 7]


def die_of(code: i64) -> i64:
    return (code >> 3) & 31


def card_of(code: i64) -> i64:
    return (code >> 8) & 63


def which_of(code: i64) -> i64:
    """Of a step, the alien's colour."""
    return (code >> 14) & 31


def where_of(code: i64) -> i64:
    """Of a step, the step."""
    return (code >> 19) & 31


def move_dice_of(code: i64) -> i64:
    return code >> 3
