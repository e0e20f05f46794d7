"""Positions for tests: drawn by hand on one known maze, or taken from seeded games."""

import random

from spacemaze import Position
from spacemaze.rules.editions.loading import load_edition

# c1–c2 and b2–c2 are green, c2–d2 is shut, and c2 faces the hub with a red door.
MAZE = [
    "rrrr rrry rrrb rryy rryb",
    "rrby rrbb ryry ryrb ryyy",
    "ryyb ryby **** rybb rbrb",
    "rbyy rbyb rbby rbbb yyyy",
    "yyyb yybb ybyb ybbb bbbb",
]
POOL = "g2 g6 ggop ggpp o3 o6 p1 p6"


def drawn(aliens="", hands=((), ()), *, pool=POOL, carrier=None, tokens=(0, 0), deck=None, edition="standard", then=()):
    """Two players, with seat 0 to make the round's first pick. `aliens` is like "0g:c2 1o:c3:display".

    Cards that are in no hand are in the deck, or in the discard pile if `deck` is given. `then` are actions to apply.
    """
    places = dict(word.split(":", 1) for word in aliens.split())
    rest = [name for name, card in load_edition(edition).to_dict()["cards"].items() for _ in range(card["count"])]
    for name in [*hands[0], *hands[1], *(deck or [])]:
        rest.remove(name)
    players = [
        {
            "dock": dock,
            "aliens": {colour: places.get(f"{seat}{colour}", "ufo") for colour in "gop"},
            "hand": list(hands[seat]),
            "panel": [],
            "tokens": tokens[seat],
        }
        for seat, dock in enumerate(("c1", "c5"))
    ]
    piles = {"deck": rest, "discard": []} if deck is None else {"deck": list(deck), "discard": rest}
    moment = {"round": 3, "first": 0, "turn": 0, "phase": "pick", "steps": "", "winner": None}
    data = {"edition": edition, "tiles": MAZE, "players": players, "carrier": carrier, "pool": pool.split()}
    position = Position.from_dict(data | piles | moment)
    for action in then:
        position.apply(action)
    return position


def playout(players, edition, seed, length):
    """Each position of a random game, with the action that follows. Deeds are favoured, or few would ever happen."""
    rng = random.Random(seed)
    position = Position.new(players, edition, rng)
    for _ in range(length):
        if position.winner is not None:
            return
        if position.phase in ("roll", "draw"):
            action = position.chance(rng)
        elif position.phase == "steps":
            actions = position.legal_actions()
            weights = {"end": 0.2, "grab": 20, "board": 50, "c3": 10}
            [action] = rng.choices(actions, [weights.get(str(each).split()[-1], 1) for each in actions])
        else:
            action = rng.choice(position.legal_actions())
        yield position.copy(), action
        position.apply(action)
