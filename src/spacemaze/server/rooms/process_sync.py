"""Keeps this process's rooms in step with other processes that use the same database."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Protocol

from spacemaze.server.background import BackgroundTasks
from spacemaze.server.rooms.homes import Homes
from spacemaze.server.rooms.room import Room
from spacemaze.server.rooms.sign_ins import SignIns
from spacemaze.server.rooms.storage import Storage
from spacemaze.store import listings, logs, notices, presence
from spacemaze.table.keys import Digest
from spacemaze.table.listing import Listing
from spacemaze.table.refusals import Unavailable

_ROLL_CALL_SECONDS = 2
# Notices can be lost without a word, as when a firewall forgets a quiet connection.
_REREAD_SECONDS = 30


class Manager(Protocol):
    storage: Storage
    rooms: dict[str, Room]
    homes: Homes
    sign_ins: SignIns
    process: str


class ProcessSync:
    def __init__(self, manager: Manager, background: BackgroundTasks) -> None:
        self._manager = manager
        self._storage, self._rooms, self._process = manager.storage, manager.rooms, manager.process
        self._background = background
        self._unreported: dict[str, Room] = {}
        self._untold: dict[str, set[str]] = {}  # the players whose homes are yet to hear of each table
        self._outside_writes: int | None = None
        self._has_listened = False

    @asynccontextmanager
    async def in_touch(self) -> AsyncIterator[None]:
        database = self._storage.database
        if not database.shared:
            self._background.every(0.5, self._look_for_outside_writes)
            yield
            return
        stop, reader = threading.Event(), _Reader(self, asyncio.get_running_loop().call_soon_threadsafe)
        listening = threading.Thread(target=notices.listen, args=(database, reader, stop), name="notices", daemon=True)
        listening.start()
        self._background.every(_ROLL_CALL_SECONDS, self._roll_call)
        self._background.every(_REREAD_SECONDS, self.reread_rooms)
        self._background.every(_REREAD_SECONDS, self._manager.sign_ins.recheck)
        try:
            yield
        finally:
            stop.set()
            await asyncio.to_thread(listening.join, 2)
            with suppress(Unavailable):
                await self._storage.run(presence.forget_processes, leaving=self._process)
            await self._background.stop()

    def report(self, room: Room) -> None:
        """Lets the others know who is connected to this room."""
        if self._storage.database.shared:
            self._unreported[room.table.id] = room
            self._background.again("report", self._report)

    def reread_table(self, table_id: str, version: int) -> None:
        room = self._rooms.get(table_id)
        if room is not None and room.table.version < version:
            self._background.again(("table", table_id), partial(room.refresh, unless_at=version))

    def reread_people(self, table_id: str) -> None:
        room = self._rooms.get(table_id)
        if room is not None and room.in_use:
            self._background.again(("people", table_id), room.refresh_people)

    def reread_listing(self, table_id: str, players: list[str]) -> None:
        if self._manager.homes.of(table_id, players):
            self._untold.setdefault(table_id, set()).update(players)
            self._background.again("homes", self._tell_homes)

    def end_key(self, key: Digest) -> None:
        self._manager.sign_ins.end(key)

    def listening_again(self) -> None:
        if self._has_listened:
            self._manager.homes.start_again()
        self._has_listened = True
        self.reread_everything()

    def reread_everything(self) -> None:
        self._background.again("keys", self._manager.sign_ins.recheck)
        self._background.again("reread", self.reread_rooms)
        for table_id in self._rooms:
            self.reread_people(table_id)

    async def reread_rooms(self) -> None:
        known = {table_id: room.table.version for table_id, room in self._rooms.items()}
        stored = await self._storage.run(logs.versions, list(known))
        for table_id, version in known.items():
            if stored.get(table_id) != version and (room := self._rooms.get(table_id)):
                self._background.again(("reread", table_id), room.refresh)

    async def _tell_homes(self) -> None:
        homes, untold, self._untold = self._manager.homes, self._untold, {}
        try:
            found = await self._storage.run(listings.by_id, list(untold))
        except Unavailable:
            homes.start_again()
            raise
        for listing in found:
            if isinstance(listing, Listing):
                homes.tell(listing, untold.pop(listing.summary["id"]), self._storage.clock())
            else:
                del untold[listing.id]
        for table_id, players in untold.items():
            homes.tell_gone(table_id, players)

    async def _look_for_outside_writes(self) -> None:
        before, self._outside_writes = self._outside_writes, await self._storage.run(notices.outside_writes)
        if before != self._outside_writes:
            self.reread_everything()

    async def _roll_call(self) -> None:
        self._background.again("report", self._report)
        await self._storage.run(presence.forget_processes)

    async def _report(self) -> None:
        rooms, self._unreported = self._unreported, {}
        here = {table_id: room.audience.here for table_id, room in rooms.items()}
        try:
            known = await self._storage.run(presence.report, self._process, here)
        except Unavailable:
            self._unreported = rooms | self._unreported
            raise
        if not known:
            for room in self._rooms.values():
                if room.in_use:
                    self.report(room)


class _Reader:
    """Carries notices from the listening thread over to the event loop."""

    def __init__(self, sync: ProcessSync, call_soon: Callable[[Callable[[], object]], object]) -> None:
        self._sync = sync
        self._call_soon = call_soon

    def table_changed(self, table_id: str, version: int) -> None:
        self._call_soon(partial(self._sync.reread_table, table_id, version))

    def people_changed(self, table_id: str) -> None:
        self._call_soon(partial(self._sync.reread_people, table_id))

    def home_changed(self, table_id: str, players: list[str]) -> None:
        self._call_soon(partial(self._sync.reread_listing, table_id, players))

    def player_key_ended(self, key: Digest) -> None:
        self._call_soon(partial(self._sync.end_key, key))

    def anything_may_have_changed(self) -> None:
        self._call_soon(self._sync.listening_again)
