"""The server as the host of one request: `page.host`, on rooms, the store and the workers."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar
from urllib.parse import urlsplit

from starlette.requests import Request

from spacemaze.page.host import Decision, NewLog
from spacemaze.page.shapes import ReviewProgress, Share, Site
from spacemaze.records.record import Record
from spacemaze.server.http.guard import Visitor
from spacemaze.server.http.origins import reach_of
from spacemaze.server.http.static_files import VERSION
from spacemaze.server.rooms.manager import RoomManager
from spacemaze.server.rooms.room import Room
from spacemaze.store import chat, logs
from spacemaze.table.events import Moment
from spacemaze.table.listing import Listing
from spacemaze.table.refusals import NotFound
from spacemaze.table.seating import Presence
from spacemaze.table.state import Table

T = TypeVar("T")


class Call:
    def __init__(self, request: Request) -> None:
        visitor: Visitor = request.scope["visitor"]
        self.manager: RoomManager = request.app.state.manager
        self.client, self.key, self.keyring = visitor.client, visitor.key, visitor.keyring
        self.limits = self.manager.limits
        self._request = request

    def site(self) -> Site:
        url = self.manager.settings.public_url or self.manager.settings.network_url
        reach = reach_of(urlsplit(url).netloc if url else self._request.headers.get("host", "")[:260])
        languages = self._request.app.state.languages
        share: Share = {"url": url, "reach": reach}
        return {"build": self.manager.build, "version": VERSION, "languages": languages, "share": share}

    async def now(self) -> Moment:
        return await self.manager.storage.now()

    async def work(self, job: Callable[[], T]) -> T:
        return await self.manager.work.on_a_thread(self.client, job)

    async def long_work(self, job: Callable[[], T]) -> T:
        return await self.manager.work.in_a_process(self.client, job)

    async def think(self, make_job: Callable[[float], Callable[[], T]]) -> T:
        return await self.manager.work.think(self.client, make_job)

    async def add(self, new: NewLog) -> None:
        self.manager.check_new_table(new[0], self.client)
        await self.manager.storage.append(logs.Write(*new))
        self.manager.admit(new[0], self.client)

    async def listings(self, ids: Sequence[str]) -> list[Listing]:
        return await self.manager.storage.run(logs.listings, ids)

    async def own_listings(self) -> list[Listing]:
        assert self.keyring is not None
        return await self.manager.storage.run(logs.listings_owned_by, self.keyring.owner)


class TableCall(Call):
    def __init__(self, request: Request, room: Room) -> None:
        super().__init__(request)
        self.room = room

    @classmethod
    async def to(cls, request: Request, table_id: str) -> "TableCall":
        return cls(request, await request.app.state.manager.room(table_id))

    async def read_fresh(self) -> Table:
        return await self.room.refresh()

    async def read_cached(self) -> Table:
        # With SQLite, the page's state came from this very room.
        return await self.room.refresh() if self.manager.storage.database.shared else self.room.table

    async def change(self, decide: Decision, sequel: NewLog | None = None) -> Table:
        if sequel:
            self.manager.check_new_table(sequel[0], self.client)
        table = await self.room.change(decide, logs.Write(*sequel) if sequel else None)
        self.room.sponsor = self.client
        if sequel and table.rematch == sequel[0].id:
            self.manager.admit(sequel[0], self.client)
        return table

    async def record(self, table: Table) -> Record:
        self.manager.rates.work_seconds.check(self.client)
        return await self.room.record(self.client, table)

    async def review(self) -> ReviewProgress:
        return await self.manager.reviews.progress(self.client, self.room, partial(self.record, self.room.table))

    async def presence(self) -> tuple[Presence, int | None]:
        await self.room.refresh_people()
        return self.room.audience.here | self.room.audience.elsewhere, self.room.idle_seat

    async def say(self, seat: int, name: str, text: str) -> None:
        self.manager.rates.chat.take(self.client)
        await self.manager.storage.run(chat.say, self.room.table.id, seat, name, text, time.time())
        await self.room.refresh_people()

    async def delete(self) -> None:
        await self.manager.storage.run(logs.remove_table, self.room.table.id)
        # Finding its table gone, the room tells its listeners.
        with suppress(NotFound):
            await self.room.refresh()
