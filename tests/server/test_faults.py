"""Many games go on while servers are killed at random moments. SPACEMAZE_TEST_KILLS=50 makes it the full test."""

import math
import os
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest

from spacemaze.store.migrate import open_database
from spacemaze.table.events import Played
from spacemaze.table.state import Table
from tests.support.client import ADA, BEN, EASY, RemoteTable, choice, ok
from tests.support.server import PATIENCE, together, wait_for
from tests.support.tables import SHORT_GAME, stored_log

KILLS = int(os.environ.get("SPACEMAZE_TEST_KILLS", "3"))
PLAYERS = 8


class Player:
    """Plays table after table, each request through any server, and remembers what it sent and was told."""

    def __init__(self, urls):
        self.urls = urls
        self.tables = []
        self.sent = set()
        self.acknowledged = {}
        self.cut_off = 0
        self._seat = 0

    def run(self, stop):
        """Once told to stop, it still finishes its game."""
        playing, give_up = False, math.inf
        while playing or not stop.is_set():
            give_up = min(give_up, time.monotonic() + 2 * PATIENCE) if stop.is_set() else give_up
            assert time.monotonic() < give_up, "A game did not end."
            url = random.choice(self.urls)
            try:
                if not playing:
                    self.tables.append(RemoteTable.make(url, ADA, BEN, EASY, edition=SHORT_GAME))
                    playing = True
                playing = self._act(self.tables[-1].through(url))
            except httpx.TransportError as error:
                self.cut_off += not isinstance(error, httpx.ConnectError)
                time.sleep(0.1)
            except AssertionError as refused:
                if "store_failed" not in str(refused):
                    raise
                time.sleep(0.1)

    def _act(self, table):
        state = table.state(self._seat)
        seat, version = state["view"]["turn"], state["version"]
        if state["status"] == "over":
            return False
        if "bot" in state["seats"][seat]:
            time.sleep(0.05)
            return True
        if seat != self._seat:
            self._seat = seat
            return True
        action = choice(state["view"])
        self.sent.add((table.id, version + 1, action))
        answer = table.through(random.choice(self.urls)).act(seat, action, version)
        # An action whose answer was lost may be stored a moment later, and then this one is too late.
        if answer.status_code != 409:
            assert (table.id, version + 1) not in self.acknowledged, "One version was acknowledged twice."
            self.acknowledged[table.id, version + 1] = (action, ok(answer)["view"])
        return True

    def check(self, database):
        unmatched = dict(self.acknowledged)
        for remote in self.tables:
            _, log = stored_log(database, remote.id)
            assert [change.version for change in log] == list(range(1, len(log) + 1))
            table = Table.from_log(remote.id, log[:1])
            for change in log[1:]:
                table, event = table.after(change), change.event
                if isinstance(event, Played) and table.seats[event.seat].bot is None:
                    assert (remote.id, change.version, event.actions[0]) in self.sent
                    told = unmatched.pop((remote.id, change.version), None)
                    assert told in (None, (event.actions[0], table.position.view(event.seat).to_dict()))
            assert table.result.reason == "tokens"
        assert not unmatched, "Acknowledged actions were lost."


@pytest.mark.timeout(300 + 30 * KILLS)
def test_no_acknowledged_action_is_lost_or_doubled_and_every_game_ends(request, tmp_path, database_url):
    shared, stop = database_url.startswith("postgresql"), threading.Event()
    with together(tmp_path, database_url, 2 if shared else 1) as servers, ThreadPoolExecutor(PLAYERS) as pool:
        players = [Player([server.url for server in servers]) for _ in range(PLAYERS)]
        running = [pool.submit(player.run, stop) for player in players]

        def progress():
            for each in running:
                assert not each.done(), each.result()
            return sum(len(player.acknowledged) for player in players)

        try:
            for kill in range(KILLS):
                enough = progress() + 10
                wait_for(lambda: progress() >= enough, "the games to go on")  # noqa: B023
                time.sleep(random.uniform(0, 0.4))
                if shared and kill % 3 == 1:
                    request.getfixturevalue("cluster").crash()
                    request.getfixturevalue("cluster").start()
                random.choice(servers).restart()
        finally:
            stop.set()
        for each in running:
            each.result()
    with closing(open_database(database_url)) as database:
        for player in players:
            player.check(database)
    games = sum(len(player.tables) for player in players)
    actions = sum(len(player.acknowledged) for player in players)
    cut_off = sum(player.cut_off for player in players)
    print(f"\n{KILLS} kills: {games} games, {actions} actions acknowledged, {cut_off} requests cut off")
