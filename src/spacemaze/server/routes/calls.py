"""The server as the host of one request: `page.host`, on rooms, the store and the workers."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Self, TypeVar
from urllib.parse import urlsplit

from starlette.requests import Request

from spacemaze.page.host import Decision, Listings, NewLog
from spacemaze.page.shapes import ReviewProgress, Site
from spacemaze.records.record import Record
from spacemaze.server.http.guard import Visitor
from spacemaze.server.http.origins import reach_of
from spacemaze.server.http.static_files import VERSION
from spacemaze.server.rooms.manager import RoomManager
from spacemaze.server.rooms.room import Room
from spacemaze.server.rooms.storage import Storage
from spacemaze.store import chat, listings, logs, players, removal, standings, subscriptions
from spacemaze.table.events import Moment
from spacemaze.table.keys import Credential, Digest, PlayerId
from spacemaze.table.listing import Damaged
from spacemaze.table.players import Player, Standing, Subscription
from spacemaze.table.refusals import NotFound, TooMany, Unavailable, no_player
from spacemaze.table.seating import Presence
from spacemaze.table.state import Table

if TYPE_CHECKING:
    from spacemaze.server.push.notifier import Notifier

T = TypeVar("T")

_CLUB_LISTS = 100


class Call:
    def __init__(self, request: Request) -> None:
        visitor: Visitor = request.scope["visitor"]
        self.manager: RoomManager = request.app.state.manager
        self.client, self.keyring = visitor.client, visitor.keyring
        self.key: Credential | None = visitor.key
        self._key_sent = visitor.key or Digest("")
        self.player: Player | None = None
        self.limits = self.manager.limits
        self._request = request
        self._storage: Storage = self.manager.storage
        self._notifier: Notifier | None = request.app.state.notifier

    async def identify(self) -> Self:
        """Finds the player whose key was sent. It asks the store, so a replaced key ends at once, in any process."""
        self.player = await self._storage.run(players.with_key, self._key_sent) if self._key_sent else None
        self.key = self.player["id"] if self.player else self._key_sent or None
        return self

    def site(self) -> Site:
        settings = self.manager.settings
        url = settings.public_url or settings.network_url
        reach = reach_of(urlsplit(url).netloc if url else self._request.headers.get("host", "")[:260])
        return {
            "build": self.manager.build,
            "version": VERSION,
            "languages": self._request.app.state.languages,
            "share": {"url": url, "reach": reach, "may_open": self.keyring is not None and url is None},
            "online": True,
            "thinks_less": [],
            "club": settings.club,
            "push_key": self._notifier.services.public_key if self._notifier else None,
        }

    def clock(self) -> float:
        return self._storage.clock()

    async def now(self) -> Moment:
        return await self._storage.now()

    async def work(self, job: Callable[[], T]) -> T:
        return await self.manager.work.on_a_thread(self.client, job)

    async def long_work(self, job: Callable[[], T]) -> T:
        return await self.manager.work.in_a_process(self.client, job)

    async def think(self, make_job: Callable[[float], Callable[[], T]]) -> T:
        return await self.manager.work.think(self.client, make_job)

    async def study(self, job: Callable[[], T]) -> T:
        return await self.manager.work.study(self.client, job)

    async def add(self, new: NewLog) -> bool:
        write, limit = logs.Write(*new), self.limits.listed_tables_per_player
        self.manager.check_new_table(write.table, self.client)
        if not write.table.options.listed:
            if not await self._storage.append(write):
                return False
        elif not await self._storage.run(logs.add_listed, write, limit):
            raise TooMany("too_many_listed", f"You already have {limit} unfinished tables in the club.", limit=limit)
        self.manager.admit(write.table, self.client)
        return True

    async def listings(self, ids: Sequence[str]) -> Listings:
        return await self._storage.run(listings.by_id, ids)

    async def own_listings(self, skip: int, most: int) -> Listings:
        assert self.keyring is not None
        return await self._storage.run(listings.owned_by, self.keyring.owner, skip, most)

    async def discard_damaged(self, table_id: str) -> None:
        try:
            await self.manager.room(table_id)
            if await self.listings([table_id]) != [Damaged(table_id)]:
                return
        except Unavailable as refusal:
            if refusal.code != "table_damaged":
                raise
        owner = self.keyring.owner if self.keyring else None
        await self.manager.close_rooms(await self._storage.run(removal.damaged_table, table_id, self.key, owner))

    async def open_to_network(self) -> None:
        settings = self.manager.settings
        assert settings.listen_on_network is not None
        listener, settings.network_url = settings.listen_on_network()
        await self.manager.serve_also(listener)

    async def add_player(self, player: Player, key: Digest) -> None:
        self.manager.rates.players.take(self.client)
        await self._storage.run(players.add, player, key)

    async def rename_player(self, player: PlayerId, name: str) -> None:
        await self._storage.run(players.rename, player, name)

    async def replace_player_key(self, key: Digest) -> None:
        if not await self._storage.run(players.replace_key, self._key_sent, key):
            raise no_player()
        self.manager.sign_ins.end(self._key_sent)

    async def delete_player(self, player: PlayerId) -> None:
        unlisted = await self._storage.run(removal.player, player)
        self.manager.sign_ins.end(self._key_sent)
        await self.manager.close_rooms(unlisted)

    async def player_listings(self, player: PlayerId, skip: int, most: int, over: bool = True) -> Listings:
        return await self._storage.run(listings.of_player, player, skip, most, over)

    async def club(self) -> tuple[Listings, Listings, list[Standing]]:
        waiting, playing = [
            await self._storage.run(listings.listed, state, _CLUB_LISTS) for state in ("open", "playing")
        ]
        return waiting, playing, await self._storage.run(standings.best, _CLUB_LISTS)

    async def subscribe(self, subscription: Subscription) -> None:
        if self._notifier is None:
            raise NotFound("no_push", "This server sends no notices.")
        self._notifier.services.check(subscription)
        limit = self.limits.subscriptions_per_player
        if not await self._storage.run(subscriptions.add, self._key_sent, subscription, limit):
            raise TooMany(
                "too_many_subscriptions", f"A player may get notices on at most {limit} devices.", limit=limit
            )

    async def unsubscribe(self, player: PlayerId, endpoint: str) -> None:
        await self._storage.run(subscriptions.remove, player, endpoint)


class TableCall(Call):
    def __init__(self, request: Request, room: Room) -> None:
        super().__init__(request)
        self.room = room

    @classmethod
    async def to(cls, request: Request, table_id: str) -> "TableCall":
        call = cls(request, await request.app.state.manager.room(table_id))
        table, seated = call.room.table, call.manager.sign_ins.player(call._key_sent)
        # To ask the store is a fifth of a click's work. With SQLite, this process knows when a key ends.
        if seated and table.seat_of(seated["id"]) is not None and not call._storage.database.shared:
            call.player, call.key = seated, seated["id"]
        fits = table.seat_of(call.key) is not None or table.is_host(call.key)
        return call if fits else await call.identify()

    async def read_fresh(self) -> Table:
        return await self.room.refresh()

    async def read_cached(self) -> Table:
        # With SQLite, the page's state came from this very room.
        return await self.room.refresh() if self._storage.database.shared else self.room.table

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
        await self._storage.run(chat.say, self.room.table.id, seat, name, text, time.time())
        await self.room.refresh_people()

    async def delete(self) -> None:
        await self.manager.close_rooms(await self._storage.run(removal.table, self.room.table.id))
