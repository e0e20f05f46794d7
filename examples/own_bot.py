"""A bot of your own. Try: spacemaze simulate --bots examples/own_bot.py:Greedy,random --games 20"""

import random

from spacemaze import Action, Position, View

TRIES = 40


class Greedy:
    """Plays out some turns at random, and begins the one that ended best."""

    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)

    def choose(self, view: View) -> Action:
        seat = view.turn
        best, best_score = None, float("-inf")
        for _ in range(TRIES):
            position = view.sample(self.rng)  # a whole position, with the unseen cards dealt at random
            first = self.rng.choice(position.legal_actions())
            position.apply(first)
            while position.phase == "steps":
                position.apply(self.rng.choice(position.legal_actions()))
            if (found := score(position, seat)) > best_score:
                best, best_score = first, found
        return best


def score(position: Position, seat: int) -> int:
    game = position.to_dict()
    team = game["players"][seat]
    places = {f"{seat}{colour}": place for colour, place in team["aliens"].items() if place != "ufo"}
    if game["carrier"] in places:
        return 100 * team["tokens"] + 50 - distance(places[game["carrier"]], team["dock"])
    return 100 * team["tokens"] + sum(5 - distance(place, "c3") for place in places.values())


def distance(cell: str, other: str) -> int:
    return abs(ord(cell[0]) - ord(other[0])) + abs(int(cell[1]) - int(other[1]))
