"""The network in floating point, and its descent by Adam."""

import itertools

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import spsolve

from spacemaze.bots.evaluation.features import FEATURES_A_TEAM, GROUPS
from spacemaze.bots.evaluation.network import LARGEST_WEIGHT, ONE, UNITS
from training.samples import Floats

OUTPUT = np.repeat(np.float32([0.25, -0.25]), UNITS // 2)
DECAY = 0.2  # toward zero, so that a rare feature stays near what its kin have taught


class Learner:
    """A feature's row is the sum of several learned parts, most of them shared with like features."""

    def __init__(self, players: int, seed: int) -> None:
        self.players = players
        self._names, self._parts_of = _parts_of_features(players)
        self._features_of = self._parts_of.T.tocsr()
        shape = (self._parts_of.shape[1], UNITS)
        self.parts = np.random.default_rng(seed).normal(0, 0.005, shape).astype(np.float32)
        self._settled = self.parts.copy()  # an average over the last steps, which is what plays
        self._mean = np.zeros(shape, np.float32)
        self._square = np.zeros(shape, np.float32)
        self._steps = 0

    def inherit(self, smaller: "Learner") -> None:
        """Starts from what was learned at a smaller table, where each rival counted for more."""
        share = (smaller.players - 1) / (self.players - 1)
        for name, number in self._names.items():
            if name[0] in ("own", "rival"):
                self.parts[number] = smaller._settled[smaller._names[name]] * (share if name[0] == "rival" else 1)
        self._settled = self.parts.copy()

    def resume(self, weights: Floats) -> None:
        """Starts from a trained network, with the smallest parts that add up to its rows."""
        overlaps = self._parts_of @ self._features_of + 1e-3 * sparse.identity(len(weights))
        self.parts = (self._features_of @ spsolve(overlaps, weights / np.abs(OUTPUT) / ONE)).astype(np.float32)
        self._settled = self.parts.copy()

    def chances(self, features: sparse.csr_matrix) -> Floats:
        return _chances(features @ (self._parts_of @ self._settled))

    def learn(self, features: sparse.csr_matrix, targets: Floats, rate: float) -> float:
        """One step. Gives the mean squared error before it."""
        sums = features @ (self._parts_of @ self.parts)
        errors = _chances(sums) - targets
        slope = self._features_of @ (features.T @ ((sums > 0) * OUTPUT * errors[:, None]))
        self._steps += 1
        self._mean += 0.1 * (slope - self._mean)
        slope *= slope
        self._square += max(0.002, 1 / self._steps) * (slope - self._square)
        self.parts *= 1 - rate * DECAY
        self.parts -= rate * self._mean / (np.sqrt(self._square) + 0.03)
        if self._steps % 5 == 0:
            self._settled += 0.05 * (self.parts - self._settled)
        return float(np.mean(errors**2))

    def weights(self) -> Floats:
        """On the scale of the whole numbers that the bots add."""
        return np.clip((self._parts_of @ self._settled) * np.abs(OUTPUT) * ONE, -LARGEST_WEIGHT, LARGEST_WEIGHT)


def _chances(sums: Floats) -> Floats:
    return 1 / (1 + np.exp(-np.maximum(sums, 0) @ OUTPUT))


def _parts_of_features(players: int) -> tuple[dict[tuple[object, ...], int], sparse.csr_matrix]:
    numbers: dict[tuple[object, ...], int] = {}
    features, parts = [], []
    for team, table in itertools.product(range(players), GROUPS):
        for entry in itertools.product(*map(range, table.shape)):
            side = ("rival" if team else "own", table.name)
            names: list[tuple[object, ...]] = [(*side, entry)]
            names += [(*side, entry[0], axis, entry[axis]) for axis in (1, 2, 3) if table.shape[axis] > 1]
            if team > 0 and players > 2:
                names += [(team, table.name, "seat", entry[0], axis, entry[axis]) for axis in (1, 2)]
            for name in names:
                features.append(team * FEATURES_A_TEAM + table.at(*entry))
                parts.append(numbers.setdefault(name, len(numbers)))
    return numbers, sparse.csr_matrix((np.ones(len(parts), np.float32), (features, parts)))
