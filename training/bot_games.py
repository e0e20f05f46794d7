"""Whole games between built-in bots, as records."""

from collections.abc import Sequence
from random import Random

from spacemaze import Position, bots
from spacemaze.records.record import Record


def play(names: Sequence[str], rng: Random, edition: object = "standard", rounds: int = 100) -> Record:
    """A game that outlasts `rounds` is stopped."""
    opening = Position.new(len(names), edition, rng)
    team = [bots.create(name, seed=rng.getrandbits(32)) for name in names]
    position, actions = opening.copy(), []
    while position.winner is None and position.round <= rounds:
        by_chance = position.phase in ("roll", "draw")
        action = position.chance(rng) if by_chance else team[position.turn].choose(position.view(position.turn))
        position.apply(action)
        actions.append(str(action))
    result = {"winner": position.winner, "reason": "stopped" if position.winner is None else "tokens"}
    return Record([{"bot": name} for name in names], result, opening, actions)
