"""A browser as Python sees it: one database, and tabs that each have a host. Browser tests cover the real one."""

import asyncio
import json
import queue
import tempfile
from collections import defaultdict
from pathlib import Path

from spacemaze.pocket import jobs
from spacemaze.pocket.host import Pocket, site
from tests.page.client import PATIENCE, Client, Follower, Loop, answer_in


class Database:
    """The functions of store.js. While it is `full`, those that add fail."""

    def __init__(self):
        self.tables, self.logs, self.results, self.own, self.full = {}, {}, {}, {}, False

    def call(self, name, *arguments):
        if self.full and name in ("append", "addOutcomes", "saveOwn"):
            return {"trouble": "full"}
        functions = {"addOutcomes": self.add_outcomes, "readOwn": self.read_own, "saveOwn": self.save_own}
        functions["idsWithKeys"] = lambda: [each for each, row in self.tables.items() if "keys" in row]
        return {"value": (functions.get(name) or getattr(self, name))(*arguments)}

    def version(self, table_id):
        return self.tables.get(table_id, {"version": 0})["version"]

    def append(self, writes):
        if any(self.version(each["row"]["id"]) + len(each["lines"]) != each["row"]["version"] for each in writes):
            return False
        for each in writes:
            self.tables[each["row"]["id"]] = each["row"]
            self.logs.setdefault(each["row"]["id"], []).extend(each["lines"])
            self.results |= each["outcomes"]
        return True

    def remove(self, table_id, version):
        if version not in (None, self.version(table_id)):
            return False
        self.tables.pop(table_id, None), self.logs.pop(table_id, None)
        return True

    def read(self, table_id, after):
        return self.version(table_id), self.logs.get(table_id, [])[after:]

    def ids(self):
        return sorted(self.tables)

    def row(self, table_id):
        return self.tables.get(table_id)

    def games(self, finished):
        rows = sorted(self.tables.values(), key=lambda row: -row["updated"])
        over = [row for row in rows if row["game"]["status"] == "over"]
        return [row for row in rows if row["game"]["status"] != "over"] + over[:finished], len(over[finished:])

    def outcomes(self):
        return self.results

    def add_outcomes(self, more):
        self.results = more | self.results

    def read_own(self, name):
        return self.own.get(name, (0, None))

    def save_own(self, name, version, text):
        found, _ = self.read_own(name)
        if version in (None, found):
            self.own[name] = found + 1, text
        return version in (None, found)


class Device:
    def __init__(self):
        self.database, self.tabs, self.loop = Database(), [], Loop()

    def open(self):
        self.tabs.append(tab := Tab(self))
        self.loop.run(tab.pocket.start())
        return tab

    def close(self, tab):
        self.tabs.remove(tab)
        self.loop.run(tab.rooms.background.stop())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for tab in list(self.tabs):
            self.close(tab)
        self.loop.close()


class Tab(Client):
    """Both the page, and the `Browser` of its host."""

    def __init__(self, device):
        self.device, self.database, self.loop = device, device.database, device.loop
        self.pocket = Pocket(self, json.dumps(site("build", "0", {"en": "English"})))
        self.rooms = self.pocket.rooms
        self.searches_cut_short = 0
        self._told = defaultdict(queue.Queue)

    def another(self):
        return self.device.open()

    def send(self, name, table, seat, body):
        if not isinstance(body, bytes):
            return self._call(self.pocket.answer, name, json.dumps(body), table or "", -1 if seat is None else seat)
        return self._with_file(body, lambda path: self.pocket.answer(name, path, "", -1))

    def follow(self, table=None, spectator=False):
        told = self._told[number := len(self._told)]
        self.loop.run(self.pocket.follow(number, table or "", spectator))
        return Follower(lambda: told.get(timeout=PATIENCE), lambda: self.loop.call(self.pocket.unfollow, number))

    def back_up(self, **settings):
        pieces = []
        answer_in(self._call(self.pocket.back_up, json.dumps(settings), pieces.append))
        return "".join(pieces).encode()

    def restore(self, file):
        return answer_in(self._with_file(file, self.pocket.restore))

    async def store(self, name, arguments):
        await asyncio.sleep(0)
        given = json.loads(arguments)
        answer = self.database.call(name, *given)
        if name in ("append", "remove", "addOutcomes", "saveOwn") and answer.get("value") is not False:
            ids = [each["row"]["id"] for each in given[0]] if name == "append" else given[: name == "remove"]
            for other in set(self.device.tabs) - {self}:
                other.rooms.background.once(object(), lambda other=other: other.pocket.changed(*ids))
        return json.dumps(answer)

    async def think(self, job):
        await asyncio.sleep(0)
        return jobs.run(job)

    def cut_short(self):
        self.searches_cut_short += 1

    def tell(self, follower, message):
        self._told[follower].put(message)

    def _call(self, function, *arguments):
        return json.loads(self.loop.run(function(*arguments)))

    def _with_file(self, content, function):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "file").write_bytes(content)
            return self._call(function, f"{folder}/file")
