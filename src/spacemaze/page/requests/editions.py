"""House rules, checked, tried, and in and out of files."""

from functools import partial
from typing import Annotated, Any

from pydantic import Field

from spacemaze.page import trials
from spacemaze.page.editions import edition_shown
from spacemaze.page.host import Host
from spacemaze.page.requests.registry import request
from spacemaze.page.shapes import Edition
from spacemaze.rules.editions.file import read_edition, write_edition
from spacemaze.rules.editions.loading import load_edition


@request
async def open_edition(host: Host, file: bytes) -> Edition:
    return edition_shown(await host.work(lambda: read_edition(file)))


@request
async def edition_file(host: Host, edition: dict[str, Any]) -> str:
    return await host.work(lambda: write_edition(load_edition(edition)))


@request
async def check_edition(host: Host, edition: dict[str, Any]) -> Edition:
    """As it would be stored."""
    return edition_shown(await host.work(lambda: load_edition(edition)))


@request
async def try_rules(
    host: Host,
    edition: dict[str, Any],
    players: Annotated[int, Field(ge=2, le=4)],
    outcomes: Annotated[list[trials.Outcome], Field(max_length=trials.MOST_GAMES)],
    playing: dict[str, Any] | None,
) -> trials.Trial:
    return await host.study(partial(trials.play_on, edition, players, outcomes, playing))
