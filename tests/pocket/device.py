"""A browser as Python sees it: one database, and tabs that each have a host. Browser tests cover the real one."""

import asyncio
import json
from base64 import b64encode
from functools import wraps

from pydantic import TypeAdapter

from spacemaze import View, bots
from spacemaze.page.requests import REQUESTS
from spacemaze.page.shapes import Message
from spacemaze.pocket import thinking
from spacemaze.pocket.host import Pocket, site
from tests.support.server import PATIENCE

TWO_PEOPLE = [{"name": "Ada"}, {"name": "Boris"}]


class Refused(Exception):
    """Its text is the refusal's code."""


def in_a_loop(test):
    return wraps(test)(lambda **fixtures: asyncio.run(test(**fixtures)))


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0)


class Database:
    """The functions of store.js. Those named in `full` fail."""

    def __init__(self):
        self.tables, self.logs, self.full = {}, {}, ()

    def append(self, writes):
        if any(
            len(self.logs.get(each["row"]["id"], [])) + len(each["lines"]) != each["row"]["version"] for each in writes
        ):
            return False
        for each in writes:
            self.tables[each["row"]["id"]] = each["row"]
            self.logs.setdefault(each["row"]["id"], []).extend(each["lines"])
        return True

    def read(self, table_id, after):
        return self.tables.get(table_id, {"version": 0})["version"], self.logs.get(table_id, [])[after:]

    def ids(self):
        return sorted(self.tables, key=lambda each: -self.tables[each]["updated"])

    def rows(self, ids):
        return [self.tables[each] for each in ids if each in self.tables]

    def remove(self, table_id):
        del self.tables[table_id], self.logs[table_id]


class Tab:
    def __init__(self, database=None):
        self.database = database or Database()
        self.pocket = Pocket(self, json.dumps(site("build", "0", {"en": "English"})))
        self.told = []
        self.jobs = []
        self.thinker = asyncio.Lock()

    async def store(self, name, arguments):
        await asyncio.sleep(0)
        if name in self.database.full:
            return json.dumps({"trouble": "full"})
        return json.dumps({"value": getattr(self.database, name)(*json.loads(arguments))})

    async def think(self, job):
        self.jobs.append(job)
        async with self.thinker:
            await asyncio.sleep(0)
            return thinking.run(job)

    def tell(self, follower, message):
        TypeAdapter(Message).validate_json(message, strict=True)
        self.told.append(json.loads(message))
        if self.told[-1]["type"] == "state":
            assert self.told[-1]["version"] <= len(self.database.logs[self.told[-1]["id"]]), "shown, and not stored"

    async def ask(self, name, at=None, seat=None, /, file=None, **body):
        key = "" if at is None else at["host_key"] if seat is None else at["keys"][seat]
        text = json.dumps(body) if file is None else b64encode(file).decode()
        sent = json.loads(await self.pocket.answer(name, text, at["id"] if at else "", key))
        if "refusal" in sent:
            raise Refused(sent["refusal"]["code"])
        if name in REQUESTS:
            TypeAdapter(REQUESTS[name].answer_shape).validate_json(json.dumps(sent["answer"]), strict=True)
        return sent["answer"]

    async def make(self, seats=TWO_PEOPLE, **more):
        return await self.ask("make_table", table={"seats": seats, **more})

    async def follow(self, table, follower=1):
        hello = {"keys": table["keys"], "host_key": table["host_key"]}
        return await self.pocket.rooms.follow(follower, table["id"], json.dumps(hello))

    async def click(self, table, choice=None):
        """Whoever is to act makes their legal action with this number, or the one that `easy` would."""
        turn = self.database.tables[table["id"]]["game"]["turn"]
        view = View.from_dict(await self.ask("own_view", table, turn))
        action = bots.create("easy", seed=1).choose(view) if choice is None else view.legal_actions()[choice]
        return await self.ask("play", table, turn, version=len(self.log(table)), actions=[str(action)])

    def log(self, table):
        return self.database.logs[table["id"]]
