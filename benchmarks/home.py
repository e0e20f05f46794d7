"""How soon home shows its first screen with 2,000 games, beside 20. Needs Chromium on the path.

uv run --no-editable python -m benchmarks.home
"""

import json
import shutil
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import Any

import httpx
from playwright.sync_api import Browser, sync_playwright

from spacemaze import Position
from spacemaze.store import logs
from spacemaze.store.migrate import open_database
from spacemaze.table.events import Ended, Moment, Options, Result, Seat
from spacemaze.table.keys import PlayerId
from spacemaze.table.opening import Maker, open_table
from tests.browser.screen import DESKTOP
from tests.support.server import Server

SIZES, TRIALS, GOING = (20, 2000), 5, 5
# From the start of the navigation until the frame that has both lists.
WATCH = """window.firstScreen = new Promise((done) => new MutationObserver(() => {
    if (document.querySelector('.your-turn li') && document.querySelector('.finished li'))
        requestAnimationFrame(() => done(performance.now()));
}).observe(document, { subtree: true, childList: true }))"""


def stored_for(server: Server, count: int, by_player: bool) -> dict[str, Any]:
    """What the browser of someone with so many games remembers."""
    player = httpx.post(f"{server.url}/api/players", json={"name": "Ada"}).json() | {"name": "Ada"}
    whose = PlayerId(player["id"]) if by_player else None
    tables, writes = {}, []
    for number in range(count):
        at = Moment(time=time.time(), clock=0)
        seats = [Seat(name="Ada", player=whose), Seat(bot="easy")]
        new = open_table(Position.new(2), seats, Options(), Maker(at, player=whose))
        table, log = new.table, new.log
        if number < count - GOING:
            log.append(table.next_change(Ended(result=Result(winner=number % 2, reason="resigned")), at))
            table = table.after(log[-1])
        writes.append(logs.Write(table, log))
        keys = [key for key in new.keys if key]
        tables[table.id] = {"host_key": new.host_key, "keys": keys, "seats": [0][: len(keys)], "offered": True}
    with closing(open_database(server.database)) as database:
        logs.append(database, writes)
    return {"tables": tables, "players": [player] if by_player else []}


def first_screen_ms(browser: Browser, server: Server, stored: dict[str, Any]) -> float:
    entries = [{"name": f"spacemaze.{name}", "value": json.dumps(value)} for name, value in stored.items()]
    state: Any = {"origins": [{"origin": server.url, "localStorage": entries}]}
    with closing(browser.new_context(storage_state=state, **DESKTOP)) as context:
        page = context.new_page()
        page.add_init_script(WATCH)
        page.goto(server.url)
        return float(page.evaluate("firstScreen"))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for by_player, whose in ((True, "a player's games"), (False, "games by the browser's keys")):
            stores = [stored_for(server, size, by_player) for size in SIZES]
            trials = [[first_screen_ms(browser, server, stored) for stored in stores] for _ in range(TRIALS)]
            few, many = (statistics.median(times) for times in zip(*trials, strict=True))
            print(f"{whose}: {few:.0f} ms with {SIZES[0]}, {many:.0f} ms with {SIZES[1]}: {many / few:.2f} times")


if __name__ == "__main__":
    main()
