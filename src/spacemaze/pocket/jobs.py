"""All that the thinker runs. It does without pydantic, which is slow to load and large."""

import pickle
from base64 import b64decode, b64encode
from collections.abc import Callable
from typing import Any, TypeVar

# So that the thinker is ready before its first job.
from spacemaze import coach  # noqa: F401
from spacemaze.bots import deadline
from spacemaze.table import thinking  # noqa: F401

T = TypeVar("T")


def run(job: str) -> str:
    try:
        return packed(unpacked(job)())
    except Exception as error:
        return packed(error)


def watched(search: Callable[[], T]) -> tuple[T, bool]:
    """What a bot's search finds, and whether its deadline cut it short."""
    before = deadline.searches_cut_short
    return search(), deadline.searches_cut_short > before


def packed(value: object) -> str:
    return b64encode(pickle.dumps(value)).decode()


def unpacked(text: str) -> Any:
    return pickle.loads(b64decode(text))
