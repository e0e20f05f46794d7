"""What a finished game leaves behind. It is stored, and outlives its table. Scores, the ladder and ratings read it."""

from typing import Literal, Self

from pydantic import BaseModel

from spacemaze.table import missions
from spacemaze.table.keys import PlayerId
from spacemaze.table.rating import by_built_in_rules, could_be_rated
from spacemaze.table.state import Table

WON, STAYED = 0, 1

# Why a game would not move anyone on the ladder. The first three count in no score either.
Uncounted = Literal["mission", "stopped", "forked", "head_start", "house_rules", "stand_in"]


class Place(BaseModel):
    """A person has a name, and a guest or a program no player. Below `STAYED` come those who resigned."""

    rank: int
    player: PlayerId | None = None
    name: str | None = None
    bot: str | None = None
    rating: tuple[int, int] | None = None  # before a rated game, and after it


class Outcome(BaseModel):
    table: str
    at: float  # in seconds since 1970
    places: list[Place]  # by seat
    rated: bool = False
    uncounted: Uncounted | None = None
    mission: str | None = None
    stars: list[int] = []  # the numbers of those that were earned, from 0

    @classmethod
    def of(cls, table: Table) -> Self:
        assert table.result is not None
        winner, last_first = table.result.winner, table.resigned[::-1]
        places = [
            Place(
                rank=STAYED + 1 + last_first.index(number) if seat.resigned else WON if number == winner else STAYED,
                name=seat.name,
                bot=seat.bot if seat.name is None else None,
            )
            for number, seat in enumerate(table.seats)
        ]
        rated = winner is not None and could_be_rated(table)
        outcome = cls(table=table.id, at=table.changed.time, places=places, rated=rated, uncounted=_uncounted(table))
        if table.mission:
            outcome.mission, outcome.stars = table.mission.id, missions.earned(table)
        return outcome.with_players_of(table)

    @property
    def players(self) -> set[PlayerId]:
        return {place.player for place in self.places if place.player}

    def place_of(self, player: PlayerId) -> Place | None:
        return next((place for place in self.places if place.player == player), None)

    def with_players_of(self, table: Table) -> Self:
        """A seat that had only a key may join a player after the game. Nothing else of an outcome ever changes."""
        for place, seat in zip(self.places, table.seats, strict=False):
            if place.player is None and not seat.guest and seat.player not in self.players:
                place.player = seat.player
        return self


def _uncounted(table: Table) -> Uncounted | None:
    assert table.result is not None
    if table.mission:
        return "mission"
    # Anyone may ask for a rematch, so it is no loss to someone who never came.
    if table.result.winner is None or table.absent:
        return "stopped"
    if table.origin == "forked":
        return "forked"
    if any(table.head_start):
        return "head_start"
    if not by_built_in_rules(table):
        return "house_rules"
    return "stand_in" if table.result.winner in table.stood_in else None
