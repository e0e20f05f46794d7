"""Making a table, in each of the four ways, and deleting one."""

from functools import partial

from spacemaze.page.bodies import TableRequest
from spacemaze.page.host import Host, TableHost
from spacemaze.page.limits import Limits
from spacemaze.page.requests.registry import request
from spacemaze.page.shapes import Changed, Rematch
from spacemaze.table import checks, opening, replays
from spacemaze.table.events import Options
from spacemaze.table.keys import new_table_id
from spacemaze.table.listing import Credentials
from spacemaze.table.refusals import Invalid


@request
async def make_table(host: Host, table: TableRequest) -> Credentials:
    position = opening.set_up(len(table.seats), table.edition, table.docks)
    wanted = [seat.wanted(host.limits.name_length) for seat in table.seats]
    options = Options(
        hands=table.hands,
        turn_seconds=_checked_turn_seconds(table.turn_seconds, host.limits),
        hints=opening.usual_hints(wanted) if table.hints is None else tuple(sorted(set(table.hints))),
    )
    return await _hand_over(host, opening.open_table(position, wanted, options, await host.now(), host.keyring))


@request
async def open_record(host: Host, file: bytes) -> Credentials:
    """A finished table that has this saved game."""
    job = partial(replays.bring_in, file, host.limits.actions_per_table, await host.now(), host.keyring)
    return await _hand_over(host, await host.long_work(job))


@request
async def fork(host: TableHost, at: int, seat: int, bot: str) -> Credentials:
    """A new game from moment `at`. The person has `seat`, bots keep theirs, and `bot` takes the rest."""
    table = await host.read_fresh()
    checks.over(table)
    job = partial(replays.fork, table, await host.record(table), at, seat, bot, await host.now(), host.keyring)
    return await _hand_over(host, await host.long_work(job))


@request
async def rematch(host: TableHost, same_maze: bool = False) -> Rematch:
    """The next table is made once. The seats move round, and every key holds there too."""
    table = seen = await host.read_fresh()
    next_id = new_table_id()
    if opening.rematch(seen, host.key, next_id):
        sequel = opening.next_table(seen, next_id, same_maze, await host.now())
        table = await host.change(lambda now: opening.confirm_rematch(now, seen, host.key, next_id), sequel)
    assert table.rematch is not None
    return {"version": table.version, "id": table.rematch}


@request
async def delete_table(host: TableHost) -> Changed:
    table = await host.read_fresh()
    checks.host(table, host.key)
    await host.delete()
    return {"version": table.version}


async def _hand_over(host: Host, new: opening.NewTable) -> Credentials:
    await host.add((new.table, new.log))
    return {"id": new.table.id, "host_key": new.host_key, "keys": new.keys}


def _checked_turn_seconds(seconds: int | None, limits: Limits) -> int | None:
    least, most = limits.shortest_turn_seconds, limits.longest_turn_seconds
    if seconds is not None and not least <= seconds <= most:
        raise Invalid("bad_time_limit", f"turn_seconds: must be from {least} to {most}.", least=least, most=most)
    return seconds
