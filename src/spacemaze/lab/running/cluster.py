"""Games on a Dask cluster. Its scheduler runs a dead worker's tasks again, and each future is read once."""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any

from spacemaze.extras import needing
from spacemaze.lab.errors import LabError
from spacemaze.lab.running.game import Batch
from spacemaze.lab.running.workers import DEATHS_ALLOWED, TASKS_A_WORKER, Task, workers_keep_dying

with needing("dask", "--scheduler"):
    import distributed

_SECONDS_TO_CONNECT = 10
_SECONDS_BETWEEN_COUNTS = 2


class Cluster:
    def __init__(self, address: str, tell: Callable[[str], None]) -> None:
        self._address = address
        self._queue: deque[tuple[Task, Any]] = deque()
        self._submitted = 0
        self._workers = 0
        self._counted = -float("inf")
        # Dask logs a traceback with each fault that is told here in a sentence.
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        try:
            connect: Any = distributed.Client
            self._client = connect(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError):
            raise LabError(f"No Dask scheduler answers at {address}.") from None
        if not self._count_workers():
            tell(f"The scheduler at {address} has no workers yet; waiting for one.")

    def has_room(self) -> bool:
        return len(self._queue) < TASKS_A_WORKER * max(self._count_workers(), 1)

    def submit(self, task: Task) -> None:
        self._submitted += 1
        self._queue.append((task, self._start(task, self._submitted)))

    def next_result(self) -> Batch:
        number = self._submitted - len(self._queue) + 1
        task, future = self._queue.popleft()
        for _ in range(DEATHS_ALLOWED):
            # The scheduler gives up on a task that was merely queued at a few workers as they died.
            with self._plain_errors(), suppress(distributed.KilledWorker):
                batch: Batch = future.result()
                return batch
            future = self._start(task, number)
        raise workers_keep_dying()

    def close(self) -> None:
        self._queue.clear()
        self._client.close()

    def _start(self, task: Task, number: int) -> Any:
        with self._plain_errors():
            return self._client.submit(_work, task, pure=False, priority=-number)

    def _count_workers(self) -> int:
        if time.monotonic() - self._counted > _SECONDS_BETWEEN_COUNTS:
            with self._plain_errors():
                self._workers = len(self._client.nthreads())
            self._counted = time.monotonic()
        return self._workers

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if isinstance(error, CancelledError | OSError) or self._client.status != "running":
                raise LabError(f"The connection to the scheduler at {self._address} was lost.") from None
            cause = " ".join(str(error).split())[:200].rstrip(".")
            need = "its scheduler and workers need this release of spacemaze"
            raise LabError(f"The cluster cannot play a game ({type(error).__name__}: {cause}); {need}.") from None


def _work(task: Task) -> Batch:
    return task()
