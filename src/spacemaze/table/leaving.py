"""Resigning, leaving and running out of time. Nobody gains by them, and nobody is kept waiting by them for long."""

from typing import Literal

from spacemaze.table import checks
from spacemaze.table.events import Ended, Event, Result, Seat, Seated, TimedOut
from spacemaze.table.keys import Credential
from spacemaze.table.rating import could_be_rated
from spacemaze.table.state import Table

# The bot that plays for someone who resigned or ran out of time: sound, but not worth waiting for.
STAND_IN = "medium"
# After so many of a seat's turns in a row have run out, its person counts as gone.
MOST_MISSED = 3


def resign(table: Table, key: Credential | None) -> list[Event]:
    number = checks.seated(table, key)
    checks.playing(table)
    checks.not_resigned(table.seats[number])
    return resignation(table, number)


def if_one_resigns(table: Table) -> Literal["stopped", "lost", "goes_on"]:
    """What then becomes of a running game."""
    if table.mission:
        return "stopped"
    if not could_be_rated(table):
        return "lost" if len(table.seats) == 2 else "goes_on"
    if len(table.own_turn) < len(table.seats):
        return "stopped"
    return "lost" if len(table.seats) - len(table.resigned) <= 2 else "goes_on"


def resignation(table: Table, number: int) -> list[Event]:
    outcome = if_one_resigns(table)
    if outcome == "goes_on":
        return [seat_changed(table, number, "resigned", resigned=True, bot=table.seats[number].bot or STAND_IN)]
    last = next((other for other, seat in enumerate(table.seats) if other != number and not seat.resigned), None)
    won = outcome == "lost" and last is not None
    result = Result(winner=last, reason="resigned") if won else Result(winner=None, reason="stopped")
    return [seat_changed(table, number, "resigned", resigned=True), Ended(result=result)]


def leave(table: Table, key: Credential | None) -> list[Event]:
    """Resigns each seat that is played with this key, or before the start frees it."""
    if table.status == "waiting":
        return [Seated(seat=number, occupant=Seat()) for number in table.seats_of(key)]
    events: list[Event] = []
    # The player's own seat goes first, so that leaving a guest behind is no win.
    for number in sorted(table.seats_of(key), key=lambda number: table.seats[number].guest):
        if table.status == "playing" and not table.seats[number].resigned:
            for event in resignation(table, number):
                events.append(event)
                table = table.after(table.next_change(event, table.changed))
    return events


def call_time(table: Table, clock: float) -> list[Event]:
    deadline, number = table.deadline, table.position.turn
    if deadline is None or clock < deadline:
        return []
    timed_out = TimedOut(seat=number)
    if table.missed.count(number) + 1 < MOST_MISSED:
        return [timed_out]
    if could_be_rated(table):
        return [timed_out, *resignation(table, number)]
    return [timed_out, seat_changed(table, number, "away", bot=STAND_IN)]


def seat_changed(table: Table, number: int, why: str, **changes: object) -> Seated:
    occupant = table.seats[number].model_copy(update=changes)
    return Seated.model_validate({"seat": number, "occupant": occupant, "why": why})
