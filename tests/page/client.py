"""A page, whichever host it has. All that it is told is checked against the shapes that its types are made from."""

import asyncio
import json
import os
import secrets
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from pydantic import TypeAdapter
from pydantic_core import to_json

from spacemaze import Position, View, bots
from spacemaze.missions.journey import missions
from spacemaze.page.requests import REQUESTS
from spacemaze.page.shapes import Message
from spacemaze.table.events import Options, Seat
from spacemaze.table.opening import Maker, open_table

# As in tests.support.server, which cannot be imported where there is no server.
PATIENCE = int(os.environ.get("SPACEMAZE_TEST_PATIENCE", "90"))
ME, TOM, NOVA = {"me": True}, {"name": "Tom"}, {"bot": "easy"}
TODAY = 20_000

_adapter = cache(TypeAdapter)


class Refused(Exception):
    """Its text is the refusal's code."""


def as_sent(shape, value):
    text = to_json(value)
    _adapter(shape).validate_json(text, strict=True, extra="forbid")
    return json.loads(text)


def answer_in(sent):
    if "refusal" in sent:
        raise Refused(sent["refusal"]["code"])
    return sent["answer"]


def token():
    return secrets.token_hex(16)


def at_once(*calls):
    """What each returns, or the code of its refusal."""
    with ThreadPoolExecutor(len(calls)) as threads:
        made = [threads.submit(call) for call in calls]
    return [str(each.exception()) if isinstance(each.exception(), Refused) else each.result() for each in made]


def about_to_win(players=2, seat=0, edition="standard"):
    """The seat wins by `move ggop`, then `g board`. A bot does so by itself."""
    position = Position.new(players, edition)
    position.apply("roll " + " ".join(sorted(["g6", "o6", "p6", "ggop"] * players)))
    data = position.to_dict(whole_edition=True)
    team = data["players"][seat]
    team |= {"aliens": {"g": team["dock"], "o": "ufo", "p": "ufo"}, "tokens": data["edition"]["tokens"]["win"] - 1}
    return Position.from_dict(data | {"carrier": f"{seat}g", "first": seat, "turn": seat})


class Loop:
    """The host's event loop, on a thread of its own."""

    def __init__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def start(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop)

    def run(self, coroutine):
        return self.start(coroutine).result(PATIENCE)

    def call(self, function, *arguments):
        self._loop.call_soon_threadsafe(function, *arguments)

    def close(self):
        self.call(self._loop.stop)
        self._thread.join()
        self._loop.close()


class Follower:
    def __init__(self, receive, close):
        self._receive, self.close = receive, close

    def next(self, kind, **expected):
        """The next message of this type that has these values."""
        give_up = time.monotonic() + PATIENCE
        while time.monotonic() < give_up:
            message = as_sent(Message, json.loads(self._receive()))
            if message["type"] == kind and expected.items() <= message.items():
                return message
        raise TimeoutError(f"No {kind} with {expected} came.")


class Client:
    """A host's own kind has `send`, `follow`, `another` tab of the same player, and the host's `rooms` and `loop`."""

    def ask(self, name, table=None, seat=None, /, file=None, **body):
        answer = answer_in(self.send(name, table, seat, body if file is None else file))
        return as_sent(REQUESTS[name].answer_shape, answer)

    def make(self, *seats, **options):
        return self.ask("make_table", table={"seats": seats or [ME, TOM], **options}, token=token())["id"]

    def prepare(self, position, *seats, mission=None):
        """As `make`, but the game begins at `position`."""
        me = self.ask("rename_player", name=self.ask("me")["name"] or "Ada")
        own = Seat(player=me["id"], name=me["name"])
        wanted = [
            own if seat == ME else Seat(**seat, **({"player": me["id"], "guest": True} if "name" in seat else {}))
            for seat in seats
        ]
        options, maker = Options(hints=(0,) if mission else ()), Maker(self.loop.run(self.rooms.store.now()), me["id"])
        new = open_table(position, wanted, options, maker, mission=mission and missions()[mission].terms)
        assert self.loop.run(self.rooms.add(new.write, None))
        return new.write.table.id

    def state(self, table, **expected):
        follower = self.follow(table)
        try:
            return follower.next("state", **expected)
        finally:
            follower.close()

    def play(self, table, *actions, seat=None):
        return self.ask("play", table, seat, version=self.state(table)["version"], actions=actions)

    def click(self, table, choice=None):
        """Whoever is to act makes their legal action with this number, or the one that `easy` would."""
        turn = self.state(table)["board"]["turn"]
        view = View.from_dict(self.ask("own_view", table, turn))
        action = bots.create("easy", seed=1).choose(view) if choice is None else view.legal_actions()[choice]
        return self.play(table, str(action), seat=turn)

    def win(self, *rivals, edition="standard"):
        table = self.prepare(about_to_win(len(rivals) + 1, edition=edition), ME, *rivals)
        self.play(table, "move ggop", "g board")
        return table

    def complete(self, mission, hint=False):
        """With every star that asks for no deed."""
        table = self.prepare(about_to_win(), ME, NOVA, mission=mission)
        if hint:
            self.ask("hint", table)
        self.play(table, "move ggop", "g board")
        return table

    def lose(self, rival):
        self.ask("resign", table := self.make(ME, rival))
        return table

    def delete(self, table):
        self.ask("remove_game", table, removal="deletes")

    def games(self):
        return {game["id"]: game for game in self.ask("games", finished=1000)["games"]}

    def earned(self, today=TODAY):
        return self.ask("progress", today=today)

    def stars(self):
        """Of each mission that has any."""
        return {step["id"]: step["stars"] for step in self.ask("journey")["steps"] if any(step["stars"])}

    def scores(self):
        return {each["name"] or each["id"]: (each["won"], each["lost"]) for each in self.earned()["scores"]}

    def note(self, puzzle, *steps):
        for step in steps:
            self.ask("note_puzzle", puzzle=puzzle, step=step, token=token())

    def save_rules(self, name, rules_id=None, revision=0, limit=5):
        edition = {"extends": "standard", "name": name, "hand": {"limit": limit}}
        return self.ask("save_rules", id=rules_id or token(), revision=revision, edition=edition)["id"]

    def rules(self):
        return [(each["edition"]["name"], each["edition"]["hand"]["limit"]) for each in self.earned()["rules"]]
