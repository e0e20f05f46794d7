"""What the pocket edition needs of the browser. Only text crosses, so neither side holds an object of the other's."""

import logging
from collections.abc import Awaitable
from typing import Protocol

from spacemaze.table.refusals import Refusal, Unavailable

logger = logging.getLogger(__name__)


class Browser(Protocol):
    def store(self, name: str, arguments: str) -> Awaitable[str]:
        """Calls a function of `store.js`. The answer is `{"value": ...}` or `{"trouble": "full" | "blocked"}`."""

    def think(self, job: str) -> Awaitable[str]:
        """Has the other worker call `jobs.run`. Jobs are done in the order asked."""

    def cut_short(self) -> None:
        """A rival had too little time for its work."""

    def tell(self, follower: int, message: str) -> None:
        """An empty message has the page connect anew."""


def as_refusal(error: Exception) -> Refusal:
    """What the page is told of an error. One that nobody meant is logged."""
    if isinstance(error, Refusal):
        return error
    logger.error("The pocket edition failed.", exc_info=error)
    return Unavailable("pocket_failed", "That did not work. Your games are safe: try again.")
