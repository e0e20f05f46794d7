"""Fits the bots' networks by self-play, for 2, then 3, then 4 players: `python -m training.train`. See docs/bots.md."""

import argparse
import gzip
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import fmean, median

import numpy as np
from scipy import sparse

from spacemaze.bots.evaluation.network import read_rows
from training.learner import Learner
from training.samples import Samples
from training.selfplay import play_game

WEIGHTS = Path(__file__).parent.parent / "src/spacemaze/bots/evaluation/weights"
MOMENTS_A_GENERATION = 10_000
PARTS = 3  # of a generation, each played in a process of its own
GENERATIONS_REVISED = 4  # older ones, learned again beside each new one
MOMENTS_A_STEP = 512


@dataclass(frozen=True)
class Course:
    """How one table size is taught. Each pair goes from its first value to its last over the generations."""

    generations: int
    discount: float  # for each round. Without it, teams that have learned to defend see no reason to finish
    rate: tuple[float, float]
    mixed: tuple[float, float]  # the share of games with `easy` at some seats
    trace: tuple[float, float] = (0.5, 0.15)  # λ over a whole round
    by_easy: int = 0  # generations that `easy` plays alone, while the network is too poor to finish a game


COURSES = {
    2: Course(generations=350, discount=0.975, rate=(1.5e-3, 1e-4), mixed=(0.1, 0.05), by_easy=6),
    3: Course(generations=150, discount=0.96, rate=(1e-3, 1e-4), mixed=(0.8, 0.25)),
    4: Course(generations=250, discount=0.955, rate=(1e-3, 1e-4), mixed=(0.9, 0.3)),
}


def train(learner: Learner, course: Course, rng: Random, out: Path, workers: Executor) -> None:
    """Each generation's games are played while the last one's are learned."""
    players = learner.players
    shuffler = np.random.default_rng(rng.getrandbits(64))

    def at(generation: int, span: tuple[float, float]) -> float:
        return span[0] * (span[1] / span[0]) ** (generation / course.generations)

    def begin(generation: int) -> list[Future[Samples]]:
        mixed = None if generation < course.by_easy else at(generation, course.mixed)
        weights = learner.weights()
        return [workers.submit(_play, players, weights, mixed, rng.getrandbits(64)) for _ in range(PARTS)]

    memory: list[Samples] = []
    games = 0
    playing = begin(0)
    for generation in range(course.generations):
        fresh = [part.result() for part in playing]
        playing = begin(generation + 1) if generation + 1 < course.generations else []
        rounds = [length for part in fresh for length in part.rounds]
        games += len(rounds)
        memory = [*memory, *fresh][-PARTS * (generation // 3 + 1) :]
        revised = [*fresh, *rng.choices(memory, k=PARTS * GENERATIONS_REVISED)]
        trace, rate = at(generation, course.trace), at(generation, course.rate)
        error = _learn(learner, revised, course.discount, trace, rate, shuffler)
        if generation % 10 == 9 or generation == course.generations - 1:
            out.write_bytes(gzip.compress(learner.weights(), mtime=0))
            print(
                f"{players} players, generation {generation + 1}: {games} games, median {median(rounds)} rounds, "
                f"squared error {error:.4f}",
                flush=True,
            )


def _play(players: int, weights: bytes, mixed: float | None, seed: int) -> Samples:
    samples, rows, rng = Samples(players), read_rows(weights), Random(seed)
    while len(samples) * PARTS < MOMENTS_A_GENERATION * players:
        play_game(samples, rows, rng, [True] * players if mixed is None else _easy_seats(players, mixed, rng))
    return samples


def _easy_seats(players: int, mixed: float, rng: Random) -> list[bool]:
    """Rivals that rush ahead, as people do, keep the network from a truce that suits only its own kind."""
    seats = rng.sample(range(players), rng.randrange(1, players) if rng.random() < mixed else 0)
    return [seat in seats for seat in range(players)]


def _learn(
    learner: Learner, revised: list[Samples], discount: float, trace: float, rate: float, shuffler: np.random.Generator
) -> float:
    """One pass over these samples, with targets from the network as it now is. Gives the mean squared error."""
    features = sparse.vstack([samples.features() for samples in revised], "csr")
    chances = np.split(learner.chances(features), np.cumsum([len(samples) for samples in revised[:-1]]))
    a_moment = trace ** (1 / (3 * learner.players + 1))
    targets = np.concatenate(
        [samples.targets(own, discount, a_moment) for samples, own in zip(revised, chances, strict=True)]
    )
    wanted = np.flatnonzero(np.concatenate([samples.wanted for samples in revised]))
    batches = np.array_split(shuffler.permutation(wanted), 1 + len(wanted) // (MOMENTS_A_STEP * learner.players))
    return fmean(learner.learn(features[batch], targets[batch], rate) for batch in batches)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="a folder for the weights, if not the package's own")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    smaller = None
    for players, course in COURSES.items():
        learner = Learner(players, options.seed)
        if smaller:
            learner.inherit(smaller)
        with ProcessPoolExecutor(PARTS) as workers:
            train(learner, course, Random(f"{options.seed} {players}"), options.out / f"{players}.gz", workers)
        smaller = learner


if __name__ == "__main__":
    main()
