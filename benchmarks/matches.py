"""Matches between bots in this process, for the bots' benchmarks. They give the same results on any machine."""

import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from spacemaze import Position, bots
from spacemaze.estimates import Estimate, Ratio, Sample

LAST_ROUND = 200

Entrant = str | Callable[[int], bots.Bot]  # a name, or what makes a bot from a seed


@dataclass(frozen=True)
class Game:
    winner: int | None  # its place among the entrants
    seat: int | None  # of the winner
    rounds: int
    tokens: list[int]


def play(entrants: Sequence[Entrant], edition: object, deal: str, shift: int) -> Game:
    """The first entrant sits at seat `shift`. The games of one deal have the same maze, hands and rolls."""
    players, cards, dice = len(entrants), Random(f"cards {deal}"), Random(f"dice {deal}")
    position = Position.new(players, edition, cards)
    makers = [partial(bots.create, each) if isinstance(each, str) else each for each in entrants]
    team = [makers[(seat - shift) % players](cards.getrandbits(32)) for seat in range(players)]
    while position.winner is None and position.round <= LAST_ROUND:
        if position.phase in ("roll", "draw"):
            position.apply(position.chance(dice if position.phase == "roll" else cards))
        else:
            position.apply(team[position.turn].choose(position.view(position.turn)))
    seat, tokens = position.winner, [player["tokens"] for player in position.to_dict()["players"]]
    return Game(None if seat is None else (seat - shift) % players, seat, position.round, tokens)


def match(entrants: Sequence[Entrant], games: int, edition: object = "standard", label: str = "") -> Estimate:
    """The first entrant's share of the games, printed too. It plays each deal from every seat."""
    label = label or f"{entrants[0]} against {len(entrants) - 1} {entrants[1]} in {edition}"
    players, wins, played = len(entrants), Ratio(), []
    for deal in range(games // players):
        results = [play(entrants, edition, f"match {deal}", shift) for shift in range(players)]
        wins.add(Sample(sum(game.winner == 0 for game in results), players, players))
        played += results
    share = wins.share()
    print(
        f"{label}: {wins.top} of {share.games}, {share.value:.1%} ({share.low:.0%} to {share.high:.0%}); "
        f"{rounds_of(played)}",
        flush=True,
    )
    return share


def table_of(name: str, players: int, games: int, edition: object = "standard") -> list[Game]:
    """One bot at every seat, with a new deal for each game."""
    return [play([name] * players, edition, f"{name} {players} {deal}", 0) for deal in range(games)]


def rounds_of(games: Sequence[Game]) -> str:
    rounds = sorted(game.rounds for game in games)
    return (
        f"median {statistics.median(rounds):g} rounds, 90% within {rounds[(9 * len(rounds) - 1) // 10]}, "
        f"{sum(game.winner is None for game in games)} unfinished"
    )


def run(*parts: Callable[[], None], chosen: Sequence[str]) -> None:
    """The parts that are named, or else all."""
    by_name = {part.__name__: part for part in parts}
    for name in chosen or by_name:
        by_name[name]()
