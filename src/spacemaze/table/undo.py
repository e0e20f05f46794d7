"""Taking back steps and turns. A table forgets its clicks at each roll and draw, so no undo can cross one."""

from typing import Literal, NamedTuple

from spacemaze.table import checks
from spacemaze.table.events import Asked, Declined, Event, Undone
from spacemaze.table.keys import Credential
from spacemaze.table.refusals import Conflict, Forbidden
from spacemaze.table.state import Table


class Undo(NamedTuple):
    scope: Literal["step", "turn", "ask"]
    keep: int


def available(table: Table, seat: int) -> Undo | None:
    """What the seat's undo would do now."""
    on_turn = table.position.turn == seat
    if not table.clicks or not table.seats[seat].played_by_person or (on_turn and table.overtime):
        return None
    if on_turn and table.mid_turn:
        return Undo("step", table.clicks[-1].played)
    if table.takeback is None:
        for click in reversed(table.clicks):
            if click.seat == seat and not click.mid_turn:
                return Undo("ask" if _other_people(table, seat) else "turn", click.played)
    return None


def turns_asked_back(table: Table) -> int:
    """How many turns, whole or begun, the open request would undo."""
    assert table.takeback is not None
    return sum(click.played >= table.takeback.keep and not click.mid_turn for click in table.clicks)


def undo(table: Table, key: Credential | None, version: int) -> list[Event]:
    seat = checks.seated(table, key, version)
    checks.playing(table)
    found = available(table, seat)
    if found is None:
        raise Forbidden("nothing_to_undo", "There is nothing to undo. Nothing is undone across a roll or a drawn card.")
    if found.scope == "ask":
        return [Asked(seat=seat, keep=found.keep, waiting=_other_people(table, seat))]
    return [Undone(seat=seat, keep=found.keep, whole_turn=found.scope == "turn")]


def answer(table: Table, key: Credential | None, agree: bool) -> list[Event]:
    seat = checks.seated(table, key)
    asked = table.takeback
    if asked is None:
        raise Conflict("no_takeback", "Nobody is asking to take a turn back now.")
    if not table.seats[seat].played_by_person:
        raise Forbidden("bot_is_playing", "A bot is playing for you.")
    if not agree:
        return [Declined(seat=seat)]
    if seat not in asked.waiting:
        return []
    if waiting := tuple(other for other in asked.waiting if other != seat):
        return [Asked(seat=asked.seat, keep=asked.keep, waiting=waiting)]
    return [Undone(seat=asked.seat, keep=asked.keep, whole_turn=True)]


def _other_people(table: Table, seat: int) -> tuple[int, ...]:
    return tuple(number for number, other in enumerate(table.seats) if number != seat and other.played_by_person)
