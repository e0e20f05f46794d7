"""Games of the network against itself, turned into lessons: a position's features, and what it proved to be worth."""

from random import Random
from statistics import fmean
from typing import Any

from spacemaze import Position
from spacemaze.bots.easy import easy_plan
from spacemaze.bots.network import CERTAIN, Row, chance
from spacemaze.bots.outlook import Outlook, ended, value_of
from spacemaze.bots.playouts import play_turn
from spacemaze.bots.prospects import Judge
from spacemaze.bots.survey import Survey, best_plan
from spacemaze.rules.cells import CELL_NAMES, EDGE, each
from spacemaze.rules.edition_table import load_edition
from spacemaze.rules.play import random_roll
from spacemaze.rules.position import state_of
from spacemaze.rules.state import OVER, ROLL, State
from spacemaze.rules.turns import roll
from training.lessons import Lessons

EXPLORING = 0.05  # the share of turns played at random, to meet the positions that a search also asks about
LAST_ROUND = 30
ROLLS = 8  # tried, to learn how lucky the real one was


def play_game(lessons: Lessons, rows: list[Row], rng: Random, by_easy: list[bool]) -> None:
    """Adds a game to the lessons. `easy` plays some of the seats, or none, and the network the others."""
    state = _opening(lessons.players, rng)
    seats = range(state.players)
    if rng.random() < 0.6:  # Games that begin near their end show soonest what a position is worth.
        for seat in seats:
            state.add_tokens(seat, rng.randrange(state.edition.winning_tokens))
    while state.phase != OVER and state.round <= LAST_ROUND:
        judge = Judge(state, rows)
        before, state = state, state.copy()
        luck = [0.0] * state.players
        if before.phase == ROLL:
            roll(state, *random_roll(state, rng))
            planned = state
            luck = _gains(judge, state, [_rolled(before, rng) for _ in range(ROLLS)])
        else:
            plan = easy_plan(before, rng.getrandbits(30)) if by_easy[before.turn] else best_plan(judge, before)
            if rng.random() < EXPLORING and plan.state.phase != OVER:
                plans = sorted(Survey(judge, before, True).run().plans, key=lambda plan: -plan.value)
                best, plan = plan, plans[int(len(plans) * rng.random() ** 2)]
                luck = _gains(judge, plan.state, [best.state])
            play_turn(state, plan, rng)
            planned = plan.state
        if state.phase != OVER:
            # The mover judged its turn before it saw the cards drawn, so that is the position to learn from.
            features = [_features(judge, planned if seat == before.turn else state, seat) for seat in seats]
            lessons.add_moment(features, luck, before.phase == ROLL, [all(by_easy) or not easy for easy in by_easy])
    lessons.end_game(state.turn if state.phase == OVER else None, state.round)


def _features(judge: Judge, state: State, seat: int) -> list[int]:
    noted: list[int] = []
    Outlook(judge, ended(state), seat, noted).value(state)
    return noted


def _rolled(state: State, rng: Random) -> State:
    rolled = state.copy()
    roll(rolled, *random_roll(state, rng))
    return rolled


def _gains(judge: Judge, state: State, others: list[State]) -> list[float]:
    """Each seat's chance in `state`, less its mean chance in the others."""
    return [
        (chance(value_of(judge, state, seat)) - fmean([chance(value_of(judge, other, seat)) for other in others]))
        / CERTAIN
        for seat in range(state.players)
    ]


def _opening(players: int, rng: Random) -> State:
    edition = rng.choices(["standard", "heist", "custom"], [70, 15, 15])[0]
    if edition != "custom":
        return state_of(Position.new(players, edition, rng))
    docks = [CELL_NAMES[cell] for cell in rng.sample(each(EDGE), players)] if rng.random() < 0.5 else None
    return state_of(Position.new(players, _custom_edition(rng), rng, docks))


def _custom_edition(rng: Random) -> dict[str, Any]:
    """The standard edition with some of its goals, costs, cards, faces and limits changed."""
    table = load_edition("standard").table()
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
