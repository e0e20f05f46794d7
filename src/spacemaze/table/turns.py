"""Where chance acts and where a turn ends, as the engine's phases show it."""

import random

from spacemaze.rules.position import Position

SECURE = random.SystemRandom()


def awaits_chance(position: Position) -> bool:
    return position.phase in ("roll", "draw")


def settle_chance(position: Position) -> list[str]:
    """Makes the roll or draw that is due, if any, and returns it."""
    made = []
    while awaits_chance(position):
        action = position.chance(SECURE)
        position.apply(action)
        made.append(str(action))
    return made


def turn_goes_on(phase_before: str, seat: int, after: Position) -> bool:
    """Whether a seat is still in the same turn after acting. All of a seat's discards count as one turn."""
    if phase_before == "discard":
        return after.phase == "discard" and after.turn == seat
    return after.phase in ("steps", "draw")
