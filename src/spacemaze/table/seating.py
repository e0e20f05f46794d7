"""Who sits where: the lobby, lost keys, absent players and resigning."""

from collections.abc import Collection
from dataclasses import dataclass

from spacemaze.table import checks
from spacemaze.table.events import Claimed, Ended, Event, Result, Seat, Seated, Started
from spacemaze.table.keys import Credential, Digest, PlayerId
from spacemaze.table.names import name_for, unlike
from spacemaze.table.refusals import Conflict, Forbidden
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
    looking: frozenset[int] = frozenset()  # the seats that have the table in sight

    def __or__(self, other: "Presence") -> "Presence":
        seats, watchers = self.seats | other.seats, self.watchers + other.watchers
        return Presence(seats, self.host or other.host, watchers, self.looking | other.looking)


def sit(table: Table, player: PlayerId, name: str, longest_name: int) -> list[Event]:
    """Nothing happens if the player already sits here."""
    if table.seat_of(player) is not None:
        return []
    for number, seat in enumerate(table.seats):
        if seat.is_open:
            name = unlike(name_for(number, name), [other.name for other in table.seats], longest_name)
            return _filled(table, Seated(seat=number, occupant=Seat(name=name, player=player)))
    raise Conflict("table_full", "Every seat is taken. You can watch the game.")


def _filled(table: Table, seated: Seated) -> list[Event]:
    full = all(number == seated.seat or not seat.is_open for number, seat in enumerate(table.seats))
    return [seated, started(table)] if full and table.options.start == "when_full" else [seated]


def claim(table: Table, player: PlayerId, keys: Collection[Digest]) -> list[Event]:
    """Whatever these keys open, and no player has yet, joins this player. A player holds one seat at most."""
    seats = [number for number, seat in enumerate(table.seats) if seat.key in keys and seat.player is None]
    events: list[Event] = [Claimed(seat=number, player=player) for number in seats[:1] if table.seat_of(player) is None]
    if table.host_key in keys and table.maker is None:
        events.append(Claimed(seat=None, player=player))
    return events


def leave(table: Table, player: PlayerId, as_host: bool) -> list[Event]:
    """The player's seat is theirs no more, nor with `as_host` are the host's powers."""
    if table.options.listed and table.status == "playing":
        raise Forbidden("listed_and_playing", "This game is the club's. To leave it, resign.")
    as_host = as_host and table.maker == player
    if table.options.listed and table.status == "waiting" and as_host:
        raise Forbidden("listed_and_waiting", "This table is on the club's list. To leave it, delete it.")
    number = table.seat_of(player)
    events: list[Event] = []
    if number is not None:
        events += free(table, player, number) if table.status == "waiting" else [Claimed(seat=number, player=None)]
    return [*events, Claimed(seat=None, player=None)] if as_host else events


def start(table: Table, key: Credential | None) -> list[Event]:
    checks.host(table, key)
    checks.waiting(table)
    if any(seat.is_open for seat in table.seats):
        raise Conflict("seat_still_open", "A seat is still open. Wait for a guest, or give it to a bot.")
    return [started(table)]


def started(table: Table) -> Started:
    return Started(actions=tuple(settle_chance(table.position.copy())))


def free(table: Table, key: Credential | None, number: int) -> list[Event]:
    seat = checks.seat_at(table, number)
    if checks.key_holder(table, key) != number:
        checks.host(table, key)
    checks.waiting(table)
    return [] if seat.is_open else [Seated(seat=number, occupant=Seat())]


def give_to_bot(
    table: Table, key: Credential | None, number: int, bot: str, present: Presence, idle: int | None
) -> list[Event]:
    """`idle` is the seat, if any, that has kept everyone waiting so long that it counts as gone, connected or not."""
    seat = checks.seat_at(table, number)
    asker = checks.at_the_table(table, key)
    if table.status == "waiting":
        checks.host(table, key)
        if seat.name is not None:
            raise Conflict("seat_taken", "Someone sits there. Free the seat first.")
        return _filled(table, Seated(seat=number, occupant=Seat(bot=checks.known_bot(bot))))
    checks.playing(table)
    if not seat.played_by_person:
        raise Conflict("already_a_bot", "A bot already plays that seat.")
    if asker != number:
        _check_may_replace(table, None if table.is_host(key) else asker, number, present, idle)
    # At the club's tables, nobody gets a stronger bot to win a rating for them.
    return [_changed(table, number, "away", bot=STAND_IN if table.options.listed else checks.known_bot(bot))]


def come_back(table: Table, key: Credential | None, number: int) -> list[Event]:
    seat = checks.seat_at(table, number)
    if checks.seated(table, key) != number:
        raise Forbidden("not_your_seat", "That is not your seat.")
    checks.playing(table)
    _check_not_resigned(seat)
    return [] if seat.bot is None else [_changed(table, number, "returned", bot=None)]


def replace_key(table: Table, key: Credential | None, number: int, new_key: Digest) -> list[Event]:
    seat = checks.seat_at(table, number)
    checks.host(table, key)
    checks.host_may_interfere(table)
    if seat.name is None:
        raise Conflict("nobody_there", "Only a person's seat has a key.")
    return [_changed(table, number, "new_key", key=new_key, player=None)]


def resign(table: Table, key: Credential | None) -> list[Event]:
    number = checks.seated(table, key)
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
