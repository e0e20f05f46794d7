"""Counts the reasons that hints give in games between bots: `python -m benchmarks.hints`."""

import argparse
from collections import Counter
from random import Random

from spacemaze import coach
from training.bot_games import play

EMPTY = ("plays", "moves", "stays")  # they only name the turn
_HINTS_A_GAME = 30


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=36, help="of 2 to 4 players; every fourth is raid")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng, codes = Random(options.seed), Counter[str]()
    for game in range(options.games):
        names = rng.choices(["easy", "medium", "medium"], k=2 + game % 3)
        record = play(names, rng, "raid" if game % 4 == 3 else "standard", rounds=30)
        turns = [position for position in record.replay() if position.phase in ("pick", "discard")]
        for position in rng.sample(turns, min(len(turns), _HINTS_A_GAME)):
            codes[coach.hint(position.view(position.turn))["reason"]["code"]] += 1
    print(*(f"{count:5} {code}" for code, count in codes.most_common()), sep="\n")
    print(f"{sum(codes[code] for code in EMPTY)} of {codes.total()} hints only name the turn.")


if __name__ == "__main__":
    main()
