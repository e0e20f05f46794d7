"""What the page asks outside any one table."""

from typing import Annotated

from pydantic import Field

from spacemaze import bots
from spacemaze.page.editions import built_in_editions, form_keys
from spacemaze.page.host import Host
from spacemaze.page.requests.registry import request
from spacemaze.page.shapes import About
from spacemaze.table.keys import is_table_id
from spacemaze.table.listing import Credentials, Summary


@request
async def about(host: Host) -> About:
    return {
        **host.site(),
        "bots": list(bots.NAMES),
        "editions": built_in_editions(),
        "edition_keys": form_keys(),
        "longest_name": host.limits.name_length,
        "longest_chat": host.limits.chat_length,
    }


@request
async def own_tables(host: Host) -> list[Credentials]:
    """The keys to every table that was made from this device's own screen."""
    keyring = host.keyring
    return [listing.keys_from(keyring) for listing in await host.own_listings()] if keyring else []


@request
async def summaries(host: Host, ids: Annotated[list[str], Field(max_length=200)]) -> list[Summary]:
    """Leaves out the tables that are gone."""
    found = await host.listings([table_id for table_id in dict.fromkeys(ids) if is_table_id(table_id)])
    return [listing.summary for listing in found]


@request
async def qr_code(host: Host, link: Annotated[str, Field(max_length=500)]) -> str:
    """As the address of a picture."""
    import segno  # here, as a host with no links to give does without it

    return await host.work(lambda: segno.make_qr(link).svg_data_uri(light="white", omitsize=True))
