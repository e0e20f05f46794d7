"""A fixed number for every action that a seat could ever take in an edition."""

import operator
from random import Random
from typing import Any

from spacemaze.rules.actions.action import Action
from spacemaze.rules.actions.legal_actions import every_code
from spacemaze.rules.bits import each_bit, has_bit
from spacemaze.rules.cards.effects import MOVES_TILES, effect_of
from spacemaze.rules.codes import DISCARD_CARD, END, MOVE, SKIP, card_code, die_code, play_code, step_code
from spacemaze.rules.dice import FIRST_MOVE_DIE
from spacemaze.rules.edition import Card, Edition
from spacemaze.rules.errors import shown
from spacemaze.rules.errors.illegal_messages import refusal
from spacemaze.rules.formats.notation import read
from spacemaze.rules.position import Position, state_of
from spacemaze.rules.state import State
from spacemaze.rules.steps import STEP_NAMES


class Numbering:
    def __init__(self, edition: Edition) -> None:
        self._edition = edition
        empty = state_of(Position.new(2, edition, Random(0)))
        cards = [card for card in edition.cards if card.count]
        self._codes = [
            END,
            *(step_code(colour, step) for colour in range(3) for step in range(len(STEP_NAMES))),
            *(die_code(SKIP if die < FIRST_MOVE_DIE else MOVE, die) for die in range(len(edition.die_names))),
            *(card_code(DISCARD_CARD, card.number) for card in cards),
            *(code for card in cards for code in _plays(empty, card)),
        ]
        self._numbers = {code: number for number, code in enumerate(self._codes)}

    def __len__(self) -> int:
        return len(self._codes)

    def legal(self, position: Position) -> list[int]:
        """In ascending order."""
        return sorted(map(self._numbers.__getitem__, every_code(state_of(position))))

    def action(self, number: Any) -> Action:
        try:
            index = operator.index(number)
        except TypeError:
            index = -1
        if not 0 <= index < len(self._codes):
            raise refusal("not_an_action", text=shown(number))
        return Action(self._edition, self._codes[index])

    def number(self, action: object) -> int:
        """Of an action, or of its notation."""
        code = read(self._edition, str(action))
        if code not in self._numbers:
            raise refusal("not_an_action", text=shown(action))
        return self._numbers[code]


def _plays(empty: State, card: Card) -> list[int]:
    effect = effect_of(card)
    # In an empty maze, a card that moves tiles offers every target that it ever will. Of others, all conceivable count.
    targets = [
        (which, where)
        for which in range(effect.aim.whiches)
        for where in range(effect.aim.wheres)
        if effect.moves != MOVES_TILES or has_bit(effect.targets(empty, card, 0, which), where)
    ]
    return [play_code(card.number, die, which, where) for die in each_bit(card.dice) for which, where in targets]
