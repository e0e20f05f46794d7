"""What runs inside a worker. It imports nothing of the server, so that a worker stays small."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


def become_worker() -> None:
    """A worker gives way to the server, leaves Ctrl+C to it, and never outlives it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(5)
    threading.Thread(target=_leave_with_the_server, daemon=True).start()


def _leave_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


def timed(job: Callable[[], T]) -> tuple[T | Exception, float]:
    """The job's outcome, and its processor time. One that is refused is paid for too."""
    began = time.thread_time()
    try:
        return job(), time.thread_time() - began
    except Exception as error:
        return error, time.thread_time() - began
