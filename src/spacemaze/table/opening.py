"""New tables, and rematches."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from spacemaze.missions.mission import Mission
from spacemaze.missions.terms import SEAT, Terms
from spacemaze.rules.errors import InvalidPosition
from spacemaze.rules.position import Position
from spacemaze.table import checks, seating
from spacemaze.table.events import Change, Event, Moment, Opened, Options, Origin, Rematched, Seat
from spacemaze.table.keys import Credential, PlayerId, digest, new_key, new_table_id
from spacemaze.table.names import name_for
from spacemaze.table.rating import could_be_rated
from spacemaze.table.refusals import Conflict, Invalid
from spacemaze.table.state import Table
from spacemaze.table.turns import SECURE
from spacemaze.table.writes import Write


@dataclass(frozen=True)
class NewTable:
    """The keys are here in the clear for the first and last time."""

    write: Write
    host_key: str
    keys: list[str | None]


@dataclass(frozen=True)
class Maker:
    """Who makes a table, and when."""

    at: Moment
    player: PlayerId | None = None


def set_up(
    players: int, edition: str | dict[str, Any], docks: Sequence[str] | None, head_start: Sequence[int] | None = None
) -> Position:
    try:
        return Position.new(players, edition=edition, rng=SECURE, docks=docks, head_start=head_start)
    except InvalidPosition as error:
        if error.params.get("key") != "players":
            raise
        # What the engine calls players, a request calls seats.
        raise Invalid(error.code, str(error).replace("players:", "seats: their number", 1), key="seats") from error


def open_table(
    position: Position,
    wanted: Sequence[Seat],
    options: Options,
    maker: Maker,
    origin: Origin = "played",
    history: Sequence[Event] = (),
    table_id: str | None = None,
    mission: Terms | None = None,
) -> NewTable:
    """With no seat left open, and no `history`, the game begins."""
    if not set(options.hints) <= set(range(len(wanted))):
        raise Invalid("bad_hints", "hints: this table has no such seat.")
    host_key = new_key()
    seats: list[Seat] = []
    keys: list[str | None] = []
    for number, seat in enumerate(wanted):
        if seat.bot is not None:
            checks.known_bot(seat.bot)
        key = None
        if seat.name is not None:
            # A player's seat has no key of its own, which would outlive the replacing of the player's.
            key = None if seat.player else new_key()
            seat = seat.model_copy(update={"name": name_for(number, seat.name), "key": key and digest(key)})
        keys.append(key)
        seats.append(seat)
    opened = Opened(
        position=position.to_dict(whole_edition=True),
        seats=tuple(seats),
        options=options,
        host_key=digest(host_key),
        origin=origin,
        maker=maker.player,
        mission=mission,
    )
    return NewTable(_begin(table_id or new_table_id(), opened, maker.at, history), host_key, keys)


def open_mission(mission: Mission, person: Seat, maker: Maker, table_id: str) -> NewTable:
    wanted = [Seat(bot=team.rival) if team.rival else person for team in mission.teams]
    position = mission.opening().sample(SECURE)
    return open_table(position, wanted, Options(hints=(SEAT,)), maker, table_id=table_id, mission=mission.terms)


def usual_hints(wanted: Sequence[Seat]) -> tuple[int, ...]:
    """Hints are for someone who plays only bots, unless the table says otherwise."""
    others = tuple(number for number, seat in enumerate(wanted) if seat.bot is None)
    return others if len(others) == 1 else ()


def rematch(table: Table, seen: Table, key: Credential | None, next_id: str) -> list[Event]:
    """The next table was laid for this one as it was `seen`. Nothing happens if someone else has since been first."""
    if table.rematch != seen.rematch:
        return []
    checks.at_the_table(table, key)
    # A key that was replaced meanwhile must not hold there.
    if table.seats != seen.seats:
        raise Conflict("seats_changed", "The seats have just changed. Ask for the rematch again.")
    return [Rematched(table=next_id)]


def next_table(table: Table, next_id: str, same_maze: bool, at: Moment) -> Write:
    """The same people, keys and head starts, with new hands. Whoever was second now goes first."""
    before = table.opening.to_dict(whole_edition=True)
    docks = [player["dock"] for player in before["players"]]
    head_start = [*table.head_start[1:], table.head_start[0]]
    position = set_up(len(table.seats), before["edition"], docks, head_start).to_dict(whole_edition=True)
    if same_maze:
        position["tiles"] = before["tiles"]
    seats = [
        seat if seat.name is None else seat.model_copy(update={"bot": None, "resigned": False})
        for seat in (*table.seats[1:], table.seats[0])
    ]
    hints = tuple(sorted((seat - 1) % len(seats) for seat in table.options.hints))
    timed, screens = table.options.turn_seconds, {seat.player or seat.key for seat in seats if seat.name}
    opened = Opened(
        position=position,
        seats=tuple(seats),
        options=table.options.model_copy(
            update={"hints": hints, "listed": False, "rated_rematch": could_be_rated(table)}
        ),
        host_key=table.host_key,
        maker=table.maker,
        awaited=tuple(number for number, seat in enumerate(seats) if seat.name and (timed or len(screens) > 1)),
    )
    return _begin(next_id, opened, at)


def _begin(table_id: str, opened: Opened, at: Moment, history: Sequence[Event] = ()) -> Write:
    log = [Change(version=1, at=at, event=opened)]
    table = Table.from_log(table_id, log)
    if not history and not any(seat.is_open for seat in table.seats):
        history = [seating.started(table)]
    for event in history:
        log.append(table.next_change(event, at))
        table = table.after(log[-1])
    return Write(table, log)
