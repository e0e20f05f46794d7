"""Recorded games, and the TD(λ) targets that the network is to learn from them."""

from array import array

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from spacemaze.bots.evaluation.features import FEATURES_A_TEAM

Floats = NDArray[np.float32]


class Samples:
    """Games, moment after moment. A lesson is one moment as one seat sees it."""

    def __init__(self, players: int) -> None:
        self.players = players
        self.rounds: list[int] = []  # of each game
        self.wanted = array("b")  # for each lesson, whether its seat played as the network is to play
        self._features = array("H")
        self._ends = array("i", [0])  # of each lesson's features
        self._luck = array("f")
        self._rolls = array("b")
        self._results: dict[int, int | None] = {}  # the winners, by their games' last moments

    def __len__(self) -> int:
        return len(self._ends) - 1

    def add_moment(self, features: list[list[int]], luck: list[float], rolled: bool, wanted: list[bool]) -> None:
        """`luck` is what the last roll, or a turn played at random, gave each seat over what it could expect."""
        for own in features:
            self._features.extend(own)
            self._ends.append(len(self._features))
        self._luck.extend(luck)
        self.wanted.extend(wanted)
        self._rolls.append(rolled)

    def end_game(self, winner: int | None, rounds: int) -> None:
        self._results[len(self._rolls) - 1] = winner
        self.rounds.append(rounds)

    def features(self) -> sparse.csr_matrix:
        ones = np.ones(len(self._features), np.float32)
        shape = (len(self), self.players * FEATURES_A_TEAM)
        return sparse.csr_matrix((ones, np.array(self._features, np.int32), self._ends), shape)

    def targets(self, chances: Floats, discount: float, trace: float) -> Floats:
        """From the network's present `chances` for every lesson, with `trace` as λ. Luck is left out."""
        chances = chances.reshape(-1, self.players)
        luck = np.array(self._luck).reshape(-1, self.players)
        discounts = np.where(np.array(self._rolls, bool), discount, 1)[:, None]
        # Each target is `known + carried * the next target`.
        known = np.roll(discounts * ((1 - trace) * chances - luck), -1, axis=0)
        carried = np.roll(discounts * trace, -1, axis=0)
        for last, winner in self._results.items():
            known[last] = chances[last] if winner is None else np.arange(self.players) == winner
            carried[last] = 0
        for reach in 2 ** np.arange(9):
            known[:-reach] += carried[:-reach] * known[reach:]
            carried[:-reach] *= carried[reach:]
        return known.ravel().astype(np.float32)
