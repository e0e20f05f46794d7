"""How much the first page weighs, and how soon a click shows its effect. Needs Chromium on the path.

uv run --no-editable python -m benchmarks.page
"""

import shutil
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.screen import DESKTOP, Screen
from tests.browser.tour import CROWDED, FOUR
from tests.support.server import Server

CLICKS = 30
# From the click until the frame after the one in which `effect` has appeared or changed.
TIMED_CLICK = """async ([target, effect]) => {
    const shown = () => [...document.querySelectorAll(effect)].map((part) => part.outerHTML).join();
    const [before, start] = [shown(), performance.now()];
    document.querySelector(target).dispatchEvent(new MouseEvent('click', {bubbles: true}));
    while (shown() === before) await new Promise((go) => setTimeout(go));
    await new Promise((go) => requestAnimationFrame(() => setTimeout(go)));
    return performance.now() - start;
}"""
WEIGHT = "performance.getEntries().reduce((sum, load) => sum + (load.transferSize ?? 0), 0)"


def report(screen: Screen, what: str, targets: list[str], effect: str) -> None:
    times = []
    for click in range(CLICKS):
        times.append(screen.page.evaluate(TIMED_CLICK, [targets[click % len(targets)], effect]))
        screen.page.wait_for_timeout(700)  # until the animation has ended
    print(f"{what}: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms")
    print("  each, in ms:", *(round(time) for time in times))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for locale in ("ru", "en"):
            screen = Screen(browser.new_page(locale=locale, **DESKTOP), server).visit()
            print(f"first page, {locale}: {screen.page.evaluate(WEIGHT) / 1000:.0f} KB")
        screen.sit(CROWDED, FOUR, mine=[0])
        screen.ready()
        screen.card("right")
        screen.page.wait_for_timeout(700)  # the dice are still landing
        report(screen, "choosing a target", ['[data-cell="b2"]', '[data-cell="d4"]'], ".change")
        screen.perform("move ggop")
        screen.says("move Green")
        screen.ready()
        report(screen, "choosing an alien", ['[data-id="alien-o"]', '[data-id="alien-g"]'], ".cost")


if __name__ == "__main__":
    main()
