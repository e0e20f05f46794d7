"""The engine and `medium` beside OpenSpiel's C++ backgammon, in one run. The figures are in docs/benchmarks.md.

Each figure is the median of several short trials, taken in turn, in CPU time.
"""

import random
import statistics
import time
from collections.abc import Callable

import pyspiel

from spacemaze import COMPILED, Position, bots

TRIALS = 5
SECONDS = 0.5
LAST_ROUND = 30
BACKGAMMON = pyspiel.load_game("backgammon")


def backgammon_playout(rng: random.Random, with_chance: bool) -> int:
    state, steps = BACKGAMMON.new_initial_state(), 0
    while not state.is_terminal():
        steps += with_chance or not state.is_chance_node()
        state.apply_action(rng.choice(state.legal_actions()))
    return steps


def maze_playout(rng: random.Random, players: int) -> int:
    """Counts the players' actions only, though setting up, rolls and draws are timed too."""
    position, actions = Position.new(players, rng=rng), 0
    while position.winner is None and position.round <= LAST_ROUND:
        if position.phase in ("roll", "draw"):
            position.apply(position.chance(rng))
        else:
            position.apply(rng.choice(position.legal_actions()))
            actions += 1
    return actions


def medium_game(rng: random.Random, players: int) -> int:
    """Counts turns. All that the game takes is timed, not the bots alone."""
    position, bot, turns = Position.new(players, rng=rng), bots.create("medium", seed=1), 0
    while position.winner is None and position.round <= 200:
        if position.phase in ("roll", "draw"):
            position.apply(position.chance(rng))
        else:
            turns += position.phase == "pick"
            position.apply(bot.choose(position.view(position.turn)))
    return turns


def copies(copy: Callable[[], object]) -> int:
    for _ in range(1000):
        copy()
    return 1000


def rate(work: Callable[[], int]) -> float:
    began, done = time.process_time(), 0
    while (seconds := time.process_time() - began) < SECONDS:
        done += work()
    return done / seconds


def main() -> None:
    rng = random.Random(1)
    # Backgammon keeps its history, so it is cloned where that is shortest.
    position, board = Position.new(4, rng=rng), BACKGAMMON.new_initial_state()
    position.apply(position.chance(rng))
    works: dict[str, Callable[[], int]] = {
        "backgammon, all steps": lambda: backgammon_playout(rng, True),
        "backgammon, players' actions": lambda: backgammon_playout(rng, False),
        "backgammon, clone": lambda: copies(board.clone),
        "copy": lambda: copies(position.copy),
    }
    for players in (2, 4):
        works[f"playout, {players} players"] = lambda players=players: maze_playout(rng, players)
    for players in (2, 3, 4):
        medium_game(rng, players)  # loads the weights
        works[f"medium, {players} players"] = lambda players=players: medium_game(rng, players)
    trials = [{name: rate(work) for name, work in works.items()} for _ in range(TRIALS)]
    rates = {name: statistics.median(trial[name] for trial in trials) for name in works}

    print("compiled" if COMPILED else "uncompiled")
    steps = rates["backgammon, all steps"]
    for name, found in rates.items():
        if name.startswith("playout"):
            beside = f"{found / steps:.1f} times backgammon with its chance steps counted"
        elif name.startswith("medium"):
            beside = f"{1000 / found:.2f} ms a turn, the time of {steps / found:.0f} backgammon steps"
        else:
            beside = f"{found / rates['backgammon, clone']:.1f} times its clone" if name == "copy" else ""
        print(f"{name:30}{found:12,.0f} a second  {beside}")


if __name__ == "__main__":
    main()
