"""Work that takes a while. None of it may hold up a table, and each client pays for its own."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import partial
from typing import TypeVar

from spacemaze.rules.position import View
from spacemaze.scene.offers import offers
from spacemaze.scene.shapes import Offers
from spacemaze.server.http.rates import Client, Rates
from spacemaze.server.workers.inside import timed
from spacemaze.server.workers.pools import Pool, Pools
from spacemaze.table.refusals import Unavailable

T = TypeVar("T")

_SHORT_LOG = 100_000  # characters: about 20 ms of work, and as long as most games get
_FEW_LINES = 1000
_FEW_ACTIONS = 20_000  # their offers take some milliseconds. A built-in edition has 7,342 in all

logger = logging.getLogger(__name__)


class LongWork:
    def __init__(self, pools: Pools, rates: Rates) -> None:
        self._pools = pools
        self._rates = rates
        # Threads share the interpreter with the event loop, so more of them would only slow it down.
        self._threads = ThreadPoolExecutor(2, "work")
        self._long_logs = asyncio.Lock()

    def offers(self, client: Client, view: View) -> Offers | None:
        """At once, to go with a state. If that would be too much, the page has to ask for them."""
        if self._rates.work_seconds.wait(client) or len(view.legal_actions()) > _FEW_ACTIONS:
            return None
        began = time.thread_time()
        made = offers(view)
        self._rates.work_seconds.spend(client, time.thread_time() - began)
        return made

    async def on_a_thread(self, client: Client, job: Callable[[], T]) -> T:
        return await self._charged(
            client, lambda: asyncio.get_running_loop().run_in_executor(self._threads, timed, job)
        )

    async def in_a_process(self, client: Client, job: Callable[[], T]) -> T:
        async def run() -> tuple[T | Exception, float]:
            # Someone is looking at an empty page, so it goes ahead of the reviews.
            return (await self._run(self._pools.study, lambda _: partial(timed, job), urgent=True))[0]

        return await self._charged(client, run)

    def holding_a_log(self, lines: int) -> AbstractAsyncContextManager[None]:
        """Long ones are read one at a time, or each would wait for a worker with its megabytes in memory."""
        return self._long_logs if lines > _FEW_LINES else nullcontext()

    async def on_a_log(self, client: Client, read: Callable[[Sequence[str]], T], lines: Sequence[str]) -> T:
        """A short log is not worth the way to another process."""
        where = self.on_a_thread if sum(map(len, lines)) < _SHORT_LOG else self.in_a_process
        return await where(client, partial(read, lines))

    async def think(self, client: Client, make_job: Callable[[float], Callable[[], T]]) -> T:
        async with self._rates.bot_seconds.one_at_a_time(client):
            return await self.as_a_bot(client, self._pools.slow, make_job)

    async def study(self, client: Client, job: Callable[[], T]) -> T:
        async with self._rates.bot_seconds.one_at_a_time(client):
            outcome, _ = await self.as_a_bot(client, self._pools.study, lambda _: partial(timed, job))
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    async def as_a_bot(self, client: Client, pool: Pool, make_job: Callable[[float], Callable[[], T]]) -> T:
        found, seconds = await self._run(pool, make_job)
        self._rates.bot_seconds.spend(client, seconds)
        return found

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)

    async def _charged(self, client: Client, run: Callable[[], Awaitable[tuple[T | Exception, float]]]) -> T:
        async with self._rates.work_seconds.one_at_a_time(client):
            outcome, seconds = await run()
            self._rates.work_seconds.spend(client, seconds)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    async def _run(
        self, pool: Pool, make_job: Callable[[float], Callable[[], T]], urgent: bool = False
    ) -> tuple[T, float]:
        try:
            return await pool.run(make_job, urgent)
        except Exception as error:
            logger.exception("A worker failed.")
            raise Unavailable("work_failed", "The server could not work that out. Try again.") from error
