"""What the table's worker calls."""

import json
from base64 import b64decode

from pydantic_core import to_json

from spacemaze.bots.levels import SEARCHING
from spacemaze.page.host import TableHost
from spacemaze.page.requests import REQUESTS, Request
from spacemaze.page.shapes import Site
from spacemaze.pocket import backup
from spacemaze.pocket.browser import Browser, as_refusal
from spacemaze.pocket.calls import Call, TableCall
from spacemaze.pocket.room import LIMITS
from spacemaze.pocket.rooms import Rooms
from spacemaze.table.refusals import TooLarge

_REQUESTS = REQUESTS | {"back_up": Request(backup.back_up), "restore": Request(backup.restore)}


def site(build: str, version: str, languages: dict[str, str]) -> Site:
    return {
        "build": build,
        "version": version,
        "languages": languages,
        "share": {"url": None, "reach": "machine", "may_open": False},
        "online": False,
        "thinks_less": list(SEARCHING),
        "club": None,
        "push_key": None,
    }


class Pocket:
    def __init__(self, browser: Browser, site_as_json: str) -> None:
        self._site: Site = json.loads(site_as_json)
        self.rooms = Rooms(browser, self._site["build"])

    async def answer(self, name: str, body: str, table_id: str, key: str) -> str:
        """`{"answer": ...}` or `{"refusal": ...}`. The body is JSON, or a file in base64."""
        try:
            request = _REQUESTS[name]
            given = _file(name, body) if request.takes_a_file else json.loads(body)
            call = await self._at_table(table_id, key) if request.at_a_table else Call(self.rooms, self._site, key)
            return to_json({"answer": await request.answer(call, given)}, inf_nan_mode="null").decode()
        except Exception as error:
            return to_json({"refusal": as_refusal(error).to_dict()}).decode()

    async def _at_table(self, table_id: str, key: str) -> TableHost:
        return TableCall(self.rooms, self._site, key, await self.rooms.room(table_id))


def _file(name: str, encoded: str) -> bytes:
    file, limit = b64decode(encoded), backup.MOST_BYTES if name == "restore" else LIMITS.file_bytes
    if len(file) > limit:
        raise TooLarge("too_large", f"That is too large: the limit is {limit} bytes.", limit=limit)
    return file
