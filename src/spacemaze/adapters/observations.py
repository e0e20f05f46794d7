"""A view as numbers from 0 to 1. They are made from a view alone, so they cannot show a secret."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from spacemaze.rules.bits import bit, each_bit
from spacemaze.rules.cells import CELLS, UFO, side_toward
from spacemaze.rules.dice import ACTION_DICE_A_ROUND, MOST_FEET, feet_of
from spacemaze.rules.edition import Edition, pile_size
from spacemaze.rules.maze import Maze
from spacemaze.rules.position import View, state_of
from spacemaze.rules.state import NOBODY, PHASES, State

Tensor = NDArray[np.float32]

_DOORS = "ryb"


class Observations:
    def __init__(self, edition: Edition, players: int, max_rounds: int) -> None:
        self._max_rounds = max_rounds
        cards, dice = len(edition.cards), len(edition.die_names)
        self.shapes: dict[str, tuple[int, ...]] = {
            "seat": (players,),
            "hand": (cards,),
            "doors": (CELLS, 4, 3),
            "passages": (CELLS, 4, 3),
            "docks": (players, CELLS),
            "aliens": (players, 3, UFO + 1),
            "on_display": (players, 3),
            "carrier": (players, 3),
            "tokens": (players,),
            "hand_sizes": (players,),
            "panel_dice": (players, dice),
            "panel_cards": (players, cards),
            "pool": (dice,),
            "deck_size": (1,),
            "discard": (cards,),
            "phase": (len(PHASES),),
            "turn": (players,),
            "first": (players,),
            "steps": (3,),
            "round": (1,),
        }
        self.size = sum(map(math.prod, self.shapes.values()))

    def parts(self, tensor: Tensor) -> dict[str, Tensor]:
        """Named and shaped windows onto a flat observation."""
        parts, start = {}, 0
        for name, shape in self.shapes.items():
            parts[name] = tensor[start : start + math.prod(shape)].reshape(shape)
            start += parts[name].size
        return parts

    def tensor(self, view: View) -> Tensor:
        tensor = np.zeros(self.size, np.float32)
        parts, known = self.parts(tensor), state_of(view)
        parts["doors"][:], parts["passages"][:] = _maze(known.maze)
        _write_cards(parts, known, view.seat)
        for seat in range(known.players):
            _write_team(parts, known, seat)
        for die in known.edition.spell_dice(known.action_dice, known.move_dice):
            parts["pool"][known.edition.die_by_name[die]] += 1
        parts["pool"] /= int(known.players)
        if known.carrier != NOBODY:
            parts["carrier"].flat[known.carrier] = 1
        parts["phase"][known.phase] = parts["turn"][known.turn] = parts["first"][known.first] = 1
        parts["steps"][:] = [feet_of(known.feet, colour) / MOST_FEET for colour in range(3)]
        parts["round"][0] = min(known.round / self._max_rounds, 1)
        return tensor


@lru_cache(maxsize=64)
def _maze(maze: Maze) -> Tensor:
    doors, passages = both = np.zeros((2, CELLS, 4, 3), np.float32)
    for cell in range(CELLS):
        for side, door in enumerate(maze.tile(cell)):
            if door in _DOORS:
                doors[cell, side, _DOORS.index(door)] = 1
        for colour in range(3):
            for neighbour in each_bit(maze.beyond(bit(cell), colour)):
                passages[cell, side_toward(cell, neighbour), colour] = 1
    return both


def _write_cards(parts: dict[str, Tensor], known: State, seat: int | None) -> None:
    cards, total = known.edition.cards, max(int(pile_size(known.edition.all_cards)), 1)
    piles = {"discard": known.discard}
    if seat is not None:
        parts["seat"][seat] = 1
        piles["hand"] = known.hands[seat]
    for name, pile in piles.items():
        parts[name][:] = [card.copies_in(pile) / max(card.count, 1) for card in cards]
    parts["hand_sizes"][:] = [int(pile_size(hand)) / total for hand in known.hands]
    parts["deck_size"][0] = int(pile_size(known.deck)) / total


def _write_team(parts: dict[str, Tensor], known: State, seat: int) -> None:
    parts["docks"][seat, known.dock(seat)] = 1
    parts["tokens"][seat] = min(int(known.tokens_of(seat)) / int(known.edition.winning_tokens), 1)
    for colour in range(3):
        parts["aliens"][seat, colour, known.place(3 * seat + colour)] = 1
        parts["on_display"][seat, colour] = known.on_display(3 * seat + colour)
    for die, card in known.panel(seat):
        parts["panel_dice"][seat, die] += 1 / ACTION_DICE_A_ROUND
        if card is not None:
            parts["panel_cards"][seat, card.number] += 1 / ACTION_DICE_A_ROUND
