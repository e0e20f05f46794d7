"""The reviews that are under way. They go piece by piece, so that several take turns."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from weakref import WeakKeyDictionary

from spacemaze.coach import ReviewJob
from spacemaze.page.shapes import ReviewProgress
from spacemaze.records.record import Record
from spacemaze.server.background import BackgroundTasks
from spacemaze.server.http.rates import Allowance, Client
from spacemaze.server.workers.long_work import LongWork
from spacemaze.server.workers.pools import Pool
from spacemaze.table.refusals import Unavailable

# A review that nobody has asked after for this long is put aside, until someone does.
_FORGOTTEN_SECONDS = 30


@dataclass
class _Review:
    job: ReviewJob
    asked: float = 0.0
    failure: Unavailable | None = None


class Reviews:
    def __init__(self, work: LongWork, pool: Pool, allowance: Allowance, background: BackgroundTasks) -> None:
        self._work = work
        self._pool = pool
        self._allowance = allowance
        self._background = background
        # A review is the same whenever it is made, so it is kept only as long as its room.
        self._reviews: WeakKeyDictionary[object, _Review] = WeakKeyDictionary()

    async def progress(self, client: Client, room: object, record: Callable[[], Awaitable[Record]]) -> ReviewProgress:
        if room not in self._reviews:
            self._allowance.check(client)
            self._reviews.setdefault(room, _Review(ReviewJob(await record())))
        review = self._reviews[room]
        review.asked = time.monotonic()
        if failure := review.failure:
            review.failure = None
            raise failure
        if review.job.review is None:
            self._background.once(("review", id(review)), partial(self._carry_on, client, review))
        return {"done": review.job.done, "total": review.job.total, "review": review.job.review}

    async def _carry_on(self, client: Client, review: _Review) -> None:
        job = review.job
        while job.review is None and time.monotonic() - review.asked < _FORGOTTEN_SECONDS:
            await asyncio.sleep(self._allowance.wait(client))
            try:
                job.add(await self._work.as_a_bot(client, self._pool, lambda _: job.next_piece()))
            except Unavailable as failure:
                review.failure = failure
                return
