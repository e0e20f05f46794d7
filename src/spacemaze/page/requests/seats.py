"""Who sits where, and what they say."""

from typing import Annotated

from pydantic import Field

from spacemaze.page.bodies import Line
from spacemaze.page.host import TableHost
from spacemaze.page.requests.players import signed_in
from spacemaze.page.requests.playing import changed
from spacemaze.page.requests.registry import request
from spacemaze.page.shapes import Changed, NewKey, Sat
from spacemaze.table import checks, seating
from spacemaze.table.chat import checked_line
from spacemaze.table.keys import digest, new_key
from spacemaze.table.names import checked_name


@request
async def sit(host: TableHost, name: Line = "") -> Sat:
    """Takes the first open seat, or says again which seat the player has."""
    player, limit = signed_in(host), host.limits.name_length
    name = checked_name(name, limit) or player["name"]
    table = await host.change(lambda table: seating.sit(table, player["id"], name, limit))
    return {"version": table.version, "seat": checks.seated(table, player["id"])}


@request
async def claim(host: TableHost, keys: Annotated[list[str], Field(max_length=2)]) -> Changed:
    """What a seat's key and the host key open joins the asking player."""
    player = signed_in(host)["id"]
    return await changed(host, lambda table: seating.claim(table, player, [digest(key) for key in keys]))


@request
async def leave(host: TableHost, as_host: bool = False) -> Changed:
    player = signed_in(host)["id"]
    return await changed(host, lambda table: seating.leave(table, player, as_host))


@request
async def start(host: TableHost) -> Changed:
    return await changed(host, lambda table: seating.start(table, host.key))


@request
async def give_to_bot(host: TableHost, seat: int, bot: str = seating.STAND_IN) -> Changed:
    """In a running game the seat's key still holds."""
    present, idle = await host.presence()
    return await changed(host, lambda table: seating.give_to_bot(table, host.key, seat, bot, present, idle))


@request
async def come_back(host: TableHost, seat: int) -> Changed:
    return await changed(host, lambda table: seating.come_back(table, host.key, seat))


@request
async def free_seat(host: TableHost, seat: int) -> Changed:
    return await changed(host, lambda table: seating.free(table, host.key, seat))


@request
async def replace_key(host: TableHost, seat: int) -> NewKey:
    key = new_key()
    table = await host.change(lambda table: seating.replace_key(table, host.key, seat, digest(key)))
    return {"version": table.version, "key": key}


@request
async def resign(host: TableHost) -> Changed:
    return await changed(host, lambda table: seating.resign(table, host.key))


@request
async def say(host: TableHost, text: Line) -> Changed:
    table = await host.read_fresh()
    seat = checks.seated(table, host.key)
    await host.say(seat, table.seats[seat].name or "", checked_line(text, host.limits.chat_length))
    return {"version": table.version}
