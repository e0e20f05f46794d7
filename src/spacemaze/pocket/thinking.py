"""The pocket edition's `Workers`. A second worker, the thinker, searches, so that no click waits for that."""

from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import partial
from typing import TypeVar

from spacemaze.page.ports import Client, Search
from spacemaze.pocket.browser import Browser, as_refusal
from spacemaze.pocket.jobs import packed, unpacked, watched
from spacemaze.rules.position import View
from spacemaze.scene.offers import offers
from spacemaze.scene.shapes import Offers

T = TypeVar("T")

# The work is counted in boards, as on a server. Only a slow device meets these deadlines.
BOT_SECONDS = 2.2  # for its first thought in a turn. With the later ones, a turn stays within 3
HINT_SECONDS = 1.5


class Thinker:
    def __init__(self, browser: Browser) -> None:
        self._browser = browser

    def offers(self, client: Client, view: View) -> Offers:
        return offers(view)

    async def quick(self, client: Client, job: Callable[[], T]) -> T:
        return job()

    # The page waits for it with nothing else to ask, and the thinker may be busy or still starting.
    long = quick

    def holding_a_log(self, lines: int) -> AbstractAsyncContextManager[None]:
        return nullcontext()

    async def on_a_log(self, client: Client, read: Callable[[Sequence[str]], T], lines: Sequence[str]) -> T:
        return read(lines)

    async def hint(self, client: Client, search: Search[T]) -> T:
        return await self.study(client, search(HINT_SECONDS))

    async def bot_turn(self, client: Client, bot: str, search: Search[T], mid_turn: bool) -> T:
        found, cut_short = await self.study(client, partial(watched, search(BOT_SECONDS)))
        if cut_short:
            self._browser.cut_short()
        return found

    async def study(self, client: Client, job: Callable[[], T]) -> T:
        try:
            outcome: T | Exception = unpacked(await self._browser.think(packed(job)))
        except Exception as error:
            raise as_refusal(error) from error
        if isinstance(outcome, Exception):
            raise outcome
        return outcome
