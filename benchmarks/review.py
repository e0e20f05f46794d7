"""Reviews whole games on one core: how long it takes, and what it says of each bot. `python -m benchmarks.review`"""

import argparse
import pickle
import statistics
import time
from collections import defaultdict
from random import Random

from spacemaze import COMPILED, coach
from spacemaze.coach.summary import SeatTotals
from spacemaze.records.record import Record
from training.bot_games import play

FAR_GOAL = {"extends": "standard", "tokens": {"win": 99}}  # so that a game lasts all its rounds
EDITIONS = {
    "standard": "standard",
    "raid": "raid",
    "endless": FAR_GOAL,
    "eight-feet": FAR_GOAL | {"move_die": ["gggooopp", "gggooppp", "ggoooppp"]},
}


def timed(record: Record) -> tuple[coach.Review, list[float]]:
    """The review, and the CPU seconds that each piece took, with its way to a worker and back."""
    seconds = []
    job = coach.ReviewJob(record)
    while job.review is None:
        began = time.process_time()
        job.add(pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(job.next_piece()))())))
        seconds.append(time.process_time() - began)
    return job.review, seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", default="easy,medium,easy,medium", help="one for each seat; the seats rotate")
    parser.add_argument("--games", type=int, default=5)
    parser.add_argument("--edition", choices=EDITIONS, default="standard")
    parser.add_argument("--rounds", type=int, default=100, help="after which a game is stopped")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    print("Compiled." if COMPILED else "Uncompiled.")
    rng, names, totals = Random(options.seed), options.bots.split(","), []
    by_bot: defaultdict[str, list[SeatTotals]] = defaultdict(list)
    for _ in range(options.games):
        record = play(names, rng, EDITIONS[options.edition], options.rounds)
        began = time.process_time()
        coach.highlights(record)
        story = time.process_time() - began
        review, seconds = timed(record)
        totals.append(sum(seconds))
        for name, seat in zip(names, review["seats"], strict=True):
            by_bot[name].append(seat)
        names = [*names[1:], names[0]]
        size = f"{record.final().round} rounds, {len(record.actions)} actions"
        pieces = f"{totals[-1]:.1f} s in {len(seconds)} pieces, the longest {max(seconds):.2f} s"
        judged = "every turn" if review["complete"] else "some turns"
        print(f"{size}: {pieces}, judging {judged}. The story: {story:.2f} s.", flush=True)
    print(f"Median {statistics.median(totals):.1f} s, slowest {max(totals):.1f} s.")
    for name, seats in by_bot.items():
        print(f"{name}: {statistics.fmean(seat['slips'] for seat in seats):.1f} slips in a game.")


if __name__ == "__main__":
    main()
