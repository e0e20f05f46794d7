"""The positions from which training games begin."""

from random import Random
from typing import Any

from spacemaze import Position
from spacemaze.rules.bits import each_bit
from spacemaze.rules.cells import CELL_NAMES, EDGE
from spacemaze.rules.editions.loading import load_edition
from spacemaze.rules.position import state_of
from spacemaze.rules.state import State


def opening(name: str, players: int, rng: Random) -> State:
    """Mostly of this edition. The others have its switches, with the goals of `heist` or with numbers of their own."""
    kind = rng.choices([name, "heist", "custom"], [70, 15, 15])[0]
    edition: object = name
    docks = None
    if kind != name:
        table = load_edition("heist").to_dict() if kind == "heist" else _custom_edition(rng)
        edition = table | {"rules": load_edition(name).values["rules"]}
    if kind == "custom" and rng.random() < 0.5:
        docks = [CELL_NAMES[cell] for cell in rng.sample(each_bit(EDGE), players)]
    state = state_of(Position.new(players, edition, rng, docks))
    if rng.random() < 0.6:  # Games that begin near their end show soonest what a position is worth.
        for seat in range(players):
            state.add_tokens(seat, rng.randrange(state.edition.winning_tokens))
    return state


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
