"""The pocket edition as the host of one request: `page.host`, on its rooms and the thinker."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from spacemaze.page.host import Decision, Listings, NewLog
from spacemaze.page.shapes import ReviewProgress, Site
from spacemaze.pocket import thinking
from spacemaze.pocket.room import LIMITS, Room, now
from spacemaze.pocket.rooms import Rooms
from spacemaze.pocket.store import CLOCK, KEYRING
from spacemaze.records.record import Record
from spacemaze.table.events import Moment
from spacemaze.table.keys import Credential, Keyring, digest
from spacemaze.table.players import Player
from spacemaze.table.refusals import Forbidden
from spacemaze.table.seating import Presence
from spacemaze.table.state import Table

T = TypeVar("T")


class Call:
    player: Player | None = None
    keyring: Keyring | None = KEYRING
    limits = LIMITS

    def __init__(self, rooms: Rooms, site: Site, key: str) -> None:
        self.key: Credential | None = digest(key) if key else None
        self.store = rooms.store
        self._rooms = rooms
        self._site = site

    def site(self) -> Site:
        return self._site

    def clock(self) -> float:
        return CLOCK

    async def now(self) -> Moment:
        return now()

    async def work(self, job: Callable[[], T]) -> T:
        return job()

    # The page waits for it with nothing else to ask, and the thinker may be busy or still starting.
    long_work = work

    async def think(self, make_job: Callable[[float], Callable[[], T]]) -> T:
        return await self.study(make_job(thinking.HINT_SECONDS))

    async def study(self, job: Callable[[], T]) -> T:
        return await thinking.think(self._rooms.browser, job)

    async def add(self, new: NewLog) -> bool:
        return await self.store.append(new)

    async def listings(self, ids: Sequence[str]) -> Listings:
        return await self._rooms.listings(ids)

    async def own_listings(self, skip: int, most: int) -> Listings:
        return await self.listings((await self.store.ids())[skip : skip + most])

    async def discard_damaged(self, table_id: str) -> None:
        await self.store.remove(table_id)


class TableCall(Call):
    def __init__(self, rooms: Rooms, site: Site, key: str, room: Room) -> None:
        super().__init__(rooms, site, key)
        self._room = room

    async def read_fresh(self) -> Table:
        return await self._room.refresh()

    async def read_cached(self) -> Table:
        return self._room.table

    async def change(self, decide: Decision, sequel: NewLog | None = None) -> Table:
        return await self._room.change(decide, sequel)

    async def record(self, table: Table) -> Record:
        return await self._room.record(table)

    async def review(self) -> ReviewProgress:
        return await self._room.review()

    async def presence(self) -> tuple[Presence, int | None]:
        """Everyone is at this screen."""
        return Presence(frozenset(range(len(self._room.table.seats))), host=True), None

    async def say(self, seat: int, name: str, text: str) -> None:
        raise Forbidden("pocket_no_chat", "Chat needs a server.")

    async def delete(self) -> None:
        await self.store.remove(self._room.table.id)
