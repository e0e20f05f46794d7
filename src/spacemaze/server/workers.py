"""The processes in which bots think, so that no thought holds up the event loop."""

import asyncio
import multiprocessing
import os
import signal
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from spacemaze.table.bot_turn import become_worker

T = TypeVar("T")

# Far beyond any bot's deadline, and long enough for a process to start on a busy machine.
_STUCK_SECONDS = 60


class Worker:
    """One process, started when first needed and again after it dies. Its death costs no other worker's turn."""

    def __init__(self) -> None:
        self._executor: ProcessPoolExecutor | None = None
        self._pid: int | None = None

    async def run(self, work: Callable[[], T]) -> T:
        loop = asyncio.get_running_loop()
        try:
            async with asyncio.timeout(_STUCK_SECONDS):
                if self._executor is None:
                    # A spawned process, unlike a forked one, holds none of the server's sockets.
                    self._executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), become_worker)
                    self._pid = await loop.run_in_executor(self._executor, os.getpid)
                return await loop.run_in_executor(self._executor, work)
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


class Lane:
    """Workers that take turns in the order asked."""

    def __init__(self, size: int) -> None:
        self._workers = [Worker() for _ in range(size)]
        self._free = list(self._workers)
        self._vacancy = asyncio.Semaphore(size)
        self._demand = 0

    @property
    def crowding(self) -> float:
        """The turns that are being played or are waiting, for each worker."""
        return self._demand / len(self._workers)

    @asynccontextmanager
    async def worker(self) -> AsyncIterator[Worker]:
        self._demand += 1
        try:
            async with self._vacancy:
                # The one used last is used next, so a quiet server starts only one.
                worker = self._free.pop()
                try:
                    yield worker
                finally:
                    self._free.append(worker)
        finally:
            self._demand -= 1

    def stop(self) -> None:
        for worker in self._workers:
            worker.stop()
