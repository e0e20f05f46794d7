"""What both adapters make of their arguments: the action numbers, the observations, the round limit and the rewards."""

from functools import lru_cache
from random import Random

from spacemaze.adapters.numbering import Numbering
from spacemaze.adapters.observations import Observations
from spacemaze.rules.edition import Edition
from spacemaze.rules.editions.loading import load_edition
from spacemaze.rules.errors.validation import POSITION as check
from spacemaze.rules.position import Position, state_of

_MOST_ROUNDS = 100_000

_numbering = lru_cache(maxsize=8)(Numbering)


class Setting:
    """Raises `InvalidPosition` for a game that cannot be set up."""

    def __init__(self, players: object, edition: object, max_rounds: object) -> None:
        self.edition: Edition = load_edition(edition)
        self.players: int = state_of(Position.new(players, self.edition, Random(0))).players
        self.max_rounds = check.number(max_rounds, "max_rounds", 1, _MOST_ROUNDS)
        self.numbering = _numbering(self.edition)
        self.observations = Observations(self.edition, self.players, self.max_rounds)

    def is_stopped(self, position: Position) -> bool:
        return position.round > self.max_rounds

    def rewards(self, winner: int | None) -> list[float]:
        """They add up to zero."""
        if winner is None:
            return [0.0] * self.players
        return [1.0 if seat == winner else -1 / (self.players - 1) for seat in range(self.players)]

    def __reduce__(self) -> tuple[object, ...]:
        return Setting, (self.players, self.edition.reference(), self.max_rounds)
