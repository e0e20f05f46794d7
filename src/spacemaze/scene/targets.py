"""A card's target as the page shows it, from what its effect declares."""

from mypy_extensions import i64

from spacemaze.rules.cards.effects import effect_of
from spacemaze.rules.cells import CELL_NAMES
from spacemaze.rules.codes import card_of, die_of, where_of, which_of
from spacemaze.rules.dice import die_colour
from spacemaze.rules.maze import COLOURS
from spacemaze.rules.state import NOBODY, State
from spacemaze.scene.shapes import Aimed


def aimed(state: State, code: i64) -> Aimed:
    effect = effect_of(state.edition.cards[card_of(code)])
    aim, colour, which, where = effect.aim, die_colour(die_of(code)), which_of(code), where_of(code)
    shown: Aimed = {"aim": aim.name, "cells": [CELL_NAMES[cell] for cell in aim.cells(state, colour, which, where)]}
    if option := aim.option(which, where):
        shown["option"] = option
    if (alien := aim.alien(state, colour, which, where)) != NOBODY:
        shown["owner"], shown["alien"] = alien // 3, COLOURS[alien % 3]
    if quarters := effect.quarter_turns(which):
        shown["quarters"] = quarters
    if moves := effect.tile_moves(which, where):
        shown["moves"] = [[CELL_NAMES[origin], CELL_NAMES[cell]] for origin, cell in moves]
    return shown
