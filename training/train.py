"""Fits the bots' network for one table size by self-play: `python -m training.train 2`. See docs/bots.md."""

import argparse
import gzip
import statistics
import time
from collections import deque
from pathlib import Path
from random import Random

import numpy as np
from scipy import sparse

from spacemaze.bots.network import read_rows
from training.learner import Learner
from training.lessons import Lessons
from training.selfplay import play_game

WEIGHTS = Path(__file__).parent.parent / "src/spacemaze/bots/weights"
MOMENTS_A_GENERATION = 10_000
GENERATIONS_REMEMBERED = 60
GENERATIONS_REVISED = 4
GENERATIONS_BY_EASY = 6
MIXED = 0.3  # the share of games with `easy` at some seats
BATCH = 1024
RATES = (1.5e-3, 3e-4)  # of learning, first and last
TRACES = (0.6, 0.2)  # λ over a whole round, first and last


def train(learner: Learner, generations: int, by_easy: int, seed: int, out: Path) -> None:
    rng, shuffler = Random(seed), np.random.default_rng(seed)
    players = learner.players
    memory: deque[Lessons] = deque(maxlen=GENERATIONS_REMEMBERED)
    games = 0
    for generation in range(generations):
        fresh, rows = Lessons(players), read_rows(learner.weights())
        while len(fresh) < MOMENTS_A_GENERATION * players:
            play_game(fresh, rows, rng, [True] * players if generation < by_easy else _easy_seats(players, rng))
        memory.append(fresh)
        games += len(fresh.rounds)

        rate, trace = (first * (last / first) ** (generation / generations) for first, last in (RATES, TRACES))
        recent = list(memory)[-generation // 3 - 1 :]
        revised = [fresh, *rng.choices(recent, k=GENERATIONS_REVISED)]
        features = sparse.vstack([lessons.features() for lessons in revised], "csr")
        chances = np.split(learner.chances(features), np.cumsum([len(lessons) for lessons in revised]))
        a_moment = trace ** (1 / (3 * players + 1))
        targets = np.concatenate([part.targets(now, a_moment) for part, now in zip(revised, chances, strict=False)])
        wanted = np.flatnonzero(np.concatenate([lessons.wanted for lessons in revised]))
        batches = np.array_split(shuffler.permutation(wanted), len(wanted) // (BATCH * players // 2))
        error = statistics.mean(learner.learn(features[batch], targets[batch], rate) for batch in batches)
        if generation % 10 == 9 or generation == generations - 1:
            out.write_bytes(gzip.compress(learner.weights(), mtime=0))
            print(
                f"{players} players, generation {generation + 1}: {games} games, "
                f"median {statistics.median(fresh.rounds)} rounds, "
                f"squared error {error:.4f}, {time.process_time():.0f} s",
                flush=True,
            )


def _easy_seats(players: int, rng: Random) -> list[bool]:
    """Some games have rivals that rush ahead, as people do, so that the network is not fit only for its own kind."""
    seats = rng.sample(range(players), rng.randrange(1, players) if rng.random() < MIXED else 0)
    return [seat in seats for seat in range(players)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, nargs=3, default=(200, 100, 100), help="for 2, 3 and 4 players")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="a folder, if not the package's own")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    smaller = None
    for players, generations in enumerate(options.generations, 2):
        learner = Learner(players, options.seed)
        if smaller:
            learner.inherit(smaller)
        train(learner, generations, 0 if smaller else GENERATIONS_BY_EASY, options.seed, options.out / f"{players}.gz")
        smaller = learner


if __name__ == "__main__":
    main()
