"""Every key of an edition, declared once. The checks, the file, the form and the docs' table follow from this.

A key that is added after the first release must have a default: then older editions read as they did.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from spacemaze.rules.cards.effects import EFFECTS
from spacemaze.rules.dice import MOST_FEET
from spacemaze.rules.editions.built_in import built_in_data
from spacemaze.rules.errors import shown
from spacemaze.rules.errors.invalid_messages import invalid_edition
from spacemaze.rules.errors.validation import Validator
from spacemaze.rules.key_kinds import Choice, Docks, Key, Number, Section, Text, Truth, Words

FORMAT = 1
# These keep every packed field of the engine within its bits.
MOST_KINDS, MOST_CARDS, MOST_FACES, MOST_TOKENS, MOST_IN_HAND, LONGEST_NAME = 60, 500, 12, 99, 50, 40
EFFECT_NAMES = tuple(effect.name for effect in EFFECTS)
RESERVED_WORDS = ("move", "skip", "end", "roll", "draw", "discard")  # the other actions begin with them

OF_EVERY_CARD = (
    Text("title", "What players see.", LONGEST_NAME),
    Number("cost", "The least that its die must show.", 1, 6, example=3),
    Number("count", "Its copies in the deck.", 0, MOST_CARDS, example=3),
    Choice("effect", "What it does.", EFFECT_NAMES),
    Text("text", "Your own words, shown beside the effect's.", 120, default=""),
)


def card_keys(effect_name: object) -> Section:
    """The keys of a card with this effect. If there is no such effect, the keys that any card might have."""
    effects = [effect for effect in EFFECTS if effect.name == effect_name] or EFFECTS
    return Section("", "", [*OF_EVERY_CARD, *(key for effect in effects for key in effect.parameters)])


@dataclass(frozen=True)
class Cards(Section):
    """Its keys are the cards' ids, and each card has the keys of its effect."""

    @property
    def limits(self) -> str:
        return f"{MOST_KINDS} kinds, {MOST_CARDS} cards in all"

    def checked(self, check: Validator, value: Any, path: str) -> dict[str, Any]:
        if not isinstance(value, Mapping) or len(value) > MOST_KINDS:
            raise invalid_edition(path, "fault_not_cards", most=MOST_KINDS)
        for name in value:
            if not isinstance(name, str) or not re.fullmatch("[a-z][a-z0-9_]{1,39}", name) or name in RESERVED_WORDS:
                raise invalid_edition(path, "fault_not_id", value=shown(name), reserved=", ".join(RESERVED_WORDS))
        cards = {name: _checked_card(card, f"{path}.{name}") for name, card in value.items()}
        if sum(card["count"] for card in cards.values()) > MOST_CARDS:
            raise invalid_edition(path, "fault_too_many_cards", most=MOST_CARDS)
        return cards

    def complete(self, stored: Mapping[str, Any]) -> dict[str, Any]:
        return {name: card_keys(card["effect"]).complete(card) for name, card in stored.items()}


def _checked_card(value: object, path: str) -> dict[str, Any]:
    keys = card_keys(value.get("effect") if isinstance(value, Mapping) else None)
    # A misspelt key is told before the missing key that it was meant to be.
    card = check.part(value, path, keys.names)
    if "effect" not in card:
        raise invalid_edition(path, "fault_no_effect", choices=", ".join(EFFECT_NAMES))
    if card["effect"] not in EFFECT_NAMES:
        for name, known in built_in_data("standard")["cards"].items():
            if card["effect"] == name:
                raise invalid_edition(f"{path}.effect", "fault_card_for_effect", name=name, effect=known["effect"])
    check.choice(card["effect"], f"{path}.effect", EFFECT_NAMES)
    return keys.checked(check, card, path)


def _in_alphabetical_order(faces: list[str]) -> list[str]:
    return ["".join(sorted(face)) for face in faces]


EDITION = Section("", "", [
    Number("format", "The version of this file format.", 1, FORMAT),
    Text("name", "What players see.", LONGEST_NAME),
    Words(
        "tiles", "Each tile's doors, north, east, south and west: r is red, y yellow and b blue.",
        24, 24, "[ryb]{4}", "fault_not_tile",
    ),
    Words(
        "move_die", "Each face's feet. A foot is a step for your green, orange or purple alien.",
        1, MOST_FACES, f"[gop]{{1,{MOST_FEET}}}", "fault_not_face", _in_alphabetical_order,
    ),
    Number("aliens_per_tile", "The aliens that a tile holds.", 1, 12),
    Section("docks", "Where each seat's aliens enter, by the number of players.", [
        Docks(players, f"A dock for each of {players} seats.") for players in "234"
    ]),
    Section("hand", "The cards dealt to each player, and the most that may be kept after a round.", [
        Number("start", "The cards dealt to each player.", 0, MOST_IN_HAND),
        Number("limit", "The most cards that may be kept after a round.", 0, MOST_IN_HAND),
    ]),
    Section("tokens", "What a grab and a delivery earn, and how many tokens win.", [
        Number("grab", "The tokens for a grab.", 0, MOST_TOKENS),
        Number("delivery", "The tokens for a delivery.", 0, MOST_TOKENS),
        Number("win", "The tokens that win.", 1, MOST_TOKENS),
    ]),
    Section("rules", "Switches that change a ruling.", default={}, keys=[
        Choice(
            "after_delivery", "Who else goes back to their UFO at a delivery: nobody, those on the hub, or everyone.",
            ("nothing", "clear_hub", "all_home"), default="nothing",
        ),
        Truth("carrying_team_draws", "Whether a team that has the artifact may step onto displays.", default=True),
        Number("boarding_steps", "The steps that boarding the UFO costs.", 0, 1, default=0),
        Choice(
            "hub_doors", "Whether the hub's doors mix with the facing ones, or let every alien pass.",
            ("wild", "open"), default="wild",
        ),
        Truth("rob_on_display", "Whether a carrier on a display can be robbed.", default=True),
    ]),
    Cards("cards", "A card's cost is the least that its die must show, and its count the copies in the deck.", []),
])  # fmt: skip
SECTIONS = [key for key in EDITION.keys if isinstance(key, Section) and key.keys]


def dotted_keys() -> Iterator[tuple[str, Key]]:
    """Each key that holds a value, but for those of the cards, with its path."""
    for key in EDITION.keys:
        if isinstance(key, Section):
            yield from ((f"{key.name}.{member.name}", member) for member in key.keys)
        else:
            yield key.name, key


# In TOML a key belongs to the last heading above it, so it easily lands under the wrong one.
HOMES: dict[str, tuple[str, dict[str, str]]] = (
    dict.fromkeys((*EDITION.names, "extends"), ("fault_key_of_top", {}))
    | {name: ("fault_key_of_section", {"section": section.name}) for section in SECTIONS for name in section.names}
    | {key.name: ("fault_key_of_card", {}) for key in OF_EVERY_CARD}
    | {key.name: ("fault_key_of_effect", {"effect": effect.name}) for effect in EFFECTS for key in effect.parameters}
    | {"name": ("fault_key_name", {})}
)

check = Validator(invalid_edition, HOMES)
