"""The server as the host of one request: `page.host`, on rooms, the store and the workers."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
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
from spacemaze.store import chat, listings, logs, players, standings, subscriptions
from spacemaze.table.events import Moment
from spacemaze.table.keys import Credential, Digest, PlayerId
from spacemaze.table.players import Player, Standing, Subscription
from spacemaze.table.refusals import NotFound, TooMany, Unavailable
from spacemaze.table.seating import Presence
from spacemaze.table.state import Table

if TYPE_CHECKING:
    from spacemaze.server.push.notifier import Notifier

T = TypeVar("T")


_CLUB_LISTS = 100


class Call:
    def __init__(self, request: Request) -> None:
        self._visitor: Visitor = request.scope["visitor"]
        self.manager: RoomManager = request.app.state.manager
        self.client, self.keyring = self._visitor.client, self._visitor.keyring
        self.key: Credential | None = self._visitor.key
        self.player: Player | None = None
        self.limits = self.manager.limits
        self._request = request
        self._storage: Storage = self.manager.storage
        self._notifier: Notifier | None = request.app.state.notifier

    async def identify(self) -> Self:
        """Finds the player whose key was sent. It is never cached, so a replaced key ends at once, in any process."""
        key = self._visitor.key
        self.player = await self._storage.run(players.with_key, key) if key else None
        self.key = self.player["id"] if self.player else key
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

    async def add(self, new: NewLog) -> None:
        self.manager.check_new_table(new[0], self.client)
        if await self._storage.append(logs.Write(*new)):
            self.manager.admit(new[0], self.client)

    async def listings(self, ids: Sequence[str]) -> Listings:
        return await self._storage.run(listings.by_id, ids)

    async def own_listings(self, skip: int, most: int) -> Listings:
        assert self.keyring is not None
        return await self._storage.run(listings.owned_by, self.keyring.owner, skip, most)

    async def discard_damaged(self, table_id: str) -> None:
        try:
            await self.manager.room(table_id)
        except Unavailable as refusal:
            if refusal.code != "table_damaged":
                raise
            await self._storage.run(
                logs.discard_damaged, table_id, self.key, self.keyring.owner if self.keyring else None
            )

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

    async def replace_player_key(self, player: PlayerId, key: Digest) -> None:
        await self._storage.run(players.replace_key, player, key)
        await self.manager.close_ended_keys()

    async def delete_player(self, player: PlayerId) -> None:
        await self._storage.run(players.remove, player)
        await self.manager.close_ended_keys()

    async def player_listings(self, player: PlayerId, skip: int, most: int, over: bool = True) -> Listings:
        return await self._storage.run(listings.of_player, player, skip, most, over)

    async def count_listed(self, maker: PlayerId) -> int:
        return await self._storage.run(listings.count_listed, maker)

    async def club(self) -> tuple[Listings, Listings, list[Standing]]:
        waiting, playing = [
            await self._storage.run(listings.listed, state, _CLUB_LISTS) for state in ("open", "playing")
        ]
        return waiting, playing, await self._storage.run(standings.best, _CLUB_LISTS)

    async def subscribe(self, player: PlayerId, subscription: Subscription) -> None:
        if self._notifier is None:
            raise NotFound("no_push", "This server sends no notices.")
        self._notifier.services.check(subscription)
        limit = self.limits.subscriptions_per_player
        if not await self._storage.run(subscriptions.add, player, subscription, limit):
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
        fits = call.room.table.seat_of(call.key) is not None or call.room.table.is_host(call.key)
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
        await self._storage.run(logs.remove_table, self.room.table.id)
        # Finding its table gone, the room tells its listeners.
        with suppress(NotFound):
            await self.room.refresh()
