"""Where games are played: in this process or on this machine's cores. `cluster` has the third place."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Protocol

from spacemaze.lab.errors import LabError
from spacemaze.lab.running import interrupts
from spacemaze.lab.running.game import Batch

Task = Callable[[], Batch]

TASKS_A_WORKER = 12  # results are taken in order, so there must be work queued behind one long game
DEATHS_ALLOWED = 3  # in a row, with no result between them

_in_a_task = threading.Event()


class Workers(Protocol):
    """A queue of tasks. Each gives its result once, in the order of submission, however often it had to be run."""

    def has_room(self) -> bool: ...

    def submit(self, task: Task) -> None: ...

    def next_result(self) -> Batch: ...

    def close(self) -> None: ...


def local_workers(jobs: int) -> Workers:
    return ThisProcess() if jobs == 1 else Processes(jobs)


class ThisProcess:
    """Where a bot's author can set a breakpoint."""

    def __init__(self) -> None:
        self._tasks: list[Task] = []

    def has_room(self) -> bool:
        return not self._tasks

    def submit(self, task: Task) -> None:
        self._tasks.append(task)

    def next_result(self) -> Batch:
        return self._tasks.pop()()

    def close(self) -> None:
        self._tasks.clear()


class Processes:
    def __init__(self, jobs: int) -> None:
        self._jobs = min(jobs, 61) if os.name == "nt" else jobs  # the most that Windows can wait for
        self._queue: deque[tuple[Task, Future[Batch]]] = deque()
        # Nothing is ever sent. The workers see the line close when the run ends, even if this process is killed.
        self._workers_end, self._own_end = multiprocessing.Pipe(duplex=False)
        self._pool = self._new_pool()

    def has_room(self) -> bool:
        return len(self._queue) < TASKS_A_WORKER * self._jobs

    def submit(self, task: Task) -> None:
        self._queue.append((task, self._start(task)))

    def next_result(self) -> Batch:
        for _ in range(DEATHS_ALLOWED):
            with suppress(BrokenProcessPool):
                batch = self._queue[0][1].result()
                self._queue.popleft()
                return batch
            self._pool.shutdown()
            self._pool = self._new_pool()
            self._queue = deque(
                (task, future if future.done() and not future.exception() else self._start(task))
                for task, future in self._queue
            )
        raise workers_keep_dying()

    def close(self) -> None:
        self._own_end.close()
        self._pool.shutdown(cancel_futures=True)
        self._workers_end.close()

    def _new_pool(self) -> ProcessPoolExecutor:
        # Forking is not safe beside the progress bar's thread.
        context = multiprocessing.get_context("spawn")
        return ProcessPoolExecutor(self._jobs, context, initializer=_start_worker, initargs=(self._workers_end,))

    def _start(self, task: Task) -> Future[Batch]:
        try:
            with interrupts.deferred(), interrupts.blocked():
                return self._pool.submit(_work, task)
        except BrokenProcessPool as error:
            lost: Future[Batch] = Future()
            lost.set_exception(error)
            return lost


def workers_keep_dying() -> LabError:
    return LabError("The workers keep dying; a bot may be ending its process, or using up the memory.")


def _start_worker(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_run, args=(pipe,), daemon=True).start()


def _work(task: Task) -> Batch:
    _in_a_task.set()
    try:
        return task()
    finally:
        _in_a_task.clear()


def _end_with_the_run(pipe: Connection) -> None:
    with suppress(EOFError, OSError):
        pipe.recv()
    # Between tasks a result may be half sent, and the pool would wait for the other half for ever.
    _in_a_task.wait(timeout=2)
    os._exit(0)
