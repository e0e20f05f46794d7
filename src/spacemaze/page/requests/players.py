"""A player, their tables and their notices, and the club."""

from typing import Annotated

from pydantic import Field

from spacemaze.page.bodies import Line
from spacemaze.page.host import Host, OnlineHost
from spacemaze.page.requests.home import Skip, games_page, page_size
from spacemaze.page.requests.registry import request
from spacemaze.page.shapes import Club, Games, SignedIn
from spacemaze.table.keys import digest, new_key, new_player_id
from spacemaze.table.names import checked_name
from spacemaze.table.players import Player
from spacemaze.table.refusals import NotFound, no_key, no_player

Short = Annotated[str, Field(max_length=200, pattern="^[A-Za-z0-9_=+/-]+$")]
Address = Annotated[str, Field(max_length=2000)]


def signed_in(host: Host) -> Player:
    if host.key is None:
        raise no_key()
    if host.player is None:
        raise no_player()
    return host.player


@request
async def make_player(host: OnlineHost, name: Line = "") -> SignedIn:
    player: Player = {"id": new_player_id(), "name": checked_name(name, host.limits.name_length)}
    key = new_key()
    await host.add_player(player, digest(key))
    return {**player, "key": key}


@request
async def me(host: OnlineHost) -> Player:
    return signed_in(host)


@request
async def rename_player(host: OnlineHost, name: Line) -> Player:
    player: Player = {"id": signed_in(host)["id"], "name": checked_name(name, host.limits.name_length)}
    await host.rename_player(player["id"], player["name"])
    return player


@request
async def replace_player_key(host: OnlineHost) -> SignedIn:
    player, key = signed_in(host), new_key()
    await host.replace_player_key(digest(key))
    return {**player, "key": key}


@request
async def delete_player(host: OnlineHost) -> Player:
    player = signed_in(host)
    await host.delete_player(player["id"])
    return player


@request
async def my_games(host: OnlineHost, skip: Skip = 0) -> Games:
    found = await host.player_listings(signed_in(host)["id"], skip, page_size(skip))
    return games_page(host, found, more=len(found) == page_size(skip))


@request
async def subscribe(host: OnlineHost, endpoint: Address, p256dh: Short, auth: Short, language: Short) -> Player:
    player = signed_in(host)
    language = language if language in host.site()["languages"] else "en"
    await host.subscribe({"endpoint": endpoint, "p256dh": p256dh, "auth": auth, "language": language})
    return player


@request
async def unsubscribe(host: OnlineHost, endpoint: Annotated[Line, Field(max_length=2000)]) -> Player:
    player = signed_in(host)
    await host.unsubscribe(player["id"], endpoint)
    return player


@request
async def club(host: OnlineHost) -> Club:
    name = host.site()["club"]
    if name is None:
        raise NotFound("no_club", "This server has no club.")
    waiting, playing, standings = await host.club()
    open_tables, playing_tables = (games_page(host, found)["games"] for found in (waiting, playing))
    return {"name": name, "open_tables": open_tables, "playing_tables": playing_tables, "standings": standings}
