"""New tables, and rematches."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from spacemaze.rules.errors import InvalidPosition
from spacemaze.rules.position import Position
from spacemaze.table import checks, seating
from spacemaze.table.events import Change, Event, Moment, Opened, Options, Origin, Owner, Rematched, Seat
from spacemaze.table.keys import Digest, Keyring, digest, new_key, new_table_id
from spacemaze.table.refusals import Conflict, Invalid
from spacemaze.table.state import Table
from spacemaze.table.turns import SECURE


@dataclass(frozen=True)
class NewTable:
    """The keys are here in the clear for the first and last time."""

    table: Table
    log: list[Change]
    host_key: str
    keys: list[str | None]


def set_up(players: int, edition: str | dict[str, Any], docks: Sequence[str] | None) -> Position:
    try:
        return Position.new(players, edition=edition, rng=SECURE, docks=docks)
    except InvalidPosition as error:
        if error.params.get("key") != "players":
            raise
        # What the engine calls players, a request calls seats.
        raise Invalid(error.code, str(error).replace("players:", "seats: their number", 1), key="seats") from error


def open_table(
    position: Position,
    wanted: Sequence[Seat],
    options: Options,
    at: Moment,
    keyring: Keyring | None = None,
    origin: Origin = "played",
    history: Sequence[Event] = (),
) -> NewTable:
    """Each seat that is `wanted` with a name gets a key. With no seat left open, and no `history`, the game begins."""
    if not set(options.hints) <= set(range(len(wanted))):
        raise Invalid("bad_hints", "hints: this table has no such seat.")
    table_id = new_table_id()
    host_key = keyring.host_key(table_id) if keyring else new_key()
    seats: list[Seat] = []
    keys: list[str | None] = []
    for number, seat in enumerate(wanted):
        if seat.bot is not None:
            checks.known_bot(seat.bot)
        key = None
        if seat.name is not None:
            key = keyring.seat_key(table_id, number) if keyring else new_key()
            seat = seat.model_copy(update={"name": seating.name_for(number, seat.name), "key": digest(key)})
        keys.append(key)
        seats.append(seat)
    opened = Opened(
        position=position.to_dict(whole_edition=True),
        seats=tuple(seats),
        options=options,
        host_key=digest(host_key),
        owner=Owner(keyring=keyring.owner, first_table=table_id) if keyring else None,
        origin=origin,
    )
    return NewTable(*_begin(table_id, opened, at, history), host_key, keys)


def usual_hints(wanted: Sequence[Seat]) -> tuple[int, ...]:
    """Hints are for someone who plays only bots, unless the table says otherwise."""
    others = tuple(number for number, seat in enumerate(wanted) if seat.bot is None)
    return others if len(others) == 1 else ()


def rematch(table: Table, key: Digest | None, next_id: str) -> list[Event]:
    """Nothing happens if someone else was first to ask."""
    checks.key_holder(table, key)
    checks.over(table)
    return [] if table.rematch else [Rematched(table=next_id)]


def confirm_rematch(table: Table, seen: Table, key: Digest | None, next_id: str) -> list[Event]:
    """The next table was laid for the seats as they were `seen`. A key replaced since must not hold there."""
    events = rematch(table, key, next_id)
    if events and table.seats != seen.seats:
        raise Conflict("seats_changed", "The seats have just changed. Ask for the rematch again.")
    return events


def next_table(table: Table, next_id: str, same_maze: bool, at: Moment) -> tuple[Table, list[Change]]:
    """The same people and keys, with new hands. Whoever was second now goes first."""
    before = table.opening.to_dict(whole_edition=True)
    docks = [player["dock"] for player in before["players"]]
    position = set_up(len(table.seats), before["edition"], docks).to_dict(whole_edition=True)
    if same_maze:
        position["tiles"] = before["tiles"]
    seats = [seat if seat.name is None else Seat(name=seat.name, key=seat.key) for seat in table.seats]
    hints = tuple(sorted((seat - 1) % len(seats) for seat in table.options.hints))
    opened = Opened(
        position=position,
        seats=(*seats[1:], seats[0]),
        options=table.options.model_copy(update={"hints": hints}),
        host_key=table.host_key,
        owner=table.owner,
    )
    return _begin(next_id, opened, at)


def _begin(table_id: str, opened: Opened, at: Moment, history: Sequence[Event] = ()) -> tuple[Table, list[Change]]:
    log = [Change(version=1, at=at, event=opened)]
    table = Table.from_log(table_id, log)
    if not history and not any(seat.is_open for seat in table.seats):
        history = [seating.started(table)]
    for event in history:
        log.append(table.next_change(event, at))
        table = table.after(log[-1])
    return table, log
