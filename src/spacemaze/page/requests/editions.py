"""House rules, in and out of files."""

from typing import Any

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
