"""Trying house rules: bots play them beside `standard`. The page holds the games so far, so the host keeps nothing."""

import math
import time
from random import Random
from typing import Annotated, Any, Literal

from pydantic import Field
from typing_extensions import TypedDict

from spacemaze import COMPILED, bots
from spacemaze.estimates import RISK, Estimate, Lengths, Ratio, Sample
from spacemaze.rules.editions.loading import check_deal, load_edition
from spacemaze.rules.position import Position
from spacemaze.table.turns import awaits_chance

BOT = "medium" if COMPILED else "easy"
LAST_ROUND = 100
MOST_GAMES = 2000  # of both editions together
_SECONDS_A_PIECE = 0.5
_FEWEST_TO_JUDGE = 20


class Outcome(TypedDict):
    r: Annotated[int, Field(ge=1, le=LAST_ROUND)]  # rounds
    w: Annotated[int, Field(ge=0, le=3)] | None  # the winner, or none if the game was stopped


class Figure(TypedDict):
    value: float
    low: float
    high: float | None  # none where the games set no bound


class Findings(TypedDict):
    games: int
    unfinished: int
    rounds: Figure | None  # the median
    seats: list[Figure]  # each one's share of the finished games
    fairness: Literal["unknown", "even", "uneven"]


class Trial(TypedDict):
    outcomes: list[Outcome]  # of the edition and of `standard`, in turn
    playing: dict[str, Any] | None  # the position of the game in hand, without its edition
    enough: bool
    bot: str
    last_round: int
    own: Findings
    standard: Findings
    length: Literal["longer", "shorter", "noise"]


def play_on(edition: dict[str, Any], players: int, outcomes: list[Outcome], playing: dict[str, Any] | None) -> Trial:
    """For a moment more. A game can stop at any action, so a slow edition keeps no worker long."""
    editions = (load_edition(edition), load_edition("standard"))
    check_deal(editions[0], players)
    rng, stop_at, outcomes = Random(), time.monotonic() + _SECONDS_A_PIECE, list(outcomes)
    bot = bots.create(BOT)
    position = Position.from_dict(playing | {"edition": editions[len(outcomes) % 2]}) if playing else None
    while time.monotonic() < stop_at and len(outcomes) < MOST_GAMES:
        position = position or Position.new(players, editions[len(outcomes) % 2], rng)
        if position.winner is not None or position.round > LAST_ROUND:
            outcomes.append({"r": min(position.round, LAST_ROUND), "w": position.winner})
            position = None
        else:
            position.apply(
                position.chance(rng) if awaits_chance(position) else bot.choose(position.view(position.turn))
            )
    own, standard = findings(outcomes[0::2], players), findings(outcomes[1::2], players)
    return {
        "outcomes": outcomes,
        "playing": position.to_dict() | {"edition": None} if position else None,
        "enough": len(outcomes) >= MOST_GAMES,
        "bot": BOT,
        "last_round": LAST_ROUND,
        "own": own,
        "standard": standard,
        "length": length_beside(own["rounds"], standard["rounds"]),
    }


def findings(outcomes: list[Outcome], players: int) -> Findings:
    lengths, wins = Lengths(), [Ratio() for _ in range(players)]
    for outcome in outcomes:
        lengths.add([outcome["r"]])
        for seat, ratio in enumerate(wins):
            ratio.add(Sample(outcome["w"] == seat, outcome["w"] is not None, 1))
    # Each seat is a chance to be fooled, but of two seats one mirrors the other.
    shares = [share for ratio in wins if (share := ratio.share(RISK if players == 2 else RISK / players))]
    uneven = any(not share.low <= 1 / players <= share.high for share in shares)
    median = lengths.median()
    return {
        "games": len(outcomes),
        "unfinished": len(outcomes) - wins[0].deals,
        "rounds": _figure(median) if median else None,
        "seats": [_figure(share) for share in shares],
        "fairness": "unknown" if wins[0].deals < _FEWEST_TO_JUDGE else "uneven" if uneven else "even",
    }


def length_beside(own: Figure | None, standard: Figure | None) -> Literal["longer", "shorter", "noise"]:
    return "longer" if _above(own, standard) else "shorter" if _above(standard, own) else "noise"


def _figure(estimate: Estimate) -> Figure:
    return {"value": estimate.value, "low": estimate.low, "high": None if math.isinf(estimate.high) else estimate.high}


def _above(one: Figure | None, other: Figure | None) -> bool:
    return one is not None and other is not None and other["high"] is not None and one["low"] > other["high"]
