"""The pocket edition in Chromium: its weight, its start beside a bare Pyodide's, clicks, and its memory. `master` and
reviews are timed beside the native build, which must choose and say the same.

make site && UV_PROJECT_ENVIRONMENT=.venv-compiled uv run --no-editable python -m benchmarks.pocket [PART...]
"""

import argparse
import json
import math
import shutil
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

import psutil
from playwright.sync_api import expect, sync_playwright
from pydantic_core import to_json

from benchmarks.page import report
from spacemaze import COMPILED, coach
from spacemaze.bots import LADDER
from spacemaze.table.bot_turn import thought
from spacemaze.table.events import parse_log
from spacemaze.table.state import Table, record_of
from tests.browser.pocket_screen import PocketScreen, choices
from tests.browser.screen import ADA_AND_BOT, PHONE
from tests.support.positions import drawn
from tests.support.site import ROOT, Site, compressed_size

SITE = ROOT / "dist/site"
T = TypeVar("T")


class Size(NamedTuple):
    starts: int
    actions: int  # before the starts
    changes: int  # at each table of `master`
    reviews: int
    games: int


FULL = Size(starts=7, actions=20, changes=60, reviews=3, games=10)
SMALL = Size(starts=1, actions=0, changes=10, reviews=1, games=1)
BARE_PAGE = """<!doctype html><link rel="icon" href="data:,"><script>
new Worker("bare.js", {type: "module"}).onmessage = () => (document.documentElement.className = "started");
</script>"""
BARE_WORKER = 'import {loadPyodide} from "./pyodide.mjs"; postMessage((await loadPyodide()).runPython("1"));'
# The time since the page began to load, at which it first had such an element.
WHEN_SHOWN = """window.shown = new Promise((done) => new MutationObserver(
    () => document.querySelector('.started, .table[data-acting="true"]') && done(performance.now())
).observe(document, {subtree: true, childList: true, attributes: true}))"""


def browser_processes() -> list[psutil.Process]:
    return [each for each in psutil.Process().children(recursive=True) if "chrom" in each.name()]


def processor_seconds() -> float:
    return sum(sum(each.cpu_times()[:4]) for each in browser_processes())


def tab_megabytes() -> float:
    """The tab's process, with its workers, and without what it shares with the rest of the browser."""
    tabs = [each for each in browser_processes() if "--type=renderer" in " ".join(each.cmdline())]
    return max(each.memory_full_info().uss for each in tabs) / 1e6


def bots_table(screen: PocketScreen, bots: list[str]) -> str:
    return screen.make(*({"bot": bot} for bot in bots))


def play_out(screen: PocketScreen, table_id: str, most_changes: float = math.inf) -> None:
    while screen.game(table_id)["status"] != "over":
        if screen.ask("offers", {"table": table_id})["version"] > most_changes:  # asking keeps the bots playing
            break
        screen.page.wait_for_timeout(500)


def timed(work: Callable[[], T]) -> tuple[T, float]:
    began = time.perf_counter()
    return work(), time.perf_counter() - began


def weight(screen: PocketScreen, size: Size) -> None:
    asked = screen.server.asked
    home = {
        name or "index.html" for name in asked[: next(at for at, name in enumerate(asked) if "runtime.json" in name)]
    }
    print(f"home: {sum(compressed_size(SITE / name) for name in home) / 1e3:.0f} KB with gzip")
    print(f"everything: {sum(compressed_size(file) for file in SITE.rglob('*') if file.is_file()) / 1e6:.2f} MB")


def start(screen: PocketScreen, size: Size) -> None:
    """Each from the browser's caches, in turn. The pocket edition opens a game that is some rounds old."""
    screen.visit().button("play-now")
    for _ in range(size.actions):
        if screen.ready():
            screen.play_one_action(0)
    screen.ready()
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as bare:
        shutil.copytree(ROOT / "node_modules/pyodide", folder, dirs_exist_ok=True)
        Path(folder, "index.html").write_text(BARE_PAGE)
        Path(folder, "bare.js").write_text(BARE_WORKER)
        bare.caching = "max-age=3600"
        screen.page.add_init_script(WHEN_SHOWN)
        times = {f"{bare.url}/": [], screen.page.url: []}
        for _ in range(1 + size.starts):
            for url, taken in times.items():
                screen.page.goto("about:blank")
                screen.page.wait_for_timeout(1000)
                before = processor_seconds()
                screen.page.goto(url)
                taken.append((screen.page.evaluate("shown") / 1000, processor_seconds() - before))
    for index, measure in enumerate(("by the clock", "of the browser's processor time")):
        alone, whole = (statistics.median(each[index] for each in taken[1:]) for taken in times.values())
        print(f"start, {measure}: bare Pyodide {alone:.2f} s, a board {whole:.2f} s ({whole / alone:.2f} times)")


def clicks(screen: PocketScreen, size: Size) -> None:
    """Each is refereed and stored. The strongest bots play at another table, so that the thinker is never idle."""
    screen.sit(drawn(), ADA_AND_BOT)
    screen.ready()
    busy = bots_table(screen, [LADDER[-1]] * 4)
    follow = "async ([url, id]) => (await import(url)).pocket.listen(id, {receive() {}, lost() {}})"
    main = screen("script[type=module]").evaluate("script => script.src")
    screen.page.evaluate(follow, [main.replace("main.js", "transport.js"), busy])
    report(screen, "a move and its undo, while a bot thinks", ['[data-die="ggop"]', '[data-id="undo"]'], "[data-die]")
    assert screen.game(busy)["status"] == "playing"


def master(screen: PocketScreen, size: Size) -> None:
    """In the browser a turn runs from the end of the one before until it is stored. Natively it is only the search."""
    here, native, cut_short = defaultdict(float), defaultdict(float), set()
    for players in (2, 4):
        play_out(screen, table_id := bots_table(screen, ["master"] * players), size.changes)
        log = parse_log(screen.log(table_id))
        screen.database("remove", table_id, None)
        screen.page.wait_for_timeout(3000)  # until its last search has ended
        table = Table.from_log(table_id, log[:2])
        for change in log[2:]:
            turn = table_id, table.turn_began.time
            if table.turn_began.time > log[1].at.time:  # the first waits for the thinker to start
                actions, seconds = timed(thought(table, "master", math.inf))
                native[turn] += seconds
                here[turn] = change.at.time - table.turn_began.time
                if actions != choices(change):
                    cut_short.add(turn)
            table = table.after(change)
    in_all, in_all_natively = sum(here.values()), sum(native.values())
    print(f"the same {len(here)} turns of `master`: {beside(in_all, in_all_natively)}")
    print(f"its median turn: {beside(statistics.median(here.values()), statistics.median(native.values()))}")
    print(f"its longest: {max(here.values()):.2f} s. The deadline changed {len(cut_short)} of them.")


def beside(here: float, native: float) -> str:
    return f"{here:.2f} s, and natively {native:.2f} s ({here / native:.2f} times)"


def review(screen: PocketScreen, size: Size) -> None:
    def made_here() -> dict:
        while (made := screen.ask("review", {"table": table_id})["review"]) is None:
            screen.page.wait_for_timeout(100)
        return made

    for _ in range(size.reviews):
        play_out(screen, table_id := bots_table(screen, ["medium", "medium"]))
        log = parse_log(screen.log(table_id))
        record = record_of(Table.from_log(table_id, log), log)
        (made, here), (expected, native) = timed(made_here), timed(partial(coach.review, record))
        assert made == json.loads(to_json(expected)), "The review is not a server's."
        print(f"the same review of {len(record.actions)} actions: {beside(here, native)}")


def memory(screen: PocketScreen, size: Size) -> None:
    """In one tab, with no reload: a game on the board, in which a bot stands in for the person, and then its review."""
    for game in range(1, size.games + 1):
        table_id = screen.make({"me": True}, *[{"bot": "medium"}] * (1 + game % 3))
        screen.visit_table({"id": table_id})
        screen.ask("give_to_bot", {"table": table_id}, seat=0)
        play_out(screen, table_id)
        screen.visit(f"replay/{table_id}")
        while screen(".review svg").count() == 0:
            screen.page.wait_for_timeout(500)
        with_garbage = tab_megabytes()
        screen.page.request_gc()
        screen.page.wait_for_timeout(2000)
        collected = tab_megabytes()
        for worker in (*screen.page.workers, *screen.page.context.service_workers):
            worker.evaluate("gc({type: 'major', flavor: 'last-resort'})")
        screen.page.wait_for_timeout(2000)
        print(
            f"after game {game}: {with_garbage:.0f} MB, {collected:.0f} MB once the page's garbage is collected, "
            f"and {tab_megabytes():.0f} MB once the workers' is too"
        )


PARTS = {part.__name__: part for part in (weight, start, clicks, master, review, memory)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS), help=" ".join(PARTS))
    parser.add_argument("--small", action="store_true", help="only to see that it works")
    options = parser.parse_args()
    if not COMPILED:
        parser.error("the native build is not compiled, so there is nothing to compare with")
    for name in options.parts:
        began = time.perf_counter()
        with tempfile.TemporaryDirectory() as profile, Site(SITE) as site, sync_playwright() as playwright:
            context = playwright.chromium.launch_persistent_context(
                profile,
                executable_path=shutil.which("chromium"),
                args=["--js-flags=--expose-gc"],
                locale="en-GB",
                **PHONE,
            )
            context.add_init_script("""try { localStorage['spacemaze.settings'] = '{"speed": "instant"}' } catch {}""")
            expect.set_options(timeout=120_000)
            screen = PocketScreen(context.pages[0], site, touch=True).visit().wait_until_installed()
            PARTS[name](screen, SMALL if options.small else FULL)
            assert screen.errors == [], screen.errors
            context.close()
        print(f"({name} took {time.perf_counter() - began:.0f} s)", flush=True)


if __name__ == "__main__":
    main()
