"""The keys of an edition's table, and how a table that `extends` another is laid over it."""

from collections.abc import Mapping
from typing import Any

from spacemaze.rules.effects import EFFECTS
from spacemaze.rules.errors import shown
from spacemaze.rules.faults import invalid_edition
from spacemaze.rules.shapes import Shapes, nearest

KEYS = ("format", "name", "tiles", "move_die", "aliens_per_tile", "docks", "hand", "tokens", "cards")
SECTIONS = {"docks": ("2", "3", "4"), "hand": ("start", "limit"), "tokens": ("grab", "delivery", "win")}
EFFECT_NAMES = [effect.name for effect in EFFECTS]

_OF_EVERY_CARD = ("title", "cost", "count", "effect")

# In TOML a key belongs to the last heading above it, so it easily lands in the wrong table.
_HOMES: dict[str, tuple[str, dict[str, str]]] = (
    dict.fromkeys((*KEYS, "extends"), ("fault_key_of_top", {}))
    | {key: ("fault_key_of_section", {"section": section}) for section, keys in SECTIONS.items() for key in keys}
    | dict.fromkeys(_OF_EVERY_CARD, ("fault_key_of_card", {}))
    | {key: ("fault_key_of_effect", {"effect": effect.name}) for effect in EFFECTS for key in effect.parameters}
    | {"name": ("fault_key_name", {})}
)

check = Shapes(invalid_edition, _HOMES)


def card_keys(effect_name: object) -> tuple[str, ...]:
    """The keys of a card with this effect. If there is no such effect, the keys that any card might have."""
    effects = [effect for effect in EFFECTS if effect.name == effect_name] or EFFECTS
    return (*_OF_EVERY_CARD, *[key for effect in effects for key in effect.parameters])


def extend(base: Mapping[str, Any], changes: Mapping[Any, Any]) -> dict[str, Any]:
    """Tables are merged key by key, and any other value replaces the old one. The result is yet to be checked."""
    table = {**base, **changes}
    table.pop("extends", None)
    for section in SECTIONS:
        if isinstance(table[section], Mapping):
            table[section] = {**base[section], **table[section]}
    # An empty table of cards is left as it is: that is how to say that there are none.
    if isinstance(table["cards"], Mapping):
        cards = {name: _extend_card(base["cards"], name, card) for name, card in table["cards"].items()}
        table["cards"] = {**base["cards"], **cards} if cards else {}
    return table


def _extend_card(cards: Mapping[str, Any], name: object, changes: object) -> object:
    if not isinstance(changes, Mapping):
        if isinstance(name, str) and name in _HOMES:
            raise check.stray(name, "cards", list(cards))
        return changes
    if isinstance(name, str) and name in cards:
        # A card that is given another effect leaves the old effect's parameters behind.
        keys = card_keys(changes.get("effect", cards[name]["effect"]))
        return {key: value for key, value in cards[name].items() if key in keys} | dict(changes)
    if not any(nearest(key, ["effect"]) for key in changes):
        if close := nearest(name, list(cards)):
            raise invalid_edition("cards", "fault_misspelt_card", value=shown(name), nearest=close)
        raise invalid_edition("cards", "fault_unknown_card", value=shown(name), cards=", ".join(cards))
    return changes
