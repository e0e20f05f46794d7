"""What cards do. An edition gives each card one of these effects, and values for its parameters.

A card's target is two small numbers, `which` and `where`, whose meaning is the effect's own. For each `which` the
effect gives the set of every legal `where`, and listing, counting and checking all follow from that one method.
"""

from typing import Final

from mypy_extensions import i64

from spacemaze.rules.cells import CELL_NAMES, HUB, TILES, UFO, holds, neighbours, only, size
from spacemaze.rules.dice import one_foot
from spacemaze.rules.edition import TURNS, Card
from spacemaze.rules.errors import IllegalAction
from spacemaze.rules.maze import COLOURS
from spacemaze.rules.refusals import refusal
from spacemaze.rules.state import State
from spacemaze.rules.turns import begin_steps


class Effect:
    def __init__(self, name: str, parameters: list[str], whiches: i64, wheres: i64, by_colour: bool) -> None:
        self.name = name
        self.parameters = parameters
        self.whiches = whiches
        self.wheres = wheres
        self.by_colour = by_colour  # whether the die's colour matters

    def targets(self, state: State, card: Card, colour: i64, which: i64) -> i64:
        raise NotImplementedError

    def play(self, state: State, card: Card, colour: i64, which: i64, where: i64) -> None:
        raise NotImplementedError

    def spell(self, card: Card, which: i64, where: i64) -> str:
        """The notation after the die."""
        raise NotImplementedError

    def refuse(self, state: State, card: Card, colour: i64, which: i64, where: i64) -> IllegalAction:
        """Why a target is not among `targets`."""
        raise NotImplementedError


class Turn(Effect):
    """`which` is the turn, and `where` the cell."""

    def targets(self, state: State, card: Card, colour: i64, which: i64) -> i64:
        return TILES if holds(card.turns, which) else 0

    def play(self, state: State, card: Card, colour: i64, which: i64, where: i64) -> None:
        state.maze = state.maze.turned(where, which + 1)

    def spell(self, card: Card, which: i64, where: i64) -> str:
        no_choice = size(card.turns) == 1 and holds(card.turns, which)
        return CELL_NAMES[where] if no_choice else f"{CELL_NAMES[where]} {TURNS[which]}"

    def refuse(self, state: State, card: Card, colour: i64, which: i64, where: i64) -> IllegalAction:
        return refusal("hub_fixed") if where == HUB else refusal("wrong_turn", card=card.id, title=card.title)


class Exchange(Effect):
    """`which` is the lower cell, and `where` the higher."""

    def targets(self, state: State, card: Card, colour: i64, which: i64) -> i64:
        movable: i64 = TILES & ~state.occupied if card.empty else TILES
        if not holds(movable, which):
            return 0
        near: i64 = _HIGHER_WITHIN[25 * card.distance + which]
        return movable & near

    def play(self, state: State, card: Card, colour: i64, which: i64, where: i64) -> None:
        state.exchange(which, where)

    def spell(self, card: Card, which: i64, where: i64) -> str:
        return f"{CELL_NAMES[which]} {CELL_NAMES[where]}"

    def refuse(self, state: State, card: Card, colour: i64, which: i64, where: i64) -> IllegalAction:
        if HUB in (which, where):
            return refusal("hub_fixed")
        if which >= where:
            return refusal("two_cells")
        for cell in (which, where):
            if card.empty and holds(state.occupied, cell):
                return refusal("tile_occupied", card=card.id, title=card.title, cell=CELL_NAMES[cell])
        if card.distance == 1:
            return refusal("not_neighbours", cell=CELL_NAMES[which], other=CELL_NAMES[where])
        return refusal("too_far", card=card.id, title=card.title, distance=card.distance)


class Slide(Effect):
    """`where` is a push: two for each file, north then south, and then two for each rank, east then west."""

    def targets(self, state: State, card: Card, colour: i64, which: i64) -> i64:
        return _PUSHES_OFF_THE_HUB

    def play(self, state: State, card: Card, colour: i64, which: i64, where: i64) -> None:
        line = pushed_cells(where)
        for index in range(4, 0, -1):
            state.exchange(line[index], line[index - 1])

    def spell(self, card: Card, which: i64, where: i64) -> str:
        ways = "ns" if where < 10 else "ew"
        return f"{'abcde12345'[where // 2]} {ways[where % 2]}"

    def refuse(self, state: State, card: Card, colour: i64, which: i64, where: i64) -> IllegalAction:
        return refusal("hub_fixed")


class Dash(Effect):
    """Has no target: the die's colour names the alien."""

    def targets(self, state: State, card: Card, colour: i64, which: i64) -> i64:
        return 0 if state.on_display(3 * state.turn + colour) else 1

    def play(self, state: State, card: Card, colour: i64, which: i64, where: i64) -> None:
        begin_steps(state, card.steps * one_foot(colour))

    def spell(self, card: Card, which: i64, where: i64) -> str:
        return ""

    def refuse(self, state: State, card: Card, colour: i64, which: i64, where: i64) -> IllegalAction:
        return refusal("on_display", alien=COLOURS[colour])


class Beam(Effect):
    """`which` is the alien's seat, and `where` the cell that it goes to."""

    def targets(self, state: State, card: Card, colour: i64, which: i64) -> i64:
        alien = 3 * which + colour
        if which >= state.players or state.on_display(alien) or state.place(alien) == UFO:
            return 0
        return neighbours(only(state.place(alien))) & ~state.full

    def play(self, state: State, card: Card, colour: i64, which: i64, where: i64) -> None:
        state.put(3 * which + colour, where)

    def spell(self, card: Card, which: i64, where: i64) -> str:
        return f"{which} {CELL_NAMES[where]}"

    def refuse(self, state: State, card: Card, colour: i64, which: i64, where: i64) -> IllegalAction:
        if which >= state.players:
            return refusal("no_such_seat", seat=which)
        alien = 3 * which + colour
        if state.on_display(alien):
            return refusal("on_display", alien=COLOURS[colour])
        if state.place(alien) == UFO:
            return refusal("on_ufo", alien=COLOURS[colour])
        return no_room(state, where) if is_next_to(state.place(alien), where) else too_far(state.place(alien), where)


def is_next_to(cell: i64, other: i64) -> bool:
    return holds(neighbours(only(cell)), other)


def no_room(state: State, cell: i64) -> IllegalAction:
    return refusal("tile_full", cell=CELL_NAMES[cell], limit=state.edition.aliens_per_tile)


def too_far(place: i64, cell: i64) -> IllegalAction:
    return refusal("not_neighbours", cell=CELL_NAMES[cell], other=CELL_NAMES[place])


def pushed_cells(push: i64) -> list[int]:
    """The cells of a slide's line, in the order in which its tiles move."""
    return _LINES[push]


def _line(push: int) -> list[int]:
    number = push // 2
    cells = list(range(5 * number, 5 * number + 5) if number < 5 else range(number - 5, 25, 5))
    return cells[::-1] if push % 2 else cells


def _higher_within(distance: int, cell: int) -> int:
    near = [far for far in range(cell + 1, 25) if abs(far // 5 - cell // 5) + abs(far % 5 - cell % 5) <= distance]
    return sum([1 << far for far in near])


_LINES: Final = [_line(push) for push in range(20)]
_PUSHES_OFF_THE_HUB: Final = sum([1 << push for push in range(20) if HUB not in _LINES[push]])
_HIGHER_WITHIN: Final = [_higher_within(distance, cell) for distance in range(9) for cell in range(25)]

EFFECTS: Final[list[Effect]] = [
    Turn("turn", ["turns"], whiches=3, wheres=25, by_colour=False),
    Exchange("exchange", ["distance", "empty"], whiches=25, wheres=25, by_colour=False),
    Slide("slide", [], whiches=1, wheres=20, by_colour=False),
    Dash("dash", ["steps"], whiches=1, wheres=1, by_colour=True),
    Beam("beam", [], whiches=4, wheres=25, by_colour=True),
]


def effect_of(card: Card) -> Effect:
    return EFFECTS[card.effect]
