"""An edition, laid out for the engine's hot loops.

A pile of cards (a hand, the deck, the discard pile) is one integer: its size in the low bits, then a count for each
card. So piles add and subtract, and a pile cut down to its size tells nothing more.
"""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any, Final

from mypy_extensions import i64

from spacemaze.rules.dice import ACTION_DIE_NAMES, FIRST_MOVE_DIE, dice_showing, dice_worth, one_die, read_feet

_SIZE_BITS: Final = 10
TURNS: Final = ("right", "half", "left")  # one, two and three quarter turns clockwise


def pile_size(pile: int) -> i64:
    return pile & ((1 << _SIZE_BITS) - 1)


class Card:
    def __init__(self, number: i64, name: str, values: dict[str, Any], effect: i64, shift: int) -> None:
        self.number = number
        self.id = name
        self.title: str = values["title"]
        self.cost: i64 = values["cost"]
        self.count: int = values["count"]
        self.dice = dice_worth(self.cost)
        self.effect = effect  # its place in `effects.EFFECTS`
        self.values = values
        # The search reads these parameters too often to look them up.
        self.turns: i64 = sum([1 << TURNS.index(turn) for turn in values.get("turns", [])])
        self.distance: i64 = values.get("distance", 0)
        self.empty: bool = values.get("empty", False)
        self.one = (1 << shift) | 1  # the pile that holds just this card
        self.targets: dict[str, tuple[int, int]] = {}  # by their notation, filled when it is first read
        self._shift = shift
        self._field: int = ((1 << self.count.bit_length()) - 1) << shift

    def is_in(self, pile: int) -> bool:
        return pile & self._field != 0

    def copies_in(self, pile: int) -> i64:
        return (pile & self._field) >> self._shift


class Edition:
    """Built by `load_edition`, from data that it has checked. `values` is that data with every default filled in."""

    def __init__(self, data: dict[str, Any], values: dict[str, Any], effects: Sequence[str], built_in: bool) -> None:
        self._data = data
        self.values = values
        self.name: str = values["name"]
        self.built_in = built_in
        self.tiles: list[str] = values["tiles"]
        self.docks: dict[str, list[str]] = values["docks"]
        self.aliens_per_tile: i64 = values["aliens_per_tile"]
        self.starting_hand: i64 = values["hand"]["start"]
        self.hand_limit: i64 = values["hand"]["limit"]
        self.grab_tokens: i64 = values["tokens"]["grab"]
        self.delivery_tokens: i64 = values["tokens"]["delivery"]
        self.winning_tokens: i64 = values["tokens"]["win"]
        rules = values["rules"]
        self.delivery_clears_hub: bool = rules["after_delivery"] == "clear_hub"
        self.delivery_clears_maze: bool = rules["after_delivery"] == "all_home"
        self.carrying_team_draws: bool = rules["carrying_team_draws"]
        self.boarding_steps: i64 = rules["boarding_steps"]
        self.open_hub: bool = rules["hub_doors"] == "open"
        self.rob_on_display: bool = rules["rob_on_display"]

        faces: list[str] = sorted(set(values["move_die"]))
        self.die_names: list[str] = [*ACTION_DIE_NAMES, *faces]
        self.die_by_name = {name: die for die, name in enumerate(self.die_names)}
        self.move_die: list[int] = [faces.index(face) for face in values["move_die"]]
        self._feet: list[int] = [read_feet(face) for face in faces]

        self.cards: list[Card] = []
        self.all_cards = 0
        shift = _SIZE_BITS
        for name in sorted(values["cards"]):
            entry = values["cards"][name]
            card = Card(len(self.cards), name, entry, effects.index(entry["effect"]), shift)
            self.cards.append(card)
            self.all_cards += card.one * card.count
            shift += card.count.bit_length()
        self.card_by_id = {card.id: card for card in self.cards}

    def to_dict(self) -> dict[str, Any]:
        return deepcopy(self._data)

    def reference(self) -> str | dict[str, Any]:
        """What a position's JSON holds: a built-in edition's name, or else its whole data."""
        return self.name if self.built_in else self.to_dict()

    def feet(self, move_die: i64) -> i64:
        return self._feet[move_die - FIRST_MOVE_DIE]

    def nth_card(self, pile: int, index: i64) -> Card:
        for card in self.cards:
            index -= card.copies_in(pile)
            if index < 0:
                return card
        raise IndexError("the pile has no such card")

    def spell_pile(self, pile: int) -> list[str]:
        names: list[str] = []
        for card in self.cards:
            names += [card.id] * int(card.copies_in(pile))
        return names

    def spell_dice(self, action_dice: i64, move_dice: i64) -> list[str]:
        names: list[str] = []
        for die, name in enumerate(self.die_names):
            if die < FIRST_MOVE_DIE:
                names += [name] * int(dice_showing(action_dice, die))
            else:
                names += [name] * int(dice_showing(move_dice, die - FIRST_MOVE_DIE))
        return sorted(names)

    def is_full_set(self, names: list[str], players: int) -> bool:
        """Whether these are all the dice of a game: for each player, a move die and an action die of each colour."""
        sorts = [min(self.die_by_name[name] // 6, 3) for name in names if name in self.die_by_name]
        return len(names) == 4 * players and all(sorts.count(sort) == players for sort in range(4))

    def read_dice(self, names: list[str]) -> tuple[i64, i64]:
        """The trays of action dice and of move dice that hold some of a full set."""
        action_dice: i64 = 0
        move_dice: i64 = 0
        for name in names:
            die = self.die_by_name[name]
            if die < FIRST_MOVE_DIE:
                action_dice += one_die(die)
            else:
                move_dice += one_die(die - FIRST_MOVE_DIE)
        return action_dice, move_dice
