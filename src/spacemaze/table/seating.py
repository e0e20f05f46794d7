"""Who sits where: the lobby, lost keys, absent players and resigning."""

from dataclasses import dataclass

from spacemaze.table import checks
from spacemaze.table.events import Ended, Event, Result, Seat, Seated, Started
from spacemaze.table.keys import Digest
from spacemaze.table.refusals import Conflict, Forbidden, Invalid
from spacemaze.table.state import Table
from spacemaze.table.turns import settle_chance

# The bot that plays for someone who resigned or ran out of time: sound, but not worth waiting for.
STAND_IN = "medium"


@dataclass(frozen=True, slots=True)
class Presence:
    """Who is connected to a table."""

    seats: frozenset[int] = frozenset()
    host: bool = False
    watchers: int = 0

    def __or__(self, other: "Presence") -> "Presence":
        return Presence(self.seats | other.seats, self.host or other.host, self.watchers + other.watchers)


def name_for(seat: int, typed: str) -> str:
    return typed.strip() or f"Player {seat + 1}"


def checked_name(typed: str, limit: int) -> str:
    if len(typed.strip()) > limit:
        raise Invalid("name_too_long", f"A name may have at most {limit} characters.", limit=limit)
    return typed.strip()


def sit(table: Table, name: str, key: Digest) -> list[Event]:
    for number, seat in enumerate(table.seats):
        if seat.is_open:
            return [Seated(seat=number, occupant=Seat(name=name_for(number, name), key=key))]
    raise Conflict("table_full", "Every seat is taken. You can watch the game.")


def start(table: Table, key: Digest | None) -> list[Event]:
    checks.host(table, key)
    checks.waiting(table)
    if any(seat.is_open for seat in table.seats):
        raise Conflict("seat_still_open", "A seat is still open. Wait for a guest, or give it to a bot.")
    return [started(table)]


def started(table: Table) -> Started:
    return Started(actions=tuple(settle_chance(table.position.copy())))


def free(table: Table, key: Digest | None, number: int) -> list[Event]:
    seat = checks.seat_at(table, number)
    if checks.key_holder(table, key) != number:
        checks.host(table, key)
    checks.waiting(table)
    return [] if seat.is_open else [Seated(seat=number, occupant=Seat())]


def give_to_bot(
    table: Table, key: Digest | None, number: int, bot: str, present: Presence, idle: int | None
) -> list[Event]:
    """`idle` is the seat, if any, that has kept everyone waiting so long that it counts as gone, connected or not."""
    seat = checks.seat_at(table, number)
    asker = checks.key_holder(table, key)
    if table.status == "waiting":
        checks.host(table, key)
        if seat.name is not None:
            raise Conflict("seat_taken", "Someone sits there. Free the seat first.")
        return [Seated(seat=number, occupant=Seat(bot=checks.known_bot(bot)))]
    checks.playing(table)
    if not seat.played_by_person:
        raise Conflict("already_a_bot", "A bot already plays that seat.")
    if asker != number:
        _check_may_replace(table, asker, number, present, idle)
    return [_changed(table, number, "away", bot=checks.known_bot(bot))]


def come_back(table: Table, key: Digest | None, number: int) -> list[Event]:
    seat = checks.seat_at(table, number)
    if checks.player(table, key) != number:
        raise Forbidden("not_your_seat", "That is not your seat.")
    checks.playing(table)
    _check_not_resigned(seat)
    return [] if seat.bot is None else [_changed(table, number, "returned", bot=None)]


def replace_key(table: Table, key: Digest | None, number: int, new_key: Digest) -> list[Event]:
    seat = checks.seat_at(table, number)
    checks.host(table, key)
    if seat.name is None:
        raise Conflict("nobody_there", "Only a person's seat has a key.")
    return [_changed(table, number, "new_key", key=new_key)]


def resign(table: Table, key: Digest | None) -> list[Event]:
    number = checks.player(table, key)
    checks.playing(table)
    _check_not_resigned(table.seats[number])
    if len(table.seats) > 2:
        return [_changed(table, number, "resigned", resigned=True, bot=table.seats[number].bot or STAND_IN)]
    result = Result(winner=1 - number, reason="resigned")
    return [_changed(table, number, "resigned", resigned=True), Ended(result=result)]


def _check_may_replace(table: Table, asker: int | None, number: int, present: Presence, idle: int | None) -> None:
    if asker is not None:
        _check_not_resigned(table.seats[asker])
    if table.options.turn_seconds is not None:
        raise Forbidden("clock_decides", "This table has a time limit. A bot plays each turn that runs out.")
    if number == idle:
        return
    if number in present.seats:
        raise Forbidden("player_is_here", "That player is still connected.")
    if asker is not None and present.host:
        raise Forbidden("host_is_here", "While the host is here, only the host may give a seat to a bot.")


def _check_not_resigned(seat: Seat) -> None:
    if seat.resigned:
        raise Forbidden("resigned", "You have resigned from this game.")


def _changed(table: Table, number: int, why: str, **changes: object) -> Seated:
    occupant = table.seats[number].model_copy(update=changes)
    return Seated.model_validate({"seat": number, "occupant": occupant, "why": why})
