"""One table in memory, with its bots and its review. The log is the truth, and the store settles races between tabs."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from spacemaze.coach import ReviewJob
from spacemaze.page.host import Decision, NewLog
from spacemaze.page.limits import Limits
from spacemaze.page.logs import read_record, read_story
from spacemaze.page.messages import Reader
from spacemaze.page.shapes import Message, ReviewProgress
from spacemaze.page.story import Story
from spacemaze.pocket import thinking
from spacemaze.pocket.browser import Browser, as_refusal
from spacemaze.pocket.store import CLOCK, Store
from spacemaze.records.record import Record
from spacemaze.table import play
from spacemaze.table.bot_turn import bot_to_play, thought
from spacemaze.table.events import Change, Moment, parse_log
from spacemaze.table.refusals import Unavailable, no_such_table
from spacemaze.table.state import Table

LIMITS = Limits()
# To spare the battery, bots and reviews stop this long after the page has left their table.
IDLE_SECONDS = 20.0
RETRY_SECONDS = 2.0

Tell = Callable[[Message], None]

logger = logging.getLogger(__name__)


def now() -> Moment:
    return Moment(time=round(time.time(), 3), clock=CLOCK)


@contextmanager
def reading_a_log() -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, AssertionError) as error:
        raise Unavailable("pocket_damaged", "This game cannot be read.") from error


class Room:
    def __init__(self, story: Story, browser: Browser, build: str) -> None:
        self.followers: dict[int, tuple[Reader, Tell]] = {}
        self.gone = False
        self._story = story
        self._browser = browser
        self._store = Store(browser)
        self._build = build
        self._lock = asyncio.Lock()
        self._last_used = time.monotonic()
        self._bots: asyncio.Task[None] | None = None
        self._review: ReviewJob | None = None
        self._reviewing: asyncio.Task[None] | None = None

    @classmethod
    async def load(cls, table_id: str, browser: Browser, build: str) -> "Room":
        version, lines = await Store(browser).read(table_id)
        if not version:
            raise no_such_table()
        with reading_a_log():
            story = read_story(table_id, lines)
            assert story.table.version == version == len(lines)
        return cls(story, browser, build)

    @property
    def table(self) -> Table:
        return self._story.table

    @property
    def in_use(self) -> bool:
        return not self.gone and (bool(self.followers) or time.monotonic() - self._last_used < IDLE_SECONDS)

    def use(self) -> None:
        self._last_used = time.monotonic()
        self._wake_bots()

    def join(self, follower: int, reader: Reader, tell: Tell) -> None:
        self.followers[follower] = reader, tell
        tell(reader.state(self.table, self._story.whole(), self._build, CLOCK))

    def leave(self, follower: int) -> None:
        if self.followers.pop(follower, None):
            self.use()

    async def change(self, decide: Decision, sequel: NewLog | None = None) -> Table:
        """Stores what the referee decides, and only then tells anyone."""
        async with self._lock:
            while True:
                await self._catch_up()
                steps = play.changes_from(self.table, decide(self.table), now(), LIMITS.actions_per_table)
                if not steps:
                    return self.table
                if await self._store.append((steps[-1][1], [change for change, _ in steps]), *filter(None, [sequel])):
                    for change, table in steps:
                        self._advance(change, table)
                    return self.table

    async def refresh(self) -> Table:
        """The table as it is stored, which another tab may have changed."""
        return await self.change(lambda _: [])

    async def record(self, table: Table) -> Record:
        _, lines = await self._store.read(table.id)
        return read_record(table, lines[: table.version])

    async def review(self) -> ReviewProgress:
        if self._review is None:
            record = await self.record(self.table)
            self._review = self._review or ReviewJob(record)
        job = self._review
        if self._reviewing and self._reviewing.done():
            ended, self._reviewing = self._reviewing, None
            ended.result()  # if it failed, the page is told once, and the next request goes on
        if job.review is None and self._reviewing is None:
            self._reviewing = asyncio.create_task(self._carry_on(job))
        return {"done": job.done, "total": job.total, "review": job.review}

    async def _carry_on(self, job: ReviewJob) -> None:
        # One piece is queued at a time, so a bot's move waits for no more than that.
        while job.review is None and self.in_use:
            job.add(await thinking.think(self._browser, job.next_piece()))

    async def _catch_up(self) -> None:
        version, lines = await self._store.read(self.table.id, after=self.table.version)
        if version < self.table.version:
            self.gone = True
            self._tell_all({"type": "gone"})
            raise no_such_table()
        with reading_a_log():
            for change in parse_log(lines):
                self._advance(change, self.table.after(change))
            assert self.table.version == version

    def _advance(self, change: Change, table: Table) -> None:
        news = self._story.follow(change, table)
        for reader, tell in self.followers.values():
            tell(reader.state(table, news, self._build, CLOCK))
        self._wake_bots()

    def _tell_all(self, message: Message) -> None:
        for _, tell in self.followers.values():
            tell(message)

    def _wake_bots(self) -> None:
        if self.table.bot_to_act and (self._bots is None or self._bots.done()):
            self._bots = asyncio.create_task(self._play_for_bots())

    async def _play_for_bots(self) -> None:
        while (table := self.table).bot_to_act and self.in_use:
            try:
                actions = await self._choose(table)
                await self.change(partial(play.play_for_bot, version=table.version, actions=actions))
            except Exception as error:
                self._tell_all({"type": "refused", "reason": as_refusal(error).to_dict()})
                await asyncio.sleep(RETRY_SECONDS)

    async def _choose(self, table: Table) -> list[str]:
        try:
            return await thinking.think(self._browser, thought(table, bot_to_play(table), thinking.BOT_SECONDS))
        except Exception:
            # A device may have no memory for a second worker. The game goes on, with a bot that needs none.
            logger.exception("A bot failed.")
            return thought(table, "easy", thinking.BOT_SECONDS)()
