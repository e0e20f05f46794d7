"""A match: which bots play which edition. Each of its games follows from the seed and the game's number alone."""

import hashlib
import json
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any

from spacemaze.lab.players import Player
from spacemaze.rules.edition import Edition
from spacemaze.rules.editions.loading import load_edition
from spacemaze.rules.position import Position, state_of

GAMES_A_LAYOUT = 12


@dataclass(frozen=True)
class Match:
    study: str  # tells the matches of one run apart, in rows and in the names of records
    title: str  # the edition, as people read of it
    edition_reference: str | dict[str, Any]  # which, unlike an `Edition`, is small to send to a worker
    players: tuple[Player, ...]
    seed: int
    max_rounds: int
    layout_only: bool = False  # whether the games of a deal share only the maze, and not the hands too

    @property
    def edition(self) -> Edition:
        return load_edition(self.edition_reference)

    @property
    def seats(self) -> int:
        return len(self.players)

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def games_a_deal(self) -> int:
        return GAMES_A_LAYOUT if self.layout_only else self.seats

    @cached_property
    def mark(self) -> str:
        """Equal for two matches only if they play the same games. The letter makes it text to a spreadsheet."""
        bots = [player.identity(self.edition) for player in self.players]
        facts = json.dumps([self.edition.to_dict(), bots, self.seed, self.max_rounds, self.layout_only], sort_keys=True)
        return "m" + hashlib.sha256(facts.encode()).hexdigest()[:10]

    def seating(self, game: int) -> list[int]:
        """For each seat, its bot's place in `players`."""
        return [(seat - game) % self.seats for seat in range(self.seats)]

    def opening(self, game: int) -> Position:
        deal = game // self.games_a_deal
        position = Position.new(
            self.seats, self.edition_reference, self._generator("deal", game if self.layout_only else deal)
        )
        if self.layout_only:
            laid = Position.new(self.seats, self.edition_reference, self._generator("layout", deal))
            state_of(position).maze = state_of(laid).maze
        return position

    def chance_generators(self, game: int) -> tuple[Random, Random]:
        """The generators of rolls and of draws. They are apart, so that a draw does not shift the later rolls.

        Rotations share their luck, which cancels it between the bots. But a rotation that seats the same bots as an
        earlier one would only repeat that game, and gets luck of its own.
        """
        names = self.names
        period = next(turn for turn in range(1, self.seats + 1) if names[turn:] + names[:turn] == names)
        return self._generator("rolls", game // period), self._generator("draws", game // period)

    def bot_seed(self, game: int, seat: int) -> int:
        return self._generator(f"seat {seat}", game).getrandbits(32)

    def on_layouts(self) -> "Match":
        """Many games on each maze, between equals, so that skill plays no part."""
        return replace(self, study="layout", players=self.players[:1] * self.seats, layout_only=True)

    def with_skill_gap(self, stronger: Player, weaker: Player) -> "Match":
        return replace(self, study="skill", players=(stronger, *[weaker] * (self.seats - 1)))

    def _generator(self, purpose: str, number: int) -> Random:
        # A string seeds through SHA-512, whatever PYTHONHASHSEED is.
        return Random(f"{self.seed} {self.layout_only} {purpose} {number}")
