"""What the page asks outside any one table."""

from functools import cache
from random import Random
from typing import Annotated

from pydantic import Field

from spacemaze.page.editions import built_in_editions, card_form_keys, effect_form_keys, form_keys
from spacemaze.page.host import Host, Listings, OnlineHost
from spacemaze.page.messages import game_for
from spacemaze.page.requests.registry import request
from spacemaze.page.shapes import About, Games, Share
from spacemaze.rules.position import Position
from spacemaze.scene.boards import board
from spacemaze.scene.shapes import Board
from spacemaze.table.checks import BOTS, LADDER
from spacemaze.table.keys import is_table_id
from spacemaze.table.listing import Damaged, Listing
from spacemaze.table.refusals import Forbidden

FIRST_PAGE, LATER_PAGES = 30, 200
Skip = Annotated[int, Field(ge=0, le=10**6)]


@request
async def about(host: Host) -> About:
    return {
        **host.site(),
        "bots": list(BOTS),
        "ladder": list(LADDER),
        "effects": effect_form_keys(),
        "card_keys": card_form_keys(),
        "editions": built_in_editions(),
        "edition_keys": form_keys(),
        "showcase": _showcase(),
        "longest_name": host.limits.name_length,
    }


@request
async def own_games(host: Host, skip: Skip = 0) -> Games:
    """A page of the tables that were made from this device's own screen, with their keys."""
    keyring = host.keyring
    if keyring is None:
        return games_page(host, [])
    found = await host.own_listings(skip, page_size(skip))
    page = games_page(host, found, more=len(found) == page_size(skip))
    page["keys"] = [listing.keys_from(keyring) for listing in found if isinstance(listing, Listing)]
    return page


@request
async def games(host: Host, ids: Annotated[list[str], Field(max_length=LATER_PAGES)]) -> Games:
    """Leaves out the tables that are gone."""
    return games_page(host, await host.listings([each for each in dict.fromkeys(ids) if is_table_id(each)]))


@cache
def _showcase() -> Board:
    data = Position.new(4, rng=Random(12)).to_dict()
    for team, places in zip(data["players"], ["c2 b2 ufo", "b3 a4 ufo", "ufo c4 d4", "d3 ufo e2"], strict=True):
        team["aliens"] = dict(zip("gop", places.split(), strict=True))
    return board(Position.from_dict(data).view(None))


def page_size(skip: int) -> int:
    return LATER_PAGES if skip else FIRST_PAGE


def games_page(host: Host, found: Listings, more: bool = False) -> Games:
    player, clock = host.player["id"] if host.player else None, host.clock()
    return {
        "games": [game_for(listing, player, clock) for listing in found if isinstance(listing, Listing)],
        "damaged": [listing.id for listing in found if isinstance(listing, Damaged)],
        "keys": [],
        "more": more,
    }


@request
async def qr_code(host: Host, link: Annotated[str, Field(max_length=500)]) -> str:
    """As the address of a picture."""
    import segno  # here, as a host with no links to give does without it

    return await host.work(lambda: segno.make_qr(link).svg_data_uri(light="white", omitsize=True))


@request
async def open_to_network(host: OnlineHost) -> Share:
    """Lets this machine's network join, until the next start."""
    if host.keyring is None:
        raise Forbidden("not_own_screen", "Only this machine's own browser may let its network join.")
    if host.site()["share"]["may_open"]:
        await host.open_to_network()
    return host.site()["share"]
