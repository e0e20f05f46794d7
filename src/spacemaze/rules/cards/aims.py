"""The ways in which a card is aimed. The notation and the page follow from an effect's aim.

A target is two small numbers, `which` and `where`. Each aim says what they mean.
"""

from typing import Final

from mypy_extensions import i64

from spacemaze.rules.bits import count_bits, has_bit
from spacemaze.rules.cells import CELL_NAMES, CELLS, UFO
from spacemaze.rules.edition import TURNS, Card
from spacemaze.rules.state import NOBODY, State


class Aim:
    """At nothing: the one target is 0."""

    name = "nothing"
    whiches: i64 = 1
    wheres: i64 = 1
    by_colour = False  # whether the die's colour matters

    def spell(self, card: Card, which: i64, where: i64) -> str:
        """The notation after the die."""
        return ""

    def alien(self, state: State, colour: i64, which: i64, where: i64) -> i64:
        return NOBODY

    def cells(self, state: State, colour: i64, which: i64, where: i64) -> list[int]:
        """What a player points at, in order."""
        return []

    def option(self, which: i64, where: i64) -> str:
        """What tells apart the targets that have the same cells."""
        return ""


class AtCell(Aim):
    """`where` is the cell."""

    name = "cell"
    wheres: i64 = CELLS

    def spell(self, card: Card, which: i64, where: i64) -> str:
        return CELL_NAMES[where]

    def cells(self, state: State, colour: i64, which: i64, where: i64) -> list[int]:
        return [where]


class AtCellWithTurn(AtCell):
    """`which` is the turn."""

    whiches: i64 = 3

    def spell(self, card: Card, which: i64, where: i64) -> str:
        no_choice = count_bits(card.turns) == 1 and has_bit(card.turns, which)
        return CELL_NAMES[where] if no_choice else f"{CELL_NAMES[where]} {TURNS[which]}"

    def option(self, which: i64, where: i64) -> str:
        return TURNS[which]


class AtTwoCells(Aim):
    """`which` is the lower cell, and `where` the higher."""

    name = "two_cells"
    whiches: i64 = CELLS
    wheres: i64 = CELLS

    def spell(self, card: Card, which: i64, where: i64) -> str:
        return f"{CELL_NAMES[which]} {CELL_NAMES[where]}"

    def cells(self, state: State, colour: i64, which: i64, where: i64) -> list[int]:
        return [which, where]


class AtLine(Aim):
    """`where` is a place in `LINES`."""

    name = "line"
    wheres: i64 = 20

    def spell(self, card: Card, which: i64, where: i64) -> str:
        return f"{'abcde12345'[where // 2]} {self.option(which, where)}"

    def cells(self, state: State, colour: i64, which: i64, where: i64) -> list[int]:
        return LINES[where]

    def option(self, which: i64, where: i64) -> str:
        ways = "ns" if where < 10 else "ew"
        return ways[where % 2]


class AtOwnAlien(Aim):
    """The die's colour names the alien, and the one target is 0."""

    name = "own_alien"
    by_colour = True

    def alien(self, state: State, colour: i64, which: i64, where: i64) -> i64:
        return 3 * state.turn + colour


class AtAlien(Aim):
    """`where` is the seat whose alien of the die's colour is meant."""

    name = "alien"
    wheres: i64 = 4
    by_colour = True

    def spell(self, card: Card, which: i64, where: i64) -> str:
        return str(where)

    def alien(self, state: State, colour: i64, which: i64, where: i64) -> i64:
        return 3 * where + colour

    def cells(self, state: State, colour: i64, which: i64, where: i64) -> list[int]:
        return [_cell_of(state, 3 * where + colour)]


class AtAlienAndCell(Aim):
    """`which` is the seat whose alien of the die's colour is meant, and `where` the cell."""

    name = "alien_and_cell"
    whiches: i64 = 4
    wheres: i64 = CELLS
    by_colour = True

    def spell(self, card: Card, which: i64, where: i64) -> str:
        return f"{which} {CELL_NAMES[where]}"

    def alien(self, state: State, colour: i64, which: i64, where: i64) -> i64:
        return 3 * which + colour

    def cells(self, state: State, colour: i64, which: i64, where: i64) -> list[int]:
        return [_cell_of(state, 3 * which + colour), where]


def _cell_of(state: State, alien: i64) -> i64:
    return state.dock(alien // 3) if state.place(alien) == UFO else state.place(alien)


def _line(number: int) -> list[int]:
    line = number // 2
    cells = list(range(5 * line, 5 * line + 5) if line < 5 else range(line - 5, CELLS, 5))
    return cells[::-1] if number % 2 else cells


# Two for each file, north then south, and then two for each rank, east then west. The cells are in that direction.
LINES: Final = [_line(number) for number in range(20)]
