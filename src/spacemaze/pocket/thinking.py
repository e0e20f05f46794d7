"""Both ends of a job for the thinker: the worker that searches, so that the table's own can answer every click."""

import pickle
from base64 import b64decode, b64encode
from collections.abc import Callable
from typing import TypeVar

from spacemaze import coach  # noqa: F401  # so that the thinker is ready before its first job
from spacemaze.pocket.browser import Browser
from spacemaze.table import bot_turn  # noqa: F401

T = TypeVar("T")

BOT_SECONDS = 2.2  # for its first thought in a turn. With the later ones, a turn stays within 3
HINT_SECONDS = 1.5


async def think(browser: Browser, job: Callable[[], T]) -> T:
    outcome: T | Exception = pickle.loads(b64decode(await browser.think(_packed(job))))
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def run(job: str) -> str:
    try:
        return _packed(pickle.loads(b64decode(job))())
    except Exception as error:
        return _packed(error)


def _packed(value: object) -> str:
    return b64encode(pickle.dumps(value)).decode()
