"""Ctrl-C, which must end a run with its results whole."""

import math
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_REPEAT_SECONDS = 2


@contextmanager
def repeats_ignored() -> Iterator[None]:
    """A program that runs this one may pass on a Ctrl-C that has already arrived, which would cut the results short."""
    pressed = -math.inf

    def interrupt() -> None:
        nonlocal pressed
        if time.monotonic() - pressed > _REPEAT_SECONDS:
            pressed = time.monotonic()
            raise KeyboardInterrupt

    with _on_ctrl_c(interrupt):
        yield


@contextmanager
def deferred() -> Iterator[None]:
    """Holds Ctrl-C back, so that no game is half saved or half counted."""
    presses: list[None] = []
    with _on_ctrl_c(lambda: presses.append(None)):
        yield
    if presses:
        signal.raise_signal(signal.SIGINT)


@contextmanager
def blocked() -> Iterator[None]:
    """A process started meanwhile inherits the block, so Ctrl-C cannot catch it in the middle of its imports."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _on_ctrl_c(handle: Callable[[], None]) -> Iterator[None]:
    # A job in the background is told to ignore Ctrl-C, and should go on doing so.
    if threading.current_thread() is not threading.main_thread() or not callable(signal.getsignal(signal.SIGINT)):
        yield
        return
    before = signal.signal(signal.SIGINT, lambda *_: handle())
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
