"""A bot of your own. Try: spacemaze simulate --bots examples/own_bot.py:Greedy,easy --games 20"""

from spacemaze import Action, View

HUB = "c3"


class Greedy:
    """Begins the whole turn that leaves it farthest ahead of its best rival."""

    def choose(self, view: View) -> Action:
        actions, _ = max(view.turns(), key=lambda turn: lead(turn[1]))
        return actions[0]


def lead(view: View) -> float:
    if view.winner is not None:
        return float("inf")
    game = view.to_dict()
    scores = [score(view, game, seat) for seat in range(len(game["players"]))]
    return scores.pop(view.seat) - max(scores)


def score(view: View, game: dict, seat: int) -> float:
    team, carrier = game["players"][seat], game["carrier"]
    aliens = {f"{seat}{colour}": place for colour, place in team["aliens"].items()}
    # A turn is listed only up to a card that it draws, and a rival's hand is just a number.
    cards = len(team["hand"]) + (view.phase == "draw") if seat == view.seat else team["hand"]
    has_moved = any(die.isalpha() for die in team["panel"])

    points = 100 * team["tokens"] + 13 * min(cards, 7) - 45 * has_moved
    points += 15 * sum(place != "ufo" for place in aliens.values())
    points += 35 * sum(nearness(view, alien, HUB) for alien in aliens if alien != carrier)
    if carrier in aliens:
        return points + 120 - 20 * (view.distance(carrier, team["dock"]) or 0)
    artifact = game["players"][int(carrier[0])]["aliens"][carrier[1]][:2] if carrier else HUB
    return points + 35 * max(nearness(view, alien, artifact) for alien in aliens)


def nearness(view: View, alien: str, cell: str) -> float:
    steps = view.distance(alien, cell)
    return 0 if steps is None else 0.5**steps
