"""The least that can host the page: tables in a dictionary, and all work done on the spot."""

import json

from pydantic import TypeAdapter
from pydantic_core import to_json

from spacemaze.page.bodies import Hello
from spacemaze.page.limits import Limits
from spacemaze.page.messages import Reader
from spacemaze.page.requests import REQUESTS
from spacemaze.page.shapes import Message
from spacemaze.page.story import Story
from spacemaze.scene.offers import offers
from spacemaze.table import play
from spacemaze.table.bot_turn import bot_to_play, thought
from spacemaze.table.events import Moment
from spacemaze.table.keys import digest
from spacemaze.table.state import record_of


def as_sent(shape, value):
    """As the page gets it, having checked that it has the shape that the page's types are made from."""
    text = to_json(value)
    TypeAdapter(shape).validate_json(text, strict=True, extra="forbid")
    return json.loads(text)


class InMemory:
    key = keyring = player = None
    limits = Limits()

    def __init__(self):
        self.states = []
        self._reader = None

    async def ask(self, name, key=None, **body):
        self.key = key and digest(key)
        return as_sent(REQUESTS[name].answer_shape, await REQUESTS[name].answer(self, body))

    def follow(self, key):
        self._reader = Reader(Hello(keys=[key]), None, offers)
        self._tell(self._story.whole())

    async def now(self):
        return Moment(time=0, clock=0)

    async def work(self, job):
        return job()

    long_work = work

    async def think(self, make_job):
        return make_job(0.01)()

    async def add(self, new):
        table, self._log = new
        self._story = Story(table.id, self._log)
        return True

    async def read_fresh(self):
        return self._story.table

    read_cached = read_fresh

    async def record(self, table):
        return record_of(table, self._log)

    async def change(self, decide):
        for change, table in play.changes_from(self._story.table, decide(self._story.table), await self.now(), 10**6):
            self._log.append(change)
            self._tell(self._story.follow(change, table))
        if table.bot_to_act:
            actions = thought(table, bot_to_play(table), 1)()
            await self.change(lambda now: play.play_for_bot(now, now.version, actions))
        return table

    def _tell(self, news):
        self.states.append(as_sent(Message, self._reader.state(self._story.table, news, "", 0)))
