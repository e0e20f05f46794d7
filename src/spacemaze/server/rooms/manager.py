"""All that one server process holds: its rooms, and the sweeps that keep them moving."""

import asyncio
import logging
import secrets
import socket
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from functools import partial

from spacemaze.page.logs import read_table
from spacemaze.server import metrics
from spacemaze.server.background import BackgroundTasks
from spacemaze.server.http.rates import Client, Rates
from spacemaze.server.rooms.bot_turns import BotTurns
from spacemaze.server.rooms.homes import Homes
from spacemaze.server.rooms.process_sync import ProcessSync
from spacemaze.server.rooms.room import Room
from spacemaze.server.rooms.sign_ins import SignIns
from spacemaze.server.rooms.storage import Storage
from spacemaze.server.settings import Settings
from spacemaze.server.workers.long_work import LongWork
from spacemaze.server.workers.pools import Pools
from spacemaze.server.workers.reviews import Reviews
from spacemaze.store import clock, logs, upkeep
from spacemaze.store.database import Database
from spacemaze.table import play
from spacemaze.table.keys import PlayerId, is_table_id
from spacemaze.table.listing import Listing
from spacemaze.table.refusals import NotFound, Unavailable, no_such_table
from spacemaze.table.state import Table

_TICK_SECONDS = 1.0
# The process that stored a change plays the bot's turn after it. Others step in only when it seems to have died.
_HEAD_START_SECONDS = 3.0

logger = logging.getLogger(__name__)


class RoomManager:
    serve_also: Callable[[socket.socket], Awaitable[None]]  # given by whatever runs the application

    def __init__(self, database: Database, settings: Settings, build: str) -> None:
        self.settings = settings
        self.limits = settings.limits
        self.build = build
        self.process = secrets.token_hex(8)
        self.opened_at = time.time()
        self.closing = False
        self.rooms: dict[str, Room] = {}
        self.rates = Rates(settings.limits)
        self.background = BackgroundTasks()
        self.storage = Storage(database, self.background)
        self._pools = Pools(settings.bot_workers)
        self._bots = BotTurns(self._pools, self.rates.bot_seconds, settings.rate_limits)
        self.work = LongWork(self._pools, self.rates)
        self.reviews = Reviews(self.work, self._pools.study, self.rates.bot_seconds, self.background)
        self._sync = ProcessSync(self, self.background)
        self.homes = Homes()
        self.sign_ins = SignIns(self.storage)
        self.sweeps: list[Callable[[float], Awaitable[None]]] = []  # that others want run, with the clock's reading
        self._loading: dict[str, asyncio.Task[Room]] = {}
        self._damaged: set[str] = set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        metrics.ROOMS.set_function(lambda: len(self.rooms))
        self.background.every(_TICK_SECONDS, self._sweep)
        self.background.every(_TICK_SECONDS, self._tend_rooms)
        self.background.every(60, self.rates.tidy)
        if self.settings.prune_days is not None:
            self.background.every(3600, partial(self._prune, self.settings.prune_days))
        try:
            async with self._sync.in_touch():
                try:
                    yield
                finally:
                    await self.background.stop()
        finally:
            self._pools.stop()
            self.work.close()
            self.storage.close()

    def begin_closing(self) -> None:
        """Answers the requests that are waiting for news, so that they do not hold up the stop."""
        self.closing = True
        for room in self.rooms.values():
            room.wake_waiters()

    async def room(self, table_id: str) -> Room:
        room = self.rooms.get(table_id)
        if room is None:
            if not is_table_id(table_id):
                raise no_such_table()
            if table_id not in self._loading:
                self._loading[table_id] = asyncio.create_task(self._load(table_id))
            room = await asyncio.shield(self._loading[table_id])
        room.last_used = time.monotonic()
        return room

    def check_new_table(self, table: Table, client: Client) -> None:
        if table.status != "over" and any(seat.bot for seat in table.seats):
            self.rates.bot_seconds.check(client)
        self.rates.tables.take(client)

    def admit(self, table: Table, client: Client) -> None:
        """Takes in a table that has just been stored."""
        metrics.TABLES_MADE.inc()
        room = self.rooms.setdefault(table.id, Room(table, self))
        room.sponsor = client
        self.tell_homes(table, table.players)
        self.wake_bot(room)

    def tell_homes(self, table: Table, whose: set[PlayerId]) -> None:
        # With PostgreSQL, this process hears of it as the others do.
        if not self.storage.database.shared and self.homes.of(table.id, whose):
            self.homes.tell(Listing.of(table), whose, self.storage.clock())

    async def close_rooms(self, deleted: Iterable[str]) -> None:
        for room in [self.rooms[table_id] for table_id in deleted if table_id in self.rooms]:
            # Finding its table gone, the room tells its listeners.
            with suppress(NotFound):
                await room.refresh()

    def wake_bot(self, room: Room) -> None:
        if room.table.bot_to_act and not self.closing:
            self.background.again(("bot", room.table.id), partial(self._bots.take_turn, room))

    def presence_changed(self, room: Room) -> None:
        self._sync.report(room)

    def forget(self, room: Room) -> None:
        if self.rooms.get(room.table.id) is room:
            del self.rooms[room.table.id]

    async def _load(self, table_id: str) -> Room:
        try:
            versions = await self.storage.run(logs.versions, [table_id])
            if versions and table_id in self._damaged:
                raise _damaged()
            self._damaged.discard(table_id)
            async with self.work.holding_a_log(versions.get(table_id, 0)):
                found = await self.storage.read_log(table_id)
                if found is None:
                    raise no_such_table()
                table = await self.work.on_a_log(None, partial(read_table, table_id), found[1])
        except (ValueError, LookupError, AssertionError) as error:
            logger.error("The log of table %s cannot be read (%s).", table_id, type(error).__name__)
            self._damaged.add(table_id)
            raise _damaged() from error
        finally:
            del self._loading[table_id]
        return self.rooms.setdefault(table_id, Room(table, self))

    async def _sweep(self) -> None:
        """Finds the bot turns and deadlines that are due, whichever process stored them and however long ago."""
        reading = await self.storage.wind_clock()
        head_start = _HEAD_START_SECONDS if self.storage.database.shared else 0
        for table_id in await self.storage.run(clock.due_tables, reading, head_start):
            self.background.once(("bot", table_id), partial(self._attend, table_id, reading))
        for sweep in self.sweeps:
            await sweep(reading)

    async def _attend(self, table_id: str, reading: float) -> None:
        room = await self.room(table_id)
        await room.change(lambda table: play.call_time(table, reading))
        self.wake_bot(room)

    async def _tend_rooms(self) -> None:
        long_ago = time.monotonic() - self.limits.idle_table_seconds
        for room in list(self.rooms.values()):
            if room.in_use:
                room.tick()
            elif room.last_used < long_ago and not room.table.bot_to_act:
                self.forget(room)

    async def _prune(self, days: float) -> None:
        stale = await self.storage.run(upkeep.stale_tables, days)
        pruned = 0
        for some in upkeep.handfuls(stale):
            pruned += await self.storage.run(upkeep.prune, some, days)
        if pruned:
            logger.info("Pruned the games that had not changed for %g days: %d.", days, pruned)
            await self._sync.reread_rooms()
        if pruned := await self.storage.run(upkeep.prune_players, days):
            logger.info("Pruned the players who had no table and no rating: %d.", pruned)
            await self.sign_ins.recheck()


def _damaged() -> Unavailable:
    return Unavailable("table_damaged", "This table's log cannot be read. The host may restore it from a backup.")
