"""One table in memory. It is only a cache: the log is the truth, and the store settles every race."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Protocol, TypeVar

from spacemaze.page.host import Decision
from spacemaze.page.limits import Limits
from spacemaze.page.logs import read_record, read_story
from spacemaze.page.messages import Reader
from spacemaze.records.record import Record
from spacemaze.server import metrics
from spacemaze.server.http.rates import Client
from spacemaze.server.rooms.audience import Audience
from spacemaze.server.rooms.homes import Homes
from spacemaze.server.rooms.listener import GONE, TRY_AGAIN, Listener
from spacemaze.server.rooms.storage import Storage
from spacemaze.server.workers.long_work import LongWork
from spacemaze.store import chat, presence
from spacemaze.store.logs import Write
from spacemaze.table import play
from spacemaze.table.events import Change, Claimed, Seated, parse_log
from spacemaze.table.keys import PlayerId
from spacemaze.table.listing import shows_at_home
from spacemaze.table.refusals import Refusal, Unavailable, no_such_table
from spacemaze.table.state import Table

T = TypeVar("T")


class Manager(Protocol):
    """What a room needs of the process that it is in."""

    storage: Storage
    work: LongWork
    limits: Limits
    build: str
    process: str
    opened_at: float
    homes: Homes

    def wake_bot(self, room: "Room") -> None: ...

    def presence_changed(self, room: "Room") -> None: ...

    def forget(self, room: "Room") -> None: ...

    def tell_homes(self, table: Table, whose: set[PlayerId]) -> None: ...


class Room:
    def __init__(self, table: Table, manager: Manager) -> None:
        self.table = table
        self.audience = Audience(manager.build)
        self.last_used = time.monotonic()
        # Who pays for the bots' work: the last client to change the table.
        self.sponsor: Client = None
        self._manager = manager
        self._storage = manager.storage
        self._lock = asyncio.Lock()
        self._waiting: set[asyncio.Future[None]] = set()
        self._idle_told: int | None = None
        self._record: tuple[int, Record] | None = None

    @property
    def in_use(self) -> bool:
        return bool(self.audience.listeners or self.audience.programs or self._waiting or self._lock.locked())

    @property
    def idle_seat(self) -> int | None:
        """The person, if any, who has kept a table with no time limit waiting too long. An open tab is no excuse."""
        table = self.table
        waited = time.time() - max(table.turn_began.time, self._manager.opened_at)
        if waited < self._manager.limits.idle_player_seconds or table.options.turn_seconds is not None:
            return None
        return table.position.turn if play.may_act(table, table.position.turn) else None

    async def change(self, decide: Decision, sequel: Write | None = None) -> Table:
        """Stores what the referee decides, and only then tells anyone."""
        self.last_used = time.monotonic()
        async with self._lock:
            while True:
                now = await self._storage.now()
                try:
                    steps = play.changes_from(
                        self.table, decide(self.table), now, self._manager.limits.actions_per_table
                    )
                except Refusal:
                    # A no is final only if it was said of the table as it really stands.
                    if await self._catch_up():
                        continue
                    raise
                if steps and await self._storage.append(Write(steps[-1][1], [change for change, _ in steps], sequel)):
                    break
                if not await self._catch_up() and not steps:
                    return self.table
            for change, table in steps:
                metrics.CHANGES.labels(change.event.kind).inc()
                self._advance(change, table)
        if self.table.bot_to_act:
            self._manager.wake_bot(self)
        return self.table

    async def refresh(self, unless_at: int | None = None) -> Table:
        """The table as it is stored, which another process may have changed."""
        async with self._lock:
            if unless_at is None or self.table.version < unless_at:
                await self._catch_up()
            return self.table

    async def refresh_people(self) -> None:
        """Rereads the chat, and who is connected to other processes."""
        audience, table_id = self.audience, self.table.id
        async with self._lock:
            audience.hear(await self._storage.run(chat.read, table_id, audience.last_line))
            audience.elsewhere = await self._storage.run(presence.elsewhere, table_id, self._manager.process)
            self.update_presence()

    async def record(self, client: Client, table: Table) -> Record:
        """The last one is kept, as a replay asks for it piece after piece."""
        if self._record is None or self._record[0] != table.version:
            self._record = table.version, await self._from_log(client, table, partial(read_record, table))
        return self._record[1]

    async def wait_for_change(self, seconds: float) -> None:
        changed = asyncio.get_running_loop().create_future()
        self._waiting.add(changed)
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(changed, seconds)
        finally:
            self._waiting.discard(changed)

    async def join(self, listener: Listener, reader: Reader) -> None:
        await self.refresh_people()
        async with self._lock:
            await self._catch_up()
            if self.audience.story is None:
                # Nobody is kept from their table by the limit on work.
                self.audience.story = await self._from_log(None, self.table, partial(read_story, self.table.id))
            self.audience.welcome(listener, reader, self._storage.clock(), self.idle_seat)
        self._manager.presence_changed(self)

    def leave(self, listener: Listener) -> None:
        self.last_used = time.monotonic()
        del self.audience.listeners[listener]
        if self.table.status == "over" and not self.audience.listeners:
            self.audience.story = None  # up to 2 MB, for someone who is leafing through old games
        self.update_presence()

    def update_presence(self) -> None:
        before, self._idle_told = self.audience.here, self.idle_seat
        self.audience.update_presence(self.table, self._idle_told)
        if self.audience.here != before:
            self._manager.presence_changed(self)

    def tick(self) -> None:
        """Presence also changes by the mere passing of time."""
        if self.audience.programs or self.idle_seat != self._idle_told:
            self.update_presence()

    def wake_waiters(self) -> None:
        for changed in self._waiting:
            if not changed.done():
                changed.set_result(None)

    def _close(self, code: int) -> None:
        self._manager.forget(self)
        if code == GONE:
            self.audience.send_all({"type": "gone"})
            self._manager.homes.tell_gone(self.table.id, self.table.players)
        for listener in self.audience.listeners:
            listener.close(code)
        self.wake_waiters()

    def _advance(self, change: Change, table: Table) -> None:
        before, self.table = self.table, table
        self.wake_waiters()
        self.audience.tell(change, before, table, self._storage.clock())
        if shows_at_home(table, change.event):
            self._manager.tell_homes(table, before.players | table.players)
        if isinstance(change.event, Seated | Claimed) or self._idle_told is not None:
            self.update_presence()

    async def _catch_up(self) -> bool:
        version, lines = await self._read(after=self.table.version)
        if version < self.table.version:
            self._close(TRY_AGAIN)
            raise Unavailable("table_restored", "The table was restored from a backup. Try again.")
        for change in parse_log(lines):
            self._advance(change, self.table.after(change))
        return bool(lines)

    async def _from_log(self, client: Client, table: Table, read: Callable[[Sequence[str]], T]) -> T:
        async with self._manager.work.holding_a_log(table.version):
            _, lines = await self._read(after=0)
            return await self._manager.work.on_a_log(client, read, lines[: table.version])

    async def _read(self, after: int) -> tuple[int, list[str]]:
        found = await self._storage.read_log(self.table.id, after)
        if found is None:
            self._close(GONE)
            raise no_such_table()
        return found
