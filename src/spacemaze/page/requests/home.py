"""What the page asks outside any one table."""

import math
from functools import cache
from random import Random
from typing import Annotated

from pydantic import Field

from spacemaze.bots.levels import EVERY_NAME, LADDER
from spacemaze.missions.journey import steps
from spacemaze.page.bodies import Line
from spacemaze.page.editions import built_in_editions, card_form_keys, effect_form_keys, form_keys
from spacemaze.page.host import Host
from spacemaze.page.messages import game_for
from spacemaze.page.progress.journey import shown
from spacemaze.page.requests.registry import request
from spacemaze.page.shapes import About, Game, Games, Me
from spacemaze.rules.position import Position
from spacemaze.scene.boards import board
from spacemaze.scene.shapes import Board
from spacemaze.table.leaving import MOST_MISSED
from spacemaze.table.listing import Listing
from spacemaze.table.names import checked_name
from spacemaze.table.rating import GAMES_TO_RANK


@request
async def about(host: Host) -> About:
    return {
        **host.site(),
        "bots": list(EVERY_NAME),
        "ladder": list(LADDER),
        "effects": effect_form_keys(),
        "card_keys": card_form_keys(),
        "editions": built_in_editions(),
        "edition_keys": form_keys(),
        "showcase": _showcase(),
        "first_step": shown(next(iter(steps().values()))),
        "most_missed": MOST_MISSED,
        "games_to_rank": GAMES_TO_RANK,
    }


@request
async def me(host: Host) -> Me:
    name = (await host.store.names([host.player])).get(host.player)
    return {"id": host.player, "name": name or "", "stored": name is not None}


@request
async def rename_player(host: Host, name: Line) -> Me:
    """The only way in which a player's name changes."""
    name = checked_name(name, host.limits.name_length)
    await host.store.rename(await host.kept_player(), name)
    host.rooms.homes.tell([host.player])
    return await me(host)


@request
async def games(host: Host, finished: Annotated[int, Field(ge=0, le=10**6)] = 0) -> Games:
    """The player's games that are not over, and so many of the latest that are."""
    found, clock = await host.store.games(host.player, finished), host.store.clock()
    listed, damaged = [], []
    for listing in found.listings:
        table_id = listing.summary["id"] if isinstance(listing, Listing) else listing.id
        if isinstance(listing, Listing) and table_id not in host.rooms.damaged:
            listed.append(game_for(listing, host.player, clock, table_id in found.unread))
        else:
            damaged.append(table_id)
    return {"games": sorted(listed, key=_urgency), "damaged": damaged, "more": found.more}


def _urgency(game: Game) -> tuple[bool, float, bool]:
    """Of those that wait for the player, time that is running out comes first, and then people before bots."""
    if not game["waits"]:
        return True, 0, False
    alone = sum("name" in seat for seat in game["seats"]) < 2
    return False, math.inf if game["seconds_left"] is None else game["seconds_left"], alone


@cache
def _showcase() -> Board:
    data = Position.new(4, rng=Random(12)).to_dict()
    for team, places in zip(data["players"], ["c2 b2 ufo", "b3 a4 ufo", "ufo c4 d4", "d3 ufo e2"], strict=True):
        team["aliens"] = dict(zip("gop", places.split(), strict=True))
    return board(Position.from_dict(data).view(None))


@request
async def qr_code(host: Host, link: Annotated[str, Field(max_length=500)]) -> str:
    """As the address of a picture."""
    import segno  # here, as a host with no links to give does without it

    return await host.work(lambda: segno.make_qr(link).svg_data_uri(light="white", omitsize=True))
