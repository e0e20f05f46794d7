"""A bot of your own. Try: spacemaze simulate --bots examples/own_bot.py:Greedy,easy --games 20"""

from spacemaze import Action, View

NO_WAY = 6  # steps: about what it takes to open a way with a card, and walk it


class Greedy:
    """Plays the whole turn that leaves it farthest ahead of its best rival."""

    def choose(self, view: View) -> Action:
        actions, _ = max(view.turns(), key=lambda turn: lead(turn[1]))
        return actions[0]


def lead(view: View) -> float:
    if view.winner is not None:
        return float("inf")
    game = view.to_dict()
    cells = {
        f"{seat}{colour}": place.removesuffix(":display")
        for seat, team in enumerate(game["players"])
        for colour, place in team["aliens"].items()
    }
    artifact = cells.get(game["carrier"], "c3")
    scores = [score(view, seat, team, game["carrier"], artifact) for seat, team in enumerate(game["players"])]
    own = scores.pop(view.seat)
    cards = len(game["players"][view.seat]["hand"]) + (view.phase == "draw")
    return own + 3 * min(cards, 7) - max(scores)


def score(view: View, seat: int, team: dict, carrier: str | None, artifact: str) -> float:
    """A team wants tokens, the artifact near its dock, and its aliens near the artifact and the hub."""
    aliens = [f"{seat}{colour}" for colour in "gop"]
    points = 100 * team["tokens"] - 2 * sum(steps(view, alien, "c3") for alien in aliens if alien != carrier)
    if carrier in aliens:
        return points + 30 - 10 * steps(view, carrier, team["dock"])
    return points - 6 * min(steps(view, alien, artifact) for alien in aliens)


def steps(view: View, alien: str, cell: str) -> int:
    distance = view.distance(alien, cell)
    return NO_WAY if distance is None else min(distance, NO_WAY)
