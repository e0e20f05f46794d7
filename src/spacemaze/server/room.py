"""One table in memory. It is only a cache: the log is the truth, and the store settles every race."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Protocol

from spacemaze.server import messages, metrics
from spacemaze.server.audience import Audience
from spacemaze.server.listener import GONE, TRY_AGAIN, Listener
from spacemaze.server.rates import Client
from spacemaze.server.settings import Limits
from spacemaze.server.storage import Storage
from spacemaze.server.story import Story
from spacemaze.store import company, logs
from spacemaze.store.logs import Write
from spacemaze.table import play
from spacemaze.table.events import Change, Event, Moment, Seated
from spacemaze.table.refusals import Refusal, Unavailable, no_such_table
from spacemaze.table.state import Table

Decision = Callable[[Table], Sequence[Event]]


class House(Protocol):
    """What a room needs of the process that it is in."""

    storage: Storage
    limits: Limits
    build: str
    process: str
    opened_at: float

    def wake_bot(self, room: "Room") -> None: ...

    def presence_changed(self, room: "Room") -> None: ...

    def forget(self, room: "Room") -> None: ...


class Room:
    def __init__(self, table: Table, house: House) -> None:
        self.table = table
        self.audience = Audience(table, house.build)
        self.last_used = time.monotonic()
        # Who pays for the bots' work: the last client to change the table.
        self.sponsor: Client = None
        self._house = house
        self._storage = house.storage
        self._lock = asyncio.Lock()
        self._waiting: set[asyncio.Future[None]] = set()
        self._idle_told: int | None = None

    @property
    def in_use(self) -> bool:
        return bool(self.audience.listeners or self.audience.programs or self._waiting or self._lock.locked())

    @property
    def idle_seat(self) -> int | None:
        """The person, if any, who has kept a table with no time limit waiting too long. An open tab is no excuse."""
        table = self.table
        waited = time.time() - max(table.turn_began.time, self._house.opened_at)
        if waited < self._house.limits.idle_player_seconds or table.options.turn_seconds is not None:
            return None
        return table.position.turn if play.may_act(table, table.position.turn) else None

    async def change(self, decide: Decision, sequel: Write | None = None) -> Table:
        """Stores what the referee decides, and only then tells anyone."""
        self.last_used = time.monotonic()
        async with self._lock:
            while True:
                now = await self._storage.now()
                try:
                    steps = self._steps(decide(self.table), now)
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
            self._house.wake_bot(self)
        return self.table

    async def refresh(self, unless_at: int | None = None) -> Table:
        """The table as it is stored, which another process may have changed."""
        async with self._lock:
            if unless_at is None or self.table.version < unless_at:
                await self._catch_up()
            return self.table

    async def refresh_company(self) -> None:
        audience = self.audience
        async with self._lock:
            found = await self._storage.run(company.read, self.table.id, audience.last_line, self._house.process)
            lines, audience.elsewhere = found
            audience.hear(lines)
            self.count_heads()

    async def log(self, version: int) -> list[str]:
        """The log's lines up to a version."""
        return (await self._read(after=0))[1][:version]

    async def wait_for_change(self, seconds: float) -> None:
        changed = asyncio.get_running_loop().create_future()
        self._waiting.add(changed)
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(changed, seconds)
        finally:
            self._waiting.discard(changed)

    async def join(self, listener: Listener) -> None:
        await self.refresh_company()
        async with self._lock:
            await self._catch_up()
            if self.audience.story is None:
                lines = await self.log(self.table.version)
                self.audience.story = await asyncio.to_thread(lambda: Story(self.table.id, logs.parse(lines)))
            self.audience.welcome(listener, self._storage.clock(), self.idle_seat)
        self._house.presence_changed(self)

    def leave(self, listener: Listener) -> None:
        self.last_used = time.monotonic()
        self.audience.listeners.remove(listener)
        self.count_heads()

    def count_heads(self) -> None:
        before, self._idle_told = self.audience.here, self.idle_seat
        self.audience.count_heads(self.table, self._idle_told)
        if self.audience.here != before:
            self._house.presence_changed(self)

    def tick(self) -> None:
        """Presence also changes by the mere passing of time."""
        if self.audience.programs or self.idle_seat != self._idle_told:
            self.count_heads()

    def wake_waiters(self) -> None:
        for changed in self._waiting:
            if not changed.done():
                changed.set_result(None)

    def _close(self, code: int) -> None:
        self._house.forget(self)
        if code == GONE:
            self.audience.send_all(messages.GONE)
        for listener in self.audience.listeners:
            listener.close(code)
        self.wake_waiters()

    def _steps(self, events: Sequence[Event], now: Moment) -> list[tuple[Change, Table]]:
        steps: list[tuple[Change, Table]] = []
        table = self.table

        def add(event: Event) -> None:
            nonlocal table
            change = table.next_change(event, now)
            table = table.after(change)
            steps.append((change, table))

        for event in events:
            add(event)
        if events:
            for event in play.stop_if_too_long(table, events[-1], self._house.limits.actions_per_table):
                add(event)
        return steps

    def _advance(self, change: Change, table: Table) -> None:
        before, self.table = self.table, table
        self.wake_waiters()
        self.audience.tell(change, before, table, self._storage.clock())
        if isinstance(change.event, Seated) or self._idle_told is not None:
            self.count_heads()

    async def _catch_up(self) -> bool:
        version, lines = await self._read(after=self.table.version)
        if version < self.table.version:
            self._close(TRY_AGAIN)
            raise Unavailable("table_restored", "The table was restored from a backup. Try again.")
        for change in logs.parse(lines):
            self._advance(change, self.table.after(change))
        return bool(lines)

    async def _read(self, after: int) -> tuple[int, list[str]]:
        found = await self._storage.run(logs.read, self.table.id, after)
        if found is None:
            self._close(GONE)
            raise no_such_table()
        return found
