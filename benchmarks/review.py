"""Times the review of whole 4-player games on one core: `python -m benchmarks.review`."""

import argparse
import pickle
import statistics
import time
from random import Random

from spacemaze import COMPILED, coach
from spacemaze.record import Record
from training.bot_games import play

SEATS = ["easy", "medium", "easy", "medium"]


def pieces(record: Record) -> list[float]:
    """The seconds that each piece takes, with its way to a worker and back."""
    seconds = []
    job = coach.begin_review(record)
    while job.review is None:
        began = time.perf_counter()
        job = pickle.loads(pickle.dumps(coach.continue_review(pickle.loads(pickle.dumps(job)))))
        seconds.append(time.perf_counter() - began)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    print("Compiled." if COMPILED else "Uncompiled.")
    rng, totals = Random(options.seed), []
    for _ in range(options.games):
        record = play(SEATS, rng)
        seconds = pieces(record)
        totals.append(sum(seconds))
        size = f"{record.final().round} rounds, {len(record.actions)} actions"
        print(f"{size}: {totals[-1]:.1f} s in {len(seconds)} pieces, the longest {max(seconds):.2f} s", flush=True)
    print(f"Median {statistics.median(totals):.1f} s, slowest {max(totals):.1f} s.")


if __name__ == "__main__":
    main()
