"""Games between bots, for tests. `python -m tests.bots.games > tests/bots/golden.txt` renews the golden choices."""

import random

from spacemaze import Position, bots
from spacemaze.rules.editions.loading import load_edition

LEVELS = ("easy", "medium", "hard")
EFFORT = 0.01  # a few play-outs
SWITCHED = {
    "clear_hub": {"after_delivery": "clear_hub"},
    "all_home": {"after_delivery": "all_home"},
    "no draws": {"carrying_team_draws": False},
    "boarding": {"boarding_steps": 1},
    "open hub": {"hub_doors": "open"},
    "safe display": {"rob_on_display": False},
}


def edition(**changes):
    return load_edition("standard").to_dict() | changes


def bot(name, seed=0, effort=EFFORT):
    return bots.create(name, seed=seed, effort=effort)


def choices(position, names, seed, last_round=200):
    """Plays on in place. Gives each choice just before it is applied."""
    rng = random.Random(seed)
    team = [bot(name, seed + seat) for seat, name in enumerate(names)]
    while position.winner is None and position.round <= last_round:
        if position.phase in ("roll", "draw"):
            position.apply(position.chance(rng))
        else:
            action = team[position.turn].choose(position.view(position.turn))
            yield str(action)
            position.apply(action)


def whole_turn(player, position):
    """Plays the acting seat's turn in place, and gives its actions."""
    seat, actions = position.turn, []
    while not actions or position.phase == "steps":
        actions.append(str(player.choose(position.view(seat))))
        position.apply(actions[-1])
        if position.phase == "draw":
            position.apply(position.chance(random.Random(0)))
    return actions


def golden():
    lines = []
    for names, name, rounds in (
        (("hard", "medium"), "standard", 3),
        (("medium", "easy", "hard"), "heist", 2),
        (("random", "hard", "easy", "medium"), "standard", 1),
    ):
        position = Position.new(len(names), name, random.Random(len(names)))
        lines.append(f"# {' '.join(names)}, {name}")
        lines += [f"{position.turn}: {action}" for action in choices(position, names, 7, rounds)]
    return "\n".join(lines)


if __name__ == "__main__":
    print(golden())
