"""Sends the notices that fall due: one when a turn comes, and one before its time runs out. No move waits for them."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from spacemaze.server import metrics
from spacemaze.server.background import BackgroundTasks
from spacemaze.server.push.services import Services, new_private_key
from spacemaze.server.rooms.room import Room
from spacemaze.server.rooms.storage import Storage
from spacemaze.server.settings import Settings
from spacemaze.store import subscriptions
from spacemaze.table.keys import PlayerId, digest
from spacemaze.table.players import Subscription
from spacemaze.table.state import Table

_WARN_WITH = 0.25  # of the time limit left
_NO_LIMIT_SECONDS = 3 * 86_400  # how long a notice is worth keeping where the turn has no limit
_ATTEMPTS = 4


class Notifier:
    """`messages` are the page's, by language."""

    def __init__(
        self,
        storage: Storage,
        background: BackgroundTasks,
        settings: Settings,
        messages: Mapping[str, Mapping[str, Any]],
    ) -> None:
        self._storage = storage
        self._background = background
        self._messages = messages
        self._threads = ThreadPoolExecutor(8, "push")
        private_key = subscriptions.kept_secret(storage.database, "vapid", new_private_key)
        host = urlsplit(settings.public_url or "").hostname or ""
        self.services = Services(private_key, settings.push_hosts, f"https://{host if '.' in host else 'localhost'}")

    async def sweep(self, reading: float, room_of: Callable[[str], Awaitable[Room]]) -> None:
        for notice in await self._storage.run(subscriptions.due, reading):
            self._background.once(("notice", notice.table_id), partial(self._attend, notice, room_of))

    async def _attend(self, notice: subscriptions.Due, room_of: Callable[[str], Awaitable[Room]]) -> None:
        room = await room_of(notice.table_id)
        table = await room.refresh(unless_at=notice.version)
        await room.refresh_people()
        player, is_warning = table.player_to_act, notice.remind > 0
        warn_at = None
        if table.deadline and table.options.turn_seconds and not is_warning:
            warn_at = table.deadline - _WARN_WITH * table.options.turn_seconds
        if not await self._storage.run(subscriptions.take, notice, warn_at) or player is None:
            return
        if is_warning or table.position.turn not in (room.audience.here | room.audience.elsewhere).looking:
            for device in await self._storage.run(subscriptions.of_player, player):
                deliver = partial(self._deliver, room, player, device, self._words(table, device, is_warning))
                self._background.once(deliver, deliver)

    def _words(self, table: Table, device: Subscription, is_warning: bool) -> str:
        """With no key and no table's id in it: a press opens whichever game is waiting."""
        messages = self._messages.get(device["language"], self._messages["en"])
        names = [seat.name for number, seat in enumerate(table.seats) if seat.name and number != table.position.turn]
        body = (
            messages["push.with"].replace("{names}", ", ".join(f"\u2068{name}\u2069" for name in names))
            if names
            else ""
        )
        title = messages["push.hurry" if is_warning else "push.turn"]
        return json.dumps({"title": title, "body": body, "tag": _topic(table)}, ensure_ascii=False)

    async def _deliver(self, room: Room, player: PlayerId, device: Subscription, text: str) -> None:
        table, loop = room.table, asyncio.get_running_loop()
        expires = time.monotonic() + (table.deadline - self._storage.clock() if table.deadline else _NO_LIMIT_SECONDS)
        for _ in range(_ATTEMPTS if self.services.allows(device["endpoint"]) else 0):
            send = partial(self.services.send, device, text, _topic(table), max(expires - time.monotonic(), 0))
            outcome = await loop.run_in_executor(self._threads, send)
            metrics.PUSHES.labels(outcome.status).inc()
            if outcome.gone:
                await self._storage.run(subscriptions.remove, player, device["endpoint"])
            if outcome.retry_after is None or time.monotonic() + outcome.retry_after > expires:
                return
            await asyncio.sleep(outcome.retry_after)
            # By now the turn may have been played, or the device signed out.
            if (await room.refresh()).turn_began != table.turn_began:
                return
            if device not in await self._storage.run(subscriptions.of_player, player):
                return


def _topic(table: Table) -> str:
    return digest(f"topic {table.id}")[:32]
