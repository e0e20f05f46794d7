"""Dice. A die is a number: 0 to 17 are the action dice `g1` to `p6`, and the edition's move dice follow."""

from typing import Final

from mypy_extensions import i64

from spacemaze.rules.maze import COLOURS

FIRST_MOVE_DIE: Final = 18
ACTION_DICE: Final = (1 << 18) - 1
ACTION_DIE_NAMES: Final = tuple(colour + value for colour in COLOURS for value in "123456")
ACTION_DICE_A_ROUND: Final = 2
PICKS_A_ROUND: Final = 3
MOST_FEET: Final = 8  # that one die or card gives

_EACH_COLOUR: Final = 1 | (1 << 6) | (1 << 12)


def die_colour(die: i64) -> i64:
    return die // 6


def die_value(die: i64) -> i64:
    return die % 6 + 1


def dice_of_colour(colour: i64) -> i64:
    six: i64 = 0b111111
    return six << (6 * colour)


def dice_worth(cost: i64) -> i64:
    """The set of action dice that show `cost` or more."""
    six: i64 = 0b111111
    return ((six << (cost - 1)) & six) * _EACH_COLOUR


# A tray counts dice of one sort, action or move, in three bits for each face.


def one_die(face: i64) -> i64:
    one: i64 = 1
    return one << (3 * face)


def dice_showing(tray: i64, face: i64) -> i64:
    return (tray >> (3 * face)) & 7


def faces_shown(tray: i64) -> i64:
    """The set of faces that at least one die of the tray shows."""
    faces: i64 = 0
    face: i64 = 1
    while tray:
        if tray & 7:
            faces |= face
        tray >>= 3
        face <<= 1
    return faces


# Feet are counted in four bits for each colour.


def one_foot(colour: i64) -> i64:
    one: i64 = 1
    return one << (4 * colour)


def feet_of(feet: i64, colour: i64) -> i64:
    return (feet >> (4 * colour)) & 15


def read_feet(letters: str) -> i64:
    feet: i64 = 0
    for letter in letters:
        feet += one_foot(COLOURS.index(letter))
    return feet


def spell_feet(feet: i64) -> str:
    return "g" * int(feet_of(feet, 0)) + "o" * int(feet_of(feet, 1)) + "p" * int(feet_of(feet, 2))
