"""Who beats whom, how long games take, and the memory that they need. The figures are in docs/benchmarks.md.

Usage: python benchmarks/ladder.py [ladder] [hard] [lengths] [outsider] [memory]
"""

import sys
from pathlib import Path

from lab_speed import simulate

OUTSIDER = f"{Path(__file__).with_name('outsider.py')}:Counter"


def match(names: list[str], games: int, *options: object) -> None:
    result, _, megabytes = simulate("--bots", ",".join(names), "--games", games, *options)
    print(
        f"{','.join(Path(name).name for name in names)} {' '.join(map(str, options))}: "
        f"the first won {result['wins'][0]} of {games}, {result['unfinished']} unfinished, "
        f"median {result['median_rounds']} rounds, {megabytes:.0f} MB",
        flush=True,
    )


def ladder() -> None:
    match(["easy", "random"], 1000)
    match(["medium", "easy"], 1000)
    match(["medium", "easy", "easy", "easy"], 400)
    match(["medium", "easy"], 400, "--edition", "heist")


def hard() -> None:
    match(["hard", "medium"], 100)
    match(["hard", "medium", "medium", "medium"], 50)


def lengths() -> None:
    for players in (2, 3, 4):
        match(["easy"] * players, 120)
        match(["medium"] * players, 300)
        match(["hard"] * players, 24, "--effort", 0.01)


def outsider() -> None:
    match(["medium", OUTSIDER], 100)


def memory() -> None:
    for games in (1000, 10_000):
        match(["medium", "easy"], games, "--edition", "heist")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (ladder, hard, lengths, outsider, memory)}
    for chosen in sys.argv[1:] or parts:
        parts[chosen]()
