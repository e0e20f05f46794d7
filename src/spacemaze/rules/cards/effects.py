"""What cards do. An edition gives each card one of these effects, and values for its parameters.

An effect is one class. For each `which` of its aim it gives the set of every legal `where`, and listing, counting and
checking all follow from that one method. The bots, the coach and the page go by what it declares.
"""

from typing import Final

from mypy_extensions import i64

from spacemaze.rules.bits import bit, has_bit
from spacemaze.rules.cards import aims
from spacemaze.rules.cards.aims import LINES, Aim
from spacemaze.rules.cells import CELL_NAMES, CELLS, HUB, TILES, UFO, apart, neighbours
from spacemaze.rules.dice import FIRST_MOVE_DIE, MOST_FEET, die_colour, one_foot
from spacemaze.rules.edition import TURNS, Card, Edition
from spacemaze.rules.errors import IllegalAction
from spacemaze.rules.errors.illegal_messages import refusal
from spacemaze.rules.key_kinds import Key, Number, Truth, Words
from spacemaze.rules.maze import COLOURS
from spacemaze.rules.state import State
from spacemaze.rules.turns import begin_steps

# What an effect moves. One that moves tiles or aliens changes nothing else.
MOVES_NOTHING: Final = 0
MOVES_TILES: Final = 1
MOVES_ALIENS: Final = 2
GIVES_STEPS: Final = 3

_FARTHEST: Final = 8


class Effect:
    name = ""
    moves: i64 = MOVES_NOTHING
    aim: Aim = Aim()
    parameters: tuple[Key, ...] = ()  # a card has their values in `card.values`

    def targets(self, state: State, card: Card, colour: i64, which: i64) -> i64:
        return 1

    def play(self, state: State, card: Card, colour: i64, which: i64, where: i64) -> None:
        raise NotImplementedError

    def refuse(self, state: State, card: Card, colour: i64, which: i64, where: i64) -> IllegalAction:
        """Why a target is not among `targets`."""
        return refusal("bad_target", card=card.id, title=card.title)

    def steps(self, card: Card) -> i64:
        """How many it gives to the alien of the die's colour."""
        return 0

    def quarter_turns(self, which: i64) -> i64:
        """Of the tile that it is aimed at, clockwise."""
        return 0

    def tile_moves(self, which: i64, where: i64) -> list[tuple[int, int]]:
        """From which cell to which each tile goes."""
        return []


def _once_each(words: list[str]) -> list[str]:
    return list(dict.fromkeys(words))


class Turn(Effect):
    name = "turn"
    moves: i64 = MOVES_TILES
    aim: Aim = aims.AtCellWithTurn()
    parameters: tuple[Key, ...] = (
        Words(
            "turns", "Any of left, half and right.", 1, 3, "|".join(TURNS), "fault_not_turn", _once_each,
            example=["left"],
        ),
    )  # fmt: skip

    def targets(self, state: State, card: Card, colour: i64, which: i64) -> i64:
        return TILES if has_bit(card.turns, which) else 0

    def play(self, state: State, card: Card, colour: i64, which: i64, where: i64) -> None:
        state.maze = state.maze.turned(where, self.quarter_turns(which))

    def refuse(self, state: State, card: Card, colour: i64, which: i64, where: i64) -> IllegalAction:
        return refusal("hub_fixed") if where == HUB else refusal("wrong_turn", card=card.id, title=card.title)

    def quarter_turns(self, which: i64) -> i64:
        return which + 1


class Exchange(Effect):
    name = "exchange"
    moves: i64 = MOVES_TILES
    aim: Aim = aims.AtTwoCells()
    parameters: tuple[Key, ...] = (
        Number("distance", "How many steps apart the two may be: 1 is neighbours.", 1, _FARTHEST, example=1),
        Truth("empty", "Whether both must have no alien.", example=False),
    )

    def targets(self, state: State, card: Card, colour: i64, which: i64) -> i64:
        movable: i64 = TILES & ~state.occupied if card.empty else TILES
        if not has_bit(movable, which):
            return 0
        near: i64 = _HIGHER_WITHIN[CELLS * card.distance + which]
        return movable & near

    def play(self, state: State, card: Card, colour: i64, which: i64, where: i64) -> None:
        state.exchange(which, where)

    def refuse(self, state: State, card: Card, colour: i64, which: i64, where: i64) -> IllegalAction:
        if HUB in (which, where):
            return refusal("hub_fixed")
        if which >= where:
            return refusal("two_cells")
        for cell in (which, where):
            if card.empty and has_bit(state.occupied, cell):
                return refusal("tile_occupied", card=card.id, title=card.title, cell=CELL_NAMES[cell])
        if card.distance == 1:
            return too_far(where, which)
        return refusal("too_far", card=card.id, title=card.title, distance=card.distance)

    def tile_moves(self, which: i64, where: i64) -> list[tuple[int, int]]:
        return [(which, where), (where, which)]


class Slide(Effect):
    name = "slide"
    moves: i64 = MOVES_TILES
    aim: Aim = aims.AtLine()

    def targets(self, state: State, card: Card, colour: i64, which: i64) -> i64:
        return _LINES_OFF_THE_HUB

    def play(self, state: State, card: Card, colour: i64, which: i64, where: i64) -> None:
        line = LINES[where]
        for index in range(4, 0, -1):
            state.exchange(line[index], line[index - 1])

    def refuse(self, state: State, card: Card, colour: i64, which: i64, where: i64) -> IllegalAction:
        return refusal("hub_fixed")

    def tile_moves(self, which: i64, where: i64) -> list[tuple[int, int]]:
        line = LINES[where]
        return list(zip(line, line[1:] + line[:1], strict=True))


class Dash(Effect):
    name = "dash"
    moves: i64 = GIVES_STEPS
    aim: Aim = aims.AtOwnAlien()
    parameters: tuple[Key, ...] = (Number("steps", "The steps that it gives.", 1, MOST_FEET, example=2),)

    def targets(self, state: State, card: Card, colour: i64, which: i64) -> i64:
        return 0 if state.on_display(3 * state.turn + colour) else 1

    def play(self, state: State, card: Card, colour: i64, which: i64, where: i64) -> None:
        begin_steps(state, self.steps(card) * one_foot(colour))

    def refuse(self, state: State, card: Card, colour: i64, which: i64, where: i64) -> IllegalAction:
        return refusal("on_display", alien=COLOURS[colour])

    def steps(self, card: Card) -> i64:
        steps: i64 = card.values["steps"]
        return steps


class Beam(Effect):
    name = "beam"
    moves: i64 = MOVES_ALIENS
    aim: Aim = aims.AtAlienAndCell()

    def targets(self, state: State, card: Card, colour: i64, which: i64) -> i64:
        alien = 3 * which + colour
        if which >= state.players or state.on_display(alien) or state.place(alien) == UFO:
            return 0
        return neighbours(bit(state.place(alien))) & ~state.full

    def play(self, state: State, card: Card, colour: i64, which: i64, where: i64) -> None:
        state.put(3 * which + colour, where)

    def refuse(self, state: State, card: Card, colour: i64, which: i64, where: i64) -> IllegalAction:
        if which >= state.players:
            return refusal("no_such_seat", seat=which)
        alien = 3 * which + colour
        if state.on_display(alien):
            return refusal("on_display", alien=COLOURS[colour])
        if state.place(alien) == UFO:
            return refusal("on_ufo", alien=COLOURS[colour])
        return no_room(state, where) if apart(state.place(alien), where) == 1 else too_far(state.place(alien), where)


EFFECTS: Final[list[Effect]] = [effect() for effect in Effect.__subclasses__()]

_LINES_OFF_THE_HUB: Final = sum([1 << number for number, line in enumerate(LINES) if HUB not in line])
_HIGHER_WITHIN: Final = [
    sum([1 << far for far in range(cell + 1, CELLS) if apart(cell, far) <= distance])
    for distance in range(_FARTHEST + 1)
    for cell in range(CELLS)
]


def effect_of(card: Card) -> Effect:
    return EFFECTS[card.effect]


def feet_given(edition: Edition, die: i64, card: Card | None) -> i64:
    """By a move die, or by the card that an action die pays for."""
    if die >= FIRST_MOVE_DIE:
        return edition.feet(die)
    return 0 if card is None else effect_of(card).steps(card) * one_foot(die_colour(die))


def no_room(state: State, cell: i64) -> IllegalAction:
    return refusal("tile_full", cell=CELL_NAMES[cell], limit=state.edition.aliens_per_tile)


def too_far(place: i64, cell: i64) -> IllegalAction:
    return refusal("not_neighbours", cell=CELL_NAMES[cell], other=CELL_NAMES[place])
