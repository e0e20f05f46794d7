"""A game in which chance acts one piece at a time: each tile, each dealt or drawn card and each die by itself.

An outcome is a number: first the 81 ways in which a tile can lie, then the edition's dice, then its cards.
"""

from collections import Counter
from copy import copy
from itertools import product
from random import Random
from typing import Any, NamedTuple

from spacemaze.adapters.setting import Setting
from spacemaze.rules.bits import each_bit
from spacemaze.rules.cells import CELL_NAMES, CELLS, HUB
from spacemaze.rules.chance import deal
from spacemaze.rules.dice import FIRST_MOVE_DIE, dice_of_colour
from spacemaze.rules.edition import Edition, pile_size
from spacemaze.rules.errors import IllegalAction
from spacemaze.rules.maze import HUB_TILE, lay, rotations
from spacemaze.rules.position import Position, state_of
from spacemaze.rules.secrets import unseen_cards

_ORIENTATIONS = ["".join(doors) for doors in product("ryb", repeat=4)]
_DICE_A_PLAYER = 4


class Event(NamedTuple):
    public: str
    seat: int | None = None
    secret: str = ""  # what that seat alone sees of it


def outcome_names(edition: Edition) -> list[str]:
    dice = (f"die {name}" for name in edition.die_names)
    return [*(f"tile {doors}" for doors in _ORIENTATIONS), *dice, *(f"card {card.id}" for card in edition.cards)]


class ChanceNodes:
    """Every field but the position is replaced and never changed, so a copy is cheap."""

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.position: Position | None = None  # until the set-up is done
        self.events: tuple[Event, ...] = ()
        self._tiles: tuple[str, ...] = ()
        self._dealt: tuple[int, ...] = ()
        self._dice: tuple[str, ...] = ()
        # For each seat, the cards that went into the deck when it was last shuffled, less those it has drawn since.
        self._shuffled_in: tuple[tuple[int, ...], ...] = (self._counts(setting.edition.all_cards),) * setting.players

    def __deepcopy__(self, memo: Any) -> "ChanceNodes":
        other = copy(self)
        other.position = self.position and self.position.copy()
        return other

    def is_over(self) -> bool:
        return self.position is not None and (self.position.phase == "over" or self.setting.is_stopped(self.position))

    def is_chance(self) -> bool:
        return self.position is None or (self.position.phase in ("roll", "draw") and not self.is_over())

    def outcomes(self) -> list[tuple[int, float]]:
        ways = self._ways()
        return [(outcome, ways[outcome] / ways.total()) for outcome in sorted(+ways)]

    def apply_action(self, number: int) -> None:
        assert self.position is not None
        action, state = self.setting.numbering.action(number), state_of(self.position)
        deck_was_empty = not state.deck
        self.position.apply(action)
        self.events += (Event(str(action)),)
        if deck_was_empty and state.deck:
            self._shuffled_in = (self._counts(state.deck),) * self.setting.players

    def apply_outcome(self, outcome: int) -> None:
        if self._ways()[outcome] <= 0:
            raise IllegalAction(f"Chance cannot give the outcome {outcome} now.", "not_an_outcome")
        edition = self.setting.edition
        if outcome < len(_ORIENTATIONS):
            cell = CELL_NAMES[len(self._tiles) + (len(self._tiles) >= HUB)]
            self.events += (Event(f"tile {cell} {_ORIENTATIONS[outcome]}"),)
            self._tiles += (_ORIENTATIONS[outcome],)
        elif outcome < self._first_card():
            self._add_die(edition.die_names[outcome - len(_ORIENTATIONS)])
        else:
            self._add_card(outcome - self._first_card())
        if self.position is None and len(self._tiles) == CELLS - 1 and len(self._dealt) == self._cards_to_deal():
            self.position = self._opening()

    def seen_by(self, seat: int | None) -> list[str]:
        return [event.public + (event.secret if event.seat == seat else "") for event in self.events]

    def resampled(self, seat: int, rng: Random) -> "ChanceNodes":
        """The game as it might be, for all that this seat knows. Nothing of the other hands is carried over."""
        if self.position is None:
            raise ValueError("A game can be resampled only once it is set up.")
        edition, known = self.setting.edition, state_of(self.position.view(seat))
        unseen = unseen_cards(known, seat)
        possible = zip(edition.cards, self._counts(unseen), self._shuffled_in[seat], strict=True)
        deck = deal(edition, sum(card.one * min(counts) for card, *counts in possible), pile_size(known.deck), rng)
        hands, rest = list(known.hands), unseen - deck
        for rival in range(known.players):
            if rival != seat:
                hands[rival] = deal(edition, rest, known.hand_size(rival), rng)
                rest -= hands[rival]
        other = copy(self)
        other.position = Position(known.with_cards(hands, deck))
        other.events = tuple(event if event.seat == seat else Event(event.public) for event in self.events)
        anything = self._counts(edition.all_cards)
        other._shuffled_in = tuple(own if one == seat else anything for one, own in enumerate(self._shuffled_in))
        return other

    def _ways(self) -> Counter[int]:
        """Each outcome, as often as there are equally likely ways to it."""
        edition = self.setting.edition
        if len(self._tiles) < CELLS - 1:
            unlaid = Counter(min(rotations(tile)) for tile in edition.tiles)
            unlaid.subtract(min(rotations(tile)) for tile in self._tiles)
            return Counter(_ORIENTATIONS.index(doors) for tile in unlaid.elements() for doors in rotations(tile))
        if self.position is None or self.position.phase == "draw":
            dealt = sum(edition.cards[card].one for card in self._dealt)
            deck = state_of(self.position).deck if self.position else edition.all_cards - dealt
            return Counter(dict(enumerate(self._counts(deck), start=self._first_card())))
        sort = len(self._dice) % _DICE_A_PLAYER
        faces = each_bit(dice_of_colour(sort)) if sort < 3 else [FIRST_MOVE_DIE + face for face in edition.move_die]
        return Counter(len(_ORIENTATIONS) + die for die in faces)

    def _add_die(self, die: str) -> None:
        assert self.position is not None
        self.events += (Event(f"die {die}"),)
        self._dice += (die,)
        if len(self._dice) == _DICE_A_PLAYER * self.setting.players:
            self.position.apply(" ".join(["roll", *sorted(self._dice)]))
            self._dice = ()

    def _add_card(self, number: int) -> None:
        name = self.setting.edition.cards[number].id
        if self.position is None:
            seat = len(self._dealt) % self.setting.players
            self._dealt += (number,)
        else:
            seat = self.position.turn
            self.position.apply(f"draw {name}")
        self.events += (Event(f"card to {seat}", seat, f" {name}"),)
        left = tuple(count - (card == number) for card, count in enumerate(self._shuffled_in[seat]))
        self._shuffled_in = (*self._shuffled_in[:seat], left, *self._shuffled_in[seat + 1 :])

    def _opening(self) -> Position:
        """The engine's own set-up, with chance's tiles and cards in place of its own."""
        edition, players = self.setting.edition, self.setting.players
        hands = [sum(edition.cards[card].one for card in self._dealt[seat::players]) for seat in range(players)]
        state = state_of(Position.new(players, edition, Random(0))).with_cards(hands, edition.all_cards - sum(hands))
        state.maze = lay([*self._tiles[:HUB], HUB_TILE, *self._tiles[HUB:]], edition.open_hub)
        self._dealt = ()
        return Position(state)

    def _cards_to_deal(self) -> int:
        edition = self.setting.edition
        return min(edition.starting_hand * self.setting.players, pile_size(edition.all_cards))

    def _first_card(self) -> int:
        return len(_ORIENTATIONS) + len(self.setting.edition.die_names)

    def _counts(self, pile: int) -> tuple[int, ...]:
        return tuple(card.copies_in(pile) for card in self.setting.edition.cards)
