import asyncio
import operator
import os
import time
from functools import partial

import pytest

from spacemaze.server.workers import pools
from spacemaze.server.workers.pools import Pool


def with_a_lane(test):
    async def run():
        pool = Pool(1)
        try:
            return await test(pool)
        finally:
            pool.stop()

    return asyncio.run(run())


def test_a_crowd_shares_the_time_and_a_turn_in_progress_does_not_queue_again():
    begun = []

    def job(name, seconds):
        begun.append((name, seconds))
        return os.getpid

    async def crowd(pool):
        waiting = [pool.run(partial(job, number)) for number in range(20)]
        return await asyncio.gather(*waiting, pool.run(partial(job, "urgent"), urgent=True))

    [worker] = {pid for pid, _ in with_a_lane(crowd)}
    assert worker != os.getpid()
    assert [name for name, _ in begun] == [0, "urgent", *range(1, 20)]
    assert (begun[1][1], begun[-1][1]) == (pytest.approx(1 / 20), 0.9)


def test_a_worker_that_fails_or_is_stuck_is_replaced(monkeypatch):
    async def mishaps(pool):
        with pytest.raises(ZeroDivisionError):
            await pool.run(lambda _: partial(operator.truediv, 1, 0))
        stuck, _ = await pool.run(lambda _: os.getpid)
        with monkeypatch.context() as patch, pytest.raises(TimeoutError):
            patch.setattr(pools, "_STUCK_SECONDS", 0.1)
            await pool.run(lambda _: partial(time.sleep, 1000))
        return stuck, (await pool.run(lambda _: os.getpid))[0]

    stuck, replacement = with_a_lane(mishaps)
    assert stuck != replacement
