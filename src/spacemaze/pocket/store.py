"""The tables' logs, in the browser's database. Their lines are the same as on a server."""

import json
from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError
from pydantic_core import to_json

from spacemaze.page.host import NewLog
from spacemaze.page.messages import game_for
from spacemaze.pocket.browser import Browser
from spacemaze.table.events import Change
from spacemaze.table.keys import Keyring
from spacemaze.table.listing import Damaged, Listing
from spacemaze.table.refusals import Unavailable
from spacemaze.table.state import Table

# It is no secret, as whoever has the device can read the logs. Being fixed, it opens a game from any device's backup.
KEYRING = Keyring(b"pocket")
# No turn has a time limit here, so the turn clock stands still.
CLOCK = 0.0


class Store:
    def __init__(self, browser: Browser) -> None:
        self._browser = browser

    async def append(self, *logs: NewLog) -> bool:
        """Stores all or nothing. False if a table is no longer at the version that its changes follow."""
        return bool(await self._call("append", [as_stored(*log) for log in logs]))

    async def read(self, table_id: str, after: int = 0) -> tuple[int, list[str]]:
        """A table's version, which is 0 if there is no such table, and the lines of its log since `after`."""
        version, lines = await self._call("read", table_id, after)
        return version, lines

    async def ids(self) -> list[str]:
        """The last changed first."""
        return list(await self._call("ids"))

    async def listings(self, ids: Sequence[str]) -> dict[str, Listing | Damaged]:
        return {row["id"]: _listing(row) for row in await self._call("rows", ids)}

    async def remove(self, table_id: str) -> None:
        await self._call("remove", table_id)

    async def _call(self, name: str, *arguments: object) -> Any:
        answer = json.loads(await self._browser.store(name, to_json(arguments).decode()))
        if answer.get("trouble") == "full":
            raise Unavailable("storage_full", "This device's storage is full, so nothing can be saved.")
        if "trouble" in answer:
            raise Unavailable("storage_blocked", "This browser does not let the game use its storage.")
        return answer.get("value")


def as_stored(table: Table, changes: Sequence[Change]) -> dict[str, Any]:
    """With `game` and `keys`, home can list the table before Python has started."""
    listing = Listing.of(table)
    row = {
        "id": table.id,
        "version": table.version,
        "updated": table.changed.time,
        "listing": listing.model_dump_json(),
        "game": game_for(listing, None, CLOCK),
        "keys": listing.keys_from(KEYRING),
    }
    return {"row": row, "lines": [change.model_dump_json() for change in changes]}


def _listing(row: dict[str, Any]) -> Listing | Damaged:
    try:
        return Listing.model_validate_json(row["listing"])
    except ValidationError:
        return Damaged(row["id"])
