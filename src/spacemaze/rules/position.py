"""`Position` and `View`. Their arguments are typed `object` and checked, as compiled code would raise `TypeError`."""

import json
from collections.abc import Sequence
from random import Random, SystemRandom
from typing import Any, cast

from mypy_extensions import i64

from spacemaze.rules.actions.action import Action, Actions
from spacemaze.rules.actions.play import is_legal, perform
from spacemaze.rules.actions.whole_turns import whole_turns
from spacemaze.rules.actions.why_illegal import why_illegal, wrong_phase
from spacemaze.rules.bits import bit, each_bit
from spacemaze.rules.cells import CELL_BY_NAME, CELL_NAMES, CELLS
from spacemaze.rules.chance import random_card, random_roll
from spacemaze.rules.codes import DRAW_CARD, ROLL_DICE, card_code, kind_of, roll_code
from spacemaze.rules.distances import NO_WAY, distance
from spacemaze.rules.errors import IllegalAction, shown
from spacemaze.rules.errors.illegal_messages import refusal
from spacemaze.rules.errors.invalid_messages import invalid_position
from spacemaze.rules.errors.validation import POSITION
from spacemaze.rules.formats.from_json import read_position, read_view
from spacemaze.rules.formats.notation import UNREADABLE, read
from spacemaze.rules.formats.to_json import lay_out, spell_alien, write_position, write_view
from spacemaze.rules.maze import COLOURS
from spacemaze.rules.opening import set_up
from spacemaze.rules.secrets import known_to, with_cards_dealt
from spacemaze.rules.state import DRAW, NOBODY, PHASES, ROLL, State, seat_or_none
from spacemaze.rules.turns import roll


class _Game:
    """What a position and a view have in common."""

    def __init__(self, state: State) -> None:
        self._state = state

    @property
    def phase(self) -> str:
        return PHASES[self._state.phase]

    @property
    def turn(self) -> int:
        return self._state.turn

    @property
    def round(self) -> int:
        return self._state.round

    @property
    def winner(self) -> int | None:
        return seat_or_none(self._state.winner())


class Position(_Game):
    """A whole game at one moment, secrets included."""

    @staticmethod
    def new(
        players: object,
        edition: object = "standard",
        rng: object = None,
        docks: object = None,
        head_start: object = None,
    ) -> "Position":
        """Sets a game up. With no `rng`, from the system's randomness."""
        return Position(set_up(players, edition, _generator(rng), docks, head_start))

    @staticmethod
    def from_dict(d: object) -> "Position":
        return Position(read_position(d))

    def to_dict(self, whole_edition: object = False) -> dict[str, Any]:
        """With `whole_edition`, a built-in edition is written out too, as a saved game needs."""
        return write_position(self._state, bool(whole_edition))

    def legal_actions(self) -> Sequence[Action]:
        return cast(Sequence[Action], Actions(self._state.copy(), True))

    def chance(self, rng: object = None) -> Action:
        """A random roll or draw, not yet applied."""
        state = self._state
        if rng is not None and not isinstance(rng, Random):
            raise IllegalAction(f"Chance needs a random.Random, not {shown(rng)}.", "not_a_generator")
        if state.phase == ROLL:
            action_dice, move_dice = random_roll(state, _generator(rng))
            return Action(state.edition, roll_code(move_dice), action_dice)
        if state.phase == DRAW:
            card = random_card(state.edition, state.deck, _generator(rng))
            return Action(state.edition, card_code(DRAW_CARD, card.number))
        raise refusal("no_chance")

    def apply(self, action: object) -> None:
        """Takes an action or its notation. An illegal one raises `IllegalAction` and changes nothing."""
        state = self._state
        if isinstance(action, Action) and action._edition is state.edition and kind_of(action._code) != ROLL_DICE:
            code = action._code
        elif isinstance(action, Action | str):
            text = str(action)
            if text.startswith("roll "):
                _apply_roll(state, text.split(" ")[1:])
                return
            code = read(state.edition, text)
        else:
            code = UNREADABLE
        if code == UNREADABLE:
            raise refusal("not_an_action", text=shown(action))
        if not is_legal(state, code):
            raise why_illegal(state, code)
        perform(state, code)

    def copy(self) -> "Position":
        return Position(self._state.copy())

    def view(self, seat: object) -> "View":
        """What a seat may know, or with `None` a spectator."""
        number: i64 = NOBODY
        if isinstance(seat, int) and not isinstance(seat, bool) and 0 <= seat < int(self._state.players):
            number = seat
        elif seat is not None:
            number = POSITION.number(seat, "seat", 0, self._state.players - 1)
        return View(known_to(self._state, number), number)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self.to_dict() == other.to_dict()

    def __str__(self) -> str:
        return lay_out(self.to_dict())

    def __repr__(self) -> str:
        return f"<Position round {self.round}, {self.phase}, seat {self.turn}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle_position, (self.to_dict(),)


class View(_Game):
    """What one seat knows. The other hands and the deck are not hidden in it: they were never put in."""

    def __init__(self, state: State, seat: i64) -> None:
        self._state = state
        self._seat = seat

    @staticmethod
    def from_dict(d: object) -> "View":
        state, seat = read_view(d)
        return View(state, seat)

    @property
    def seat(self) -> int | None:
        return seat_or_none(self._seat)

    def to_dict(self) -> dict[str, Any]:
        return write_view(self._state, self.seat)

    def legal_actions(self) -> Sequence[Action]:
        return cast(Sequence[Action], Actions(self._state, self._seat == self._state.turn))

    def sample(self, rng: object = None) -> Position:
        """A position that has this view, with the unseen cards dealt at random."""
        return Position(with_cards_dealt(self._state, self._seat, _generator(rng)))

    def passages(self, colour: object) -> list[tuple[str, str]]:
        """The pairs of neighbouring cells between which an alien of this colour may walk."""
        number = COLOURS.index(POSITION.choice(colour, "colour", tuple(COLOURS)))
        return [
            (CELL_NAMES[cell], CELL_NAMES[other])
            for cell in range(CELLS)
            for other in each_bit(self._state.maze.beyond(bit(cell), number))
            if cell < other
        ]

    def distance(self, alien: object, cell: object) -> int | None:
        """The fewest steps that take an alien, such as `0g`, to a cell. `None` if there is no way."""
        aliens = [spell_alien(each) for each in range(3 * self._state.players)]
        number = aliens.index(POSITION.choice(alien, "alien", aliens))
        steps = distance(self._state, number, CELL_BY_NAME[POSITION.choice(cell, "cell", CELL_NAMES)])
        return None if steps == NO_WAY else int(steps)

    def turns(self) -> list[tuple[list[Action], "View"]]:
        """Every way to play the rest of this seat's turn, up to a card that it draws, with the view that it leaves."""
        edition, seat = self._state.edition, self._seat
        return [
            ([Action(edition, code) for code in codes], View(known_to(state, seat), seat))
            for codes, state in (whole_turns(self._state) if seat == self._state.turn else [])
        ]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash(json.dumps(self.to_dict(), sort_keys=True))

    def __str__(self) -> str:
        return lay_out(self.to_dict())

    def __repr__(self) -> str:
        return f"<View of seat {self.seat}, round {self.round}, {self.phase}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle_view, (self.to_dict(),)


def state_of(game: Position | View) -> State:
    """The engine's own state, for the rest of the package. A view's must be copied before it is changed."""
    return game._state


def _apply_roll(state: State, dice: list[str]) -> None:
    if state.phase != ROLL:
        raise wrong_phase(state)
    if not state.edition.is_full_set(dice, state.players):
        raise refusal("bad_roll", players=state.players)
    if dice != sorted(dice):
        raise refusal("unsorted_roll")
    action_dice, move_dice = state.edition.read_dice(dice)
    roll(state, action_dice, move_dice)


def _generator(rng: object) -> Random:
    if rng is None:
        return SystemRandom()
    if not isinstance(rng, Random):
        raise invalid_position("rng", "fault_not_generator", value=shown(rng))
    return rng


def _unpickle_position(data: object) -> Position:
    return Position.from_dict(data)


def _unpickle_view(data: object) -> View:
    return View.from_dict(data)
