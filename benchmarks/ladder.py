"""Who beats whom, and how long their games take. The figures are in docs/bots.md. All parts take about three hours.

Usage: python benchmarks/ladder.py [rungs] [raid] [crowds] [strangers] [lengths]
"""

import math
import runpy
import sys
from itertools import pairwise
from pathlib import Path

from matches import match, rounds_of, run, table_of
from outsider import Counter

from spacemaze.bots import LADDER

Greedy = runpy.run_path(str(Path(__file__).parents[1] / "examples/own_bot.py"))["Greedy"]


def rungs() -> None:
    """Each against the one below. A rating is Elo's: 400 points more are odds of ten to one."""
    rating = 1000.0
    for lower, higher in pairwise(LADDER):
        share = match([higher, lower], {"hard": 100, "master": 200}.get(higher, 400)).value
        rating += 400 * math.log10(share / (1 - share))
        print(f"  {higher} is rated {rating:.0f}")


def raid() -> None:
    for lower, higher in pairwise(LADDER):
        match([higher, lower], {"draco": 200, "hard": 60, "master": 40}.get(higher, 400), "raid")
    match(["hard", "medium"], 60, "raid")


def crowds() -> None:
    """One against three of the rung two below."""
    for lower, higher in zip(LADDER, LADDER[2:], strict=False):
        match([higher, *[lower] * 3], {"draco": 100, "hard": 24, "master": 24}.get(higher, 200))


def strangers() -> None:
    """Rivals that do not play as the network does."""
    match(["easy", "random"], 200)
    match(["medium", "easy"], 400)
    match(["medium", "easy"], 400, "heist")
    match(["medium", lambda _: Counter()], 100, label="medium against a count of distances")
    match([lambda _: Greedy(), "easy"], 200, label="the example bot against easy")
    for name, games in (("medium", 400), ("hard", 40), ("master", 40)):
        match([name, *["easy"] * 3], games)


def lengths() -> None:
    for name in ("easy", "medium", "master"):
        for players in (2, 4):
            games = {2: 40, 4: 7}[players] if name == "master" else 300
            print(f"{players} {name}: {rounds_of(table_of(name, players, games))}", flush=True)


if __name__ == "__main__":
    run(rungs, raid, crowds, strangers, lengths, chosen=sys.argv[1:])
