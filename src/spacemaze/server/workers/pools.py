"""Pools of worker processes, so that no long work holds up the event loop."""

import asyncio
import logging
import multiprocessing
import os
import signal
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import nullcontext, suppress
from typing import TypeVar

from spacemaze.server import metrics
from spacemaze.server.workers.inside import become_worker

T = TypeVar("T")

_THINKING_SECONDS = 0.9
# However many jobs are waiting, they share this much, so that the last of them is not late.
_QUEUE_SECONDS = 1.0
# Far beyond any bot's deadline, and long enough for a process to start on a busy machine.
_STUCK_SECONDS = 60

logger = logging.getLogger(__name__)


class Worker:
    """One process, started when first needed and again after it dies. Its death costs no other worker's turn."""

    def __init__(self) -> None:
        self._executor: ProcessPoolExecutor | None = None
        self._pid: int | None = None

    async def run(self, work: Callable[[], T]) -> tuple[T, float]:
        loop = asyncio.get_running_loop()
        try:
            async with asyncio.timeout(_STUCK_SECONDS):
                if self._executor is None:
                    # A spawned process, unlike a forked one, holds none of the server's sockets.
                    self._executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), become_worker)
                    self._pid = await loop.run_in_executor(self._executor, os.getpid)
                began = time.monotonic()
                return await loop.run_in_executor(self._executor, work), time.monotonic() - began
        except BaseException:
            self.stop()
            raise

    def stop(self) -> None:
        if self._pid in [child.pid for child in multiprocessing.active_children()]:
            assert self._pid is not None
            with suppress(OSError):
                os.kill(self._pid, signal.SIGTERM)
        if self._executor is not None:
            self._executor.shutdown(wait=False, cancel_futures=True)
        self._executor = self._pid = None


class Pool:
    """Workers that take their jobs in the order asked."""

    def __init__(self, size: int) -> None:
        self._workers = [Worker() for _ in range(size)]
        self._free = list(self._workers)
        self._vacancy = asyncio.Semaphore(size)
        # Ordinary jobs wait here first, so that an urgent one has few ahead of it.
        self._queue = asyncio.Semaphore(size)
        self._jobs = 0

    async def run(self, make_work: Callable[[float], Callable[[], T]], urgent: bool = False) -> tuple[T, float]:
        """Gives `make_work` the seconds that can be spared. Returns what the work found, and how long it took."""
        self._jobs += 1
        try:
            async with nullcontext() if urgent else self._queue, self._vacancy:
                work = make_work(min(_THINKING_SECONDS, _QUEUE_SECONDS * len(self._workers) / self._jobs))
                # The one used last is used next, so a quiet server starts only one.
                worker = self._free.pop()
                try:
                    return await worker.run(work)
                except BrokenExecutor:
                    metrics.BOT_FAILURES.inc()
                    logger.warning("A worker died, and is being replaced.")
                    return await worker.run(work)
                finally:
                    self._free.append(worker)
        finally:
            self._jobs -= 1

    def stop(self) -> None:
        for worker in self._workers:
            worker.stop()


class Pools:
    """Quick bots, slow bots with hints, and study (reviews, trials and long logs) never wait for each other."""

    def __init__(self, size: int) -> None:
        self.quick, self.slow, self.study = (Pool(size) for _ in range(3))

    def stop(self) -> None:
        for pool in (self.quick, self.slow, self.study):
            pool.stop()
