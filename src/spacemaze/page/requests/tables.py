"""Making a table, in each of the four ways, and deleting one."""

from functools import partial
from typing import Annotated

from pydantic import Field

from spacemaze.page.bodies import Line, TableRequest
from spacemaze.page.host import Host, TableHost
from spacemaze.page.limits import Limits
from spacemaze.page.requests.players import signed_in
from spacemaze.page.requests.registry import request
from spacemaze.page.shapes import Changed, Rematch
from spacemaze.table import checks, opening, replays
from spacemaze.table.events import Options
from spacemaze.table.keys import new_table_id
from spacemaze.table.listing import Credentials
from spacemaze.table.refusals import Invalid


@request
async def make_table(host: Host, table: TableRequest) -> Credentials:
    mine = sum(seat.me for seat in table.seats)
    player = signed_in(host) if mine or table.listed else None
    if mine > 1:
        raise Invalid("two_seats", "seats: a player holds at most one seat at a table.")
    position = opening.set_up(len(table.seats), table.edition, table.docks, table.head_start)
    wanted = [seat.wanted(host.limits.name_length, player) for seat in table.seats]
    options = Options(
        hands=table.hands,
        turn_seconds=_checked_turn_seconds(table.turn_seconds, host.limits),
        hints=opening.usual_hints(wanted) if table.hints is None else tuple(sorted(set(table.hints))),
        start=table.start,
        listed=table.listed,
    )
    if table.listed:
        _check_may_list(host, options)
    return await _hand_over(host, opening.open_table(position, wanted, options, await _maker(host)))


@request
async def open_record(host: Host, file: bytes) -> Credentials:
    """A finished table that has this saved game."""
    job = partial(replays.bring_in, file, host.limits.actions_per_table, host.limits.name_length, await _maker(host))
    return await _hand_over(host, await host.long_work(job))


@request
async def fork(host: TableHost, at: int, seat: int, bot: str) -> Credentials:
    """A new game from moment `at`. The person has `seat`, and `bot` takes the rest."""
    table = await host.read_fresh()
    checks.over(table)
    job = partial(replays.fork, table, await host.record(table), at, seat, bot, await _maker(host))
    return await _hand_over(host, await host.long_work(job))


@request
async def rematch(host: TableHost, same_maze: bool = False) -> Rematch:
    """The next table is made once, unless it is deleted. The seats move round, and every key holds there too."""
    table = seen = await host.read_fresh()
    checks.at_the_table(seen, host.key)
    checks.over(seen)
    if seen.rematch is None or not await host.listings([seen.rematch]):
        sequel = opening.next_table(seen, new_table_id(), same_maze, await host.now())
        table = await host.change(lambda now: opening.rematch(now, seen, host.key, sequel[0].id), sequel)
    assert table.rematch is not None
    return {"version": table.version, "id": table.rematch}


@request
async def delete_table(host: TableHost) -> Changed:
    table = await host.read_fresh()
    checks.host(table, host.key)
    checks.host_may_interfere(table)
    await host.delete()
    return {"version": table.version}


@request
async def discard_damaged(host: Host, table: Annotated[Line, Field(max_length=20)]) -> str:
    await host.discard_damaged(table)
    return table


async def _maker(host: Host) -> opening.Maker:
    return opening.Maker(await host.now(), host.keyring, host.player["id"] if host.player else None)


def _check_may_list(host: Host, options: Options) -> None:
    if host.site()["club"] is None:
        raise Invalid("no_club", "listed: this server has no club.")
    if options.turn_seconds is None:
        raise Invalid("listed_needs_limit", "listed: a table for the club needs a time limit, in turn_seconds.")


async def _hand_over(host: Host, new: opening.NewTable) -> Credentials:
    if await host.add((new.table, new.log)) or host.keyring:
        return {"id": new.table.id, "host_key": new.host_key, "keys": new.keys}
    # The player has opened this game before. Only a keyring would have made the same keys again.
    return {"id": new.table.id, "host_key": None, "keys": [None] * len(new.keys)}


def _checked_turn_seconds(seconds: int | None, limits: Limits) -> int | None:
    least, most = limits.shortest_turn_seconds, limits.longest_turn_seconds
    if seconds is not None and not least <= seconds <= most:
        raise Invalid("bad_time_limit", f"turn_seconds: must be from {least} to {most}.", least=least, most=most)
    return seconds
