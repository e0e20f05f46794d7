"""Making a table, in each of the four ways, and taking one off a player's list."""

from functools import partial
from typing import Annotated

from pydantic import Field

from spacemaze.page.analysis import varied
from spacemaze.page.bodies import Line, TableRequest, Token
from spacemaze.page.host import Host
from spacemaze.page.limits import Limits
from spacemaze.page.requests.registry import request
from spacemaze.page.rooms.room import Room
from spacemaze.page.shapes import Done, Made, Rematch
from spacemaze.table import checks, leaving, opening, replays
from spacemaze.table.events import Event, Options, Seat
from spacemaze.table.keys import new_table_id, player_of, table_id_from
from spacemaze.table.listing import Damaged, Listing, Removal
from spacemaze.table.names import checked_name
from spacemaze.table.refusals import Conflict, Invalid, Unavailable
from spacemaze.table.state import Table
from spacemaze.table.turns import SECURE


@request
async def make_table(host: Host, table: TableRequest, token: Token, nameless: Line = "") -> Made:
    """Named seats are guests at the player's screen. One `token` makes one table, however often it is sent."""
    player = await host.kept_player()
    wanted = [
        seat.model_copy(update={"player": player, "guest": True}) if seat.name is not None and not seat.player else seat
        for seat in await wanted_seats(host, table, nameless)
    ]
    return await added(host, await lay_table(host, table, wanted, table_id_from(f"{player} {token}")))


@request
async def open_record(host: Host, file: bytes) -> Made:
    """A finished table that has this saved game."""
    await host.kept_player()
    job = partial(replays.bring_in, file, host.limits.actions_per_table, host.limits.name_length, await maker_now(host))
    return await added(host, await host.long_work(job))


@request
async def play_from(host: Host, link: str, seat: int, bot: str, token: Token, nameless: Line = "") -> Made:
    """A new game from a position. The player has `seat`, `bot` takes the rest, and unknown cards are dealt."""
    table_id = table_id_from(f"{await host.kept_player()} {token}")
    position = await host.work(lambda: varied(link, ()).dealt(SECURE))
    person, maker = await own_seat(host, "", nameless), await maker_now(host)
    return await added(host, replays.play_from(position, seat, person, bot, maker, table_id))


@request
async def rematch(host: Host, room: Room, same_maze: bool = False) -> Rematch:
    """The next table is made once, unless it is deleted. The seats move round, and every key holds there too."""
    table = seen = await room.refresh()
    checks.at_the_table(seen, host.key)
    checks.over(seen)
    if seen.rematch is None or not await host.store.version(seen.rematch):
        sequel = opening.next_table(seen, new_table_id(), same_maze, await host.store.now())
        host.rooms.check_new_table(sequel.table, host.client)
        table = await room.change(lambda now: opening.rematch(now, seen, host.key, sequel.table.id), sequel=sequel)
        if table.rematch == sequel.table.id:
            host.rooms.admit(sequel.table, host.client)
    assert table.rematch is not None
    return {"version": table.version, "id": table.rematch}


@request
async def remove_game(host: Host, room: Room, removal: Removal) -> Done:
    """`removal` is what the player was told that it would do. If that is no longer so, it does nothing."""
    checks.at_the_table(await room.refresh(), host.key)

    def as_told(table: Table) -> Table:
        now = Listing.of(table).removal(player_of(host.key), table.is_host(host.key))
        if now not in (removal, "hides") or (now, removal) == ("hides", "deletes"):
            raise Conflict("table_changed", "The table has just changed. Look at it again before you remove it.")
        return table

    def leave(table: Table) -> list[Event]:
        return leaving.leave(as_told(table), host.key)

    player = None if removal == "deletes" else host.player
    if player or room.table.status == "playing":
        await host.change(room, leave)
    if player:
        await host.store.hide(player, room.table.id)
        host.rooms.homes.tell([player])
    else:
        await room.delete(as_told)
    return {}


@request
async def remove_damaged(host: Host, table: Annotated[Line, Field(max_length=20)]) -> Done:
    try:
        await host.rooms.room(table)
        damaged = isinstance(await host.store.listing(table), Damaged)
    except Unavailable:
        if not (damaged := table in host.rooms.damaged):
            raise
    if damaged:
        await host.store.remove_damaged(table, host.key)
        host.rooms.homes.tell(filter(None, [player_of(host.key)]))
    return {}


async def wanted_seats(host: Host, table: TableRequest, nameless: str = "") -> list[Seat]:
    if sum(seat.me for seat in table.seats) > 1 and host.player:
        raise Invalid("two_seats", "seats: a player holds at most one seat at a table.")
    return [
        await own_seat(host, seat.name or "", nameless) if seat.me else seat.wanted(host.limits.name_length)
        for seat in table.seats
    ]


async def lay_table(
    host: Host, table: TableRequest, wanted: list[Seat], table_id: str | None = None
) -> opening.NewTable:
    """It has yet to be stored."""
    if table.listed and host.player:
        _check_may_list(host, table)
    position = opening.set_up(len(table.seats), table.edition, table.docks, table.head_start)
    options = Options(
        hands=table.hands,
        turn_seconds=_checked_turn_seconds(table.turn_seconds, host.limits),
        hints=opening.usual_hints(wanted) if table.hints is None else tuple(sorted(set(table.hints))),
        start=table.start,
        listed=table.listed,
    )
    return opening.open_table(position, wanted, options, await maker_now(host), table_id=table_id)


async def own_seat(host: Host, name: str, nameless: str) -> Seat:
    limit = host.limits.name_length
    return Seat(
        player=host.player, name=checked_name(name, limit) or await host.name() or checked_name(nameless, limit)
    )


async def maker_now(host: Host) -> opening.Maker:
    return opening.Maker(await host.store.now(), player_of(host.key))


async def added(host: Host, new: opening.NewTable) -> Made:
    """If it is there already, the player has asked for it before."""
    await host.rooms.add(new.write, host.client)
    return {"id": new.write.table.id}


def _check_may_list(host: Host, table: TableRequest) -> None:
    if host.site()["club"] is None:
        raise Invalid("no_club", "listed: this server has no club.")
    if table.turn_seconds is None:
        raise Invalid("listed_needs_limit", "listed: a table for the club needs a time limit, in turn_seconds.")


def _checked_turn_seconds(seconds: int | None, limits: Limits) -> int | None:
    least, most = limits.shortest_turn_seconds, limits.longest_turn_seconds
    if seconds is not None and not least <= seconds <= most:
        raise Invalid("bad_time_limit", f"turn_seconds: must be from {least} to {most}.", least=least, most=most)
    return seconds
