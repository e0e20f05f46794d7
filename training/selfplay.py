"""Games of the network against itself, turned into samples: a position's features, and what it proved to be worth."""

from random import Random
from statistics import fmean

from spacemaze.bots.easy import easy_plan
from spacemaze.bots.evaluation.board import BoardEvaluator, ended, value_of
from spacemaze.bots.evaluation.network import CERTAIN, Row, chance
from spacemaze.bots.evaluation.round_features import Evaluator
from spacemaze.bots.search.playouts import play_turn
from spacemaze.bots.search.turn_search import EVERY_TURN, TurnSearch, best_plan
from spacemaze.rules.chance import random_roll
from spacemaze.rules.state import OVER, ROLL, State, seat_or_none
from spacemaze.rules.turns import roll
from training.samples import Samples

EXPLORING = 0.05  # the share of turns played at random, to meet the positions that a search also asks about
LAST_ROUND = 30
ROLLS = 8  # tried, to learn how lucky the real one was


def play_game(samples: Samples, rows: list[Row], state: State, rng: Random, by_easy: list[bool]) -> None:
    """Adds a game to the samples. `easy` plays some of the seats, or none, and the network the others."""
    seats = range(state.players)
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
                plans = sorted(TurnSearch(evaluator, before, EVERY_TURN).run().plans, key=lambda plan: -plan.value)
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
