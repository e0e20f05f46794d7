"""Games of the network against itself, turned into samples: a position's features, and what it proved to be worth."""

from random import Random
from statistics import fmean
from typing import Any

from spacemaze import Position
from spacemaze.bots.easy import easy_plan
from spacemaze.bots.evaluation.board import BoardEvaluator, ended, value_of
from spacemaze.bots.evaluation.network import CERTAIN, Row, chance
from spacemaze.bots.evaluation.round_features import Evaluator
from spacemaze.bots.search.playouts import play_turn
from spacemaze.bots.search.turn_search import TurnSearch, best_plan
from spacemaze.rules.bits import each_bit
from spacemaze.rules.cells import CELL_NAMES, EDGE
from spacemaze.rules.chance import random_roll
from spacemaze.rules.editions.loading import load_edition
from spacemaze.rules.position import state_of
from spacemaze.rules.state import OVER, ROLL, State, seat_or_none
from spacemaze.rules.turns import roll
from training.samples import Samples

EXPLORING = 0.05  # the share of turns played at random, to meet the positions that a search also asks about
LAST_ROUND = 30
ROLLS = 8  # tried, to learn how lucky the real one was


def play_game(samples: Samples, rows: list[Row], rng: Random, by_easy: list[bool]) -> None:
    """Adds a game to the samples. `easy` plays some of the seats, or none, and the network the others."""
    state = _opening(samples.players, rng)
    seats = range(state.players)
    if rng.random() < 0.6:  # Games that begin near their end show soonest what a position is worth.
        for seat in seats:
            state.add_tokens(seat, rng.randrange(state.edition.winning_tokens))
    while state.phase != OVER and state.round <= LAST_ROUND:
        evaluator = Evaluator(state, rows)
        before, state = state, state.copy()
        luck = [0.0] * state.players
        if before.phase == ROLL:
            roll(state, *random_roll(state, rng))
            planned = state
            luck = _gains(evaluator, state, [_rolled(before, rng) for _ in range(ROLLS)])
        else:
            plan = easy_plan(before, rng.getrandbits(30)) if by_easy[before.turn] else best_plan(evaluator, before)
            if rng.random() < EXPLORING and plan.state.phase != OVER:
                plans = sorted(TurnSearch(evaluator, before, True).run().plans, key=lambda plan: -plan.value)
                best, plan = plan, plans[int(len(plans) * rng.random() ** 2)]
                luck = _gains(evaluator, plan.state, [best.state])
            play_turn(state, plan, rng)
            planned = plan.state
        if state.phase != OVER:
            # The mover judged its turn before it saw the cards drawn, so that is the position to learn from.
            features = [_features(evaluator, planned if seat == before.turn else state, seat) for seat in seats]
            samples.add_moment(features, luck, before.phase == ROLL, [all(by_easy) or not easy for easy in by_easy])
    samples.end_game(seat_or_none(state.winner()), state.round)


def _features(evaluator: Evaluator, state: State, seat: int) -> list[int]:
    noted: list[int] = []
    BoardEvaluator(evaluator, ended(state), seat, noted).value(state)
    return noted


def _rolled(state: State, rng: Random) -> State:
    rolled = state.copy()
    roll(rolled, *random_roll(state, rng))
    return rolled


def _gains(evaluator: Evaluator, state: State, others: list[State]) -> list[float]:
    """Each seat's chance in `state`, less its mean chance in the others."""
    return [
        (
            chance(value_of(evaluator, state, seat))
            - fmean([chance(value_of(evaluator, other, seat)) for other in others])
        )
        / CERTAIN
        for seat in range(state.players)
    ]


def _opening(players: int, rng: Random) -> State:
    edition = rng.choices(["standard", "heist", "custom"], [70, 15, 15])[0]
    if edition != "custom":
        return state_of(Position.new(players, edition, rng))
    docks = [CELL_NAMES[cell] for cell in rng.sample(each_bit(EDGE), players)] if rng.random() < 0.5 else None
    return state_of(Position.new(players, _custom_edition(rng), rng, docks))


def _custom_edition(rng: Random) -> dict[str, Any]:
    """The standard edition with some of its goals, costs, cards, faces and limits changed."""
    table = load_edition("standard").to_dict()
    if rng.random() < 0.5:
        grab, delivery = rng.choice([(0, 1), (0, 1), (1, 0), (1, 1), (1, 2), (1, 3)])
        table["tokens"] = {"grab": grab, "delivery": delivery, "win": rng.randint(1, 6)}
    if rng.random() < 0.4:
        for card in table["cards"].values():
            card["cost"], card["count"] = rng.randint(1, 6), rng.randint(2, 7)
    if rng.random() < 0.1:
        table["cards"] = {}
    if rng.random() < 0.25:
        feet = rng.randint(3, 5)
        table["move_die"] = ["".join(rng.choices("gop", k=feet)) for _ in range(4)] + ["ggo", "oop", "ppg"]
    if rng.random() < 0.15:
        table["aliens_per_tile"] = rng.choice([2, 3, 6])
    return table
