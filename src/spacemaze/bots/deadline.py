"""Ends a bot's search at its deadline, and counts how often that has happened in this process."""

from collections.abc import Iterator
from contextlib import contextmanager

from spacemaze.bots.search.playouts import OutOfTime

searches_cut_short = 0


@contextmanager
def until_the_deadline() -> Iterator[None]:
    global searches_cut_short
    try:
        yield
    except OutOfTime:
        searches_cut_short += 1
