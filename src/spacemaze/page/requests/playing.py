"""Playing at a table: clicks, what they would do, and taking them back."""

from typing import Annotated

from pydantic import Field

from spacemaze.page.bodies import Notation
from spacemaze.page.host import Decision, TableHost
from spacemaze.page.requests.registry import request
from spacemaze.page.shapes import Changed, OffersAt
from spacemaze.scene import offers as scene_offers
from spacemaze.scene import previews
from spacemaze.scene.shapes import Preview
from spacemaze.table import checks
from spacemaze.table import play as referee
from spacemaze.table import undo as undoing


async def changed(host: TableHost, decide: Decision) -> Changed:
    return {"version": (await host.change(decide)).version}


@request
async def play(
    host: TableHost,
    version: int,
    actions: Annotated[list[Notation], Field(min_length=1, max_length=referee.MOST_IN_A_CLICK)],
) -> Changed:
    """The actions of one click, all or none. They must be of one turn."""
    return await changed(host, lambda table: referee.play(table, host.key, version, actions))


@request
async def offers(host: TableHost) -> OffersAt:
    """For a page whose state came without them, as when it is not to act."""
    table = await host.read_cached()
    view = table.position.view(checks.viewer(table, host.key))
    checks.started(table)
    found = await host.work(lambda: scene_offers.offers(view))
    return {"version": table.version, **found}


@request
async def preview(host: TableHost, action: Notation) -> Preview:
    table = await host.read_cached()
    view = table.position.view(checks.seated(table, host.key))
    checks.started(table)
    return previews.preview(view, action)


@request
async def undo(host: TableHost, version: int) -> Changed:
    """Does what `undo` in the state says."""
    return await changed(host, lambda table: undoing.undo(table, host.key, version))


@request
async def answer_takeback(host: TableHost, agree: bool) -> Changed:
    """The asker withdraws it by not agreeing."""
    return await changed(host, lambda table: undoing.answer(table, host.key, agree))
