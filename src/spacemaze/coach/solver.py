"""Every way in which one seat, playing out its round alone, can solve a puzzle.

To `deliver` is to board with the artifact. To `stop` is to leave no rival a delivery with any move die in the pool.

The search makes the same moves as the page does, through `scene.sandbox`. It leaves out only what cannot help: an
action die taken for nothing, a step onto a display, a dearer die where a cheaper one keeps as much open, and steps that
are too few for the way that is left.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final, Literal

from mypy_extensions import i64

from spacemaze.rules import codes, steps
from spacemaze.rules.actions.legal_actions import plays_with
from spacemaze.rules.actions.play import paying_dice
from spacemaze.rules.bits import bit, each_bit
from spacemaze.rules.cards.effects import effect_of, feet_given
from spacemaze.rules.dice import FIRST_MOVE_DIE, PICKS_A_ROUND, die_colour, die_value
from spacemaze.rules.edition import Card
from spacemaze.rules.formats.notation import spell
from spacemaze.rules.position import View
from spacemaze.rules.state import PICK, STEPS, State
from spacemaze.rules.turns import open_dice, take_action_die
from spacemaze.scene.sandbox import begin_alone, perform_alone
from spacemaze.scene.threats import Line, may_reach, still_works, threat, walks_to

Kind = Literal["deliver", "stop"]
Use = tuple[int, int]  # a card's number, and the die's colour where that matters

_ANY_COLOUR: Final = 3


@dataclass(frozen=True)
class Proof:
    """No fewer `dice` will do. `solutions` has one for each set of card plays that will, the shortest first."""

    dice: int
    solutions: list[list[str]]
    changes_hands: bool  # in every solution with so few dice

    @property
    def grade(self) -> int:
        if self.dice == 1:
            return 2 if self.changes_hands else 1
        return 5 if self.dice == PICKS_A_ROUND and len(self.solutions) == 1 else self.dice + 1


def solve(view: View, most_dice: int = PICKS_A_ROUND, kind: Kind = "deliver") -> Proof | None:
    """None if the seat cannot do it with `most_dice` of the dice that it has left, or if there is nothing to stop."""
    state = begin_alone(view)
    if state.phase != PICK:
        raise ValueError("A puzzle begins with a die to take.")
    if kind == "stop" and threat(state, state.turn, steps.BOARD) is None:
        return None
    for dice in range(1, min(most_dice, PICKS_A_ROUND - state.dice_taken(state.turn)) + 1):
        lines = sorted(_Search(kind).lines(state, dice), key=len)
        if lines:
            by_plays: dict[Line, Line] = {}
            for line in lines:
                by_plays.setdefault(_card_plays(state, line), line)
            solutions = [[spell(state.edition, code) for code in line] for line in by_plays.values()]
            return Proof(dice, solutions, all(_changes_hands(line) for line in lines))
    return None


class _Search:
    def __init__(self, kind: Kind) -> None:
        self._delivers = kind == "deliver"
        # Thousands of positions share a hand and a pool, and so the dice that are worth taking.
        self._picks: dict[tuple[int, ...], list[tuple[Card | None, int]]] = {}
        # And the delivery that beat the last line nearly always beats the next.
        self._threat: tuple[int, Line] | None = None

    def lines(self, state: State, dice: int) -> Iterator[Line]:
        """Those that solve the puzzle with the last of exactly so many dice."""
        key = (state.hands[state.turn], state.action_dice, state.move_dice, state.panels[state.turn], dice)
        if key not in self._picks:
            self._picks[key] = _picks(state, dice)
        boards_now = self._delivers and dice == 1
        for card, die in self._picks[key]:
            feet = feet_given(state.edition, die, card)
            if boards_now and not (feet and may_reach(state, feet, steps.BOARD)):
                continue
            for pick in [codes.die_code(codes.MOVE, die)] if card is None else plays_with(state, card, die):
                start = _after(state, pick)
                for rest in walks_to(start, steps.BOARD) if boards_now else self._sequels(start, dice - 1):
                    yield (pick, *rest)

    def _sequels(self, start: State, dice: int) -> Iterator[Line]:
        """To the turn in hand, with so many dice still to take."""
        for walk, after in _walks(start):
            if dice == 0 and not self._is_threatened(after):
                yield walk
            elif dice > 0 and after.phase == PICK:
                for rest in self.lines(after, dice):
                    yield (*walk, *rest)

    def _is_threatened(self, state: State) -> bool:
        if self._threat is None or not still_works(state, self._threat[0], self._threat[1]):
            self._threat = threat(state, state.turn, steps.BOARD)
        return self._threat is not None


def _picks(state: State, dice: int) -> list[tuple[Card | None, int]]:
    """The dice worth taking, each with its card, when `dice` are to be taken."""
    open_ = open_dice(state, state.turn)
    picks: list[tuple[Card | None, int]] = [(None, die) for die in each_bit(open_) if die >= FIRST_MOVE_DIE]
    kept: dict[Use, list[set[Use]]] = {}
    for card, die in _payments(state):
        paid = state.copy()
        take_action_die(paid, die, card)
        left = {_use(*payment) for payment in _payments(paid)} if dice > 1 else set()
        cheaper = kept.setdefault(_use(card, die), [])
        if not any(left <= other for other in cheaper):
            cheaper.append(left)
            picks.append((card, die))
    return picks


def _payments(state: State) -> list[tuple[Card, int]]:
    """Each card that can be played, with each die that pays for it, the cheapest first."""
    dice = open_dice(state, state.turn)
    return [
        (card, die)
        for card in state.edition.cards
        for die in sorted(each_bit(paying_dice(state, card, dice)), key=die_value)
    ]


def _use(card: Card, die: int) -> Use:
    return card.number, die_colour(die) if effect_of(card).aim.by_colour else _ANY_COLOUR


def _walks(start: State) -> Iterator[tuple[Line, State]]:
    """Each way to finish the turn in hand, and where it leads."""
    queue: list[tuple[Line, State]] = [((), start)]
    seen: set[tuple[int, int, int]] = set()
    stops: set[tuple[int, int]] = set()
    for walk, state in queue:
        if state.phase != STEPS:
            yield walk, state
            continue
        if (state.places, state.carrier) not in stops:
            stops.add((state.places, state.carrier))
            yield (*walk, codes.END), _after(state, codes.END)
        for colour in range(3):
            for step in each_bit(steps.open_steps(state, colour) & ~bit(steps.DISPLAY)):
                code = codes.step_code(colour, step)
                after = _after(state, code)
                key = (after.places, after.carrier, after.feet)
                if key not in seen:
                    seen.add(key)
                    queue.append(((*walk, code), after))


def _after(state: State, code: i64) -> State:
    after = state.copy()
    perform_alone(after, code)
    return after


def _card_plays(state: State, line: Line) -> Line:
    """What tells two solutions apart: the cards and their targets, in any order, whichever dice paid."""
    plays = []
    for code in line:
        if codes.kind_of(code) == codes.PLAY:
            card, colour = _use(state.edition.cards[codes.card_of(code)], codes.die_of(code))
            plays.append(codes.play_code(card, colour, codes.which_of(code), codes.where_of(code)))
    return tuple(sorted(plays))


def _changes_hands(line: Line) -> bool:
    return any(codes.kind_of(code) == codes.STEP and steps.GRAB <= codes.where_of(code) < steps.BOARD for code in line)
