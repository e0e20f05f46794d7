"""Reviews whole games on one core: how long it takes, and what it says of each bot. `python -m benchmarks.review`"""

import argparse
import pickle
import statistics
import time
from collections import defaultdict
from random import Random

from spacemaze import COMPILED, coach
from spacemaze.records.record import Record
from training.bot_games import play


def timed(record: Record) -> tuple[coach.Review, list[float]]:
    """The review, and the seconds that each piece took, with its way to a worker and back."""
    seconds = []
    job = coach.ReviewJob(record)
    while job.review is None:
        began = time.perf_counter()
        job.add(pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(job.next_piece()))())))
        seconds.append(time.perf_counter() - began)
    return job.review, seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", default="easy,medium,easy,medium", help="one for each seat; the seats rotate")
    parser.add_argument("--games", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    print("Compiled." if COMPILED else "Uncompiled.")
    rng, names, totals = Random(options.seed), options.bots.split(","), []
    by_bot: defaultdict[str, list[dict[str, float]]] = defaultdict(list)
    for _ in range(options.games):
        record = play(names, rng)
        review, seconds = timed(record)
        totals.append(sum(seconds))
        for name, seat in zip(names, review["seats"], strict=True):
            by_bot[name].append(seat)
        names = [*names[1:], names[0]]
        size = f"{record.final().round} rounds, {len(record.actions)} actions"
        print(f"{size}: {totals[-1]:.1f} s in {len(seconds)} pieces, the longest {max(seconds):.2f} s", flush=True)
    print(f"Median {statistics.median(totals):.1f} s, slowest {max(totals):.1f} s.")
    for name, seats in by_bot.items():
        loss, luck = (100 * statistics.fmean(seat[key] for seat in seats) for key in ("loss", "luck"))
        print(f"{name}: in a game, {loss:.0f} points lost by choice, and {luck:+.0f} of luck.")


if __name__ == "__main__":
    main()
