"""What is kept of one game."""

from typing import NamedTuple


class CardUse(NamedTuple):
    """Copies of one card. Each that was drawn was then played, discarded or left."""

    drawn: int  # or dealt
    played: int
    discarded: int
    left: int


class Row(NamedTuple):
    game: int
    winner: int | None  # a seat, or None if the game was stopped unfinished
    rounds: int
    grabs: int  # from the hub
    robberies: int
    deliveries: int
    comeback: bool  # whether the winner once had fewer tokens than a rival
    tokens: tuple[int, ...]
    cards: dict[str, CardUse]
