"""Hints, reviews and other work that takes a while. None of it may hold up a table."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from spacemaze import coach
from spacemaze.record import Record
from spacemaze.rules.position import View
from spacemaze.server.chores import Chores
from spacemaze.server.rates import Client, Rates
from spacemaze.server.room import Room
from spacemaze.server.workers import Lane, Lanes
from spacemaze.store import logs
from spacemaze.table.refusals import Unavailable
from spacemaze.table.state import Table, record_of

T = TypeVar("T")

# A review that nobody has asked after for this long is put aside, until someone does.
_FORGOTTEN_SECONDS = 30

logger = logging.getLogger(__name__)


@dataclass
class _Review:
    job: coach.Reviewing
    asked: float = 0.0
    failure: Unavailable | None = None

    def next_piece(self, _seconds: float) -> Callable[[], coach.Reviewing]:
        return partial(coach.continue_review, self.job)


class Study:
    def __init__(self, lanes: Lanes, rates: Rates, chores: Chores) -> None:
        self._lanes = lanes
        self._rates = rates
        self._chores = chores
        # Threads share the interpreter with the event loop, so more of them would only slow it down.
        self._threads = ThreadPoolExecutor(2, "study")
        # A review is the same whenever it is made, so it is kept only as long as its room.
        self._reviews: WeakKeyDictionary[Room, _Review] = WeakKeyDictionary()

    async def compute(self, client: Client, work: Callable[[], T]) -> T:
        """For work of milliseconds: on a thread, and at the client's expense."""

        def timed() -> T:
            began = time.thread_time()
            try:
                return work()
            finally:
                loop.call_soon_threadsafe(self._rates.work_seconds.spend, client, time.thread_time() - began)

        loop = asyncio.get_running_loop()
        self._rates.work_seconds.check(client)
        return await loop.run_in_executor(self._threads, timed)

    async def record(self, client: Client, room: Room, table: Table) -> Record:
        """The game up to `table`'s version. It holds every secret."""
        self._rates.work_seconds.check(client)
        lines = await room.log(table.version)
        return await self.compute(client, lambda: record_of(table, logs.parse(lines)))

    async def hint(self, client: Client, view: View) -> dict[str, Any]:
        self._rates.bot_seconds.check(client)
        return await self._in_worker(client, self._lanes.slow, lambda seconds: partial(coach.hint, view, seconds))

    async def review(self, client: Client, room: Room) -> dict[str, Any]:
        """How far the review of a finished game has come. Asking sets it going."""
        if room not in self._reviews:
            self._rates.bot_seconds.check(client)
            record = await self.record(client, room, room.table)
            self._reviews.setdefault(room, _Review(coach.begin_review(record)))
        review = self._reviews[room]
        review.asked = time.monotonic()
        if failure := review.failure:
            review.failure = None
            raise failure
        if review.job.review is None:
            self._chores.once(("review", id(review)), partial(self._carry_on, client, review))
        return {"done": review.job.done, "total": review.job.total, "review": review.job.review}

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)

    async def _carry_on(self, client: Client, review: _Review) -> None:
        # Piece by piece, so that several reviews take turns.
        while review.job.review is None and time.monotonic() - review.asked < _FORGOTTEN_SECONDS:
            await asyncio.sleep(self._rates.bot_seconds.wait(client))
            try:
                review.job = await self._in_worker(client, self._lanes.study, review.next_piece)
            except Unavailable as failure:
                review.failure = failure
                return

    async def _in_worker(self, client: Client, lane: Lane, make_work: Callable[[float], Callable[[], T]]) -> T:
        try:
            found, seconds = await lane.run(make_work)
        except Exception as error:
            logger.exception("The coach failed.")
            raise Unavailable("coach_failed", "The server could not work that out. Try again.") from error
        self._rates.bot_seconds.spend(client, seconds)
        return found
