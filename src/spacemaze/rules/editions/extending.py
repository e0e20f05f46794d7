"""How an edition that `extends` another is laid over it."""

from collections.abc import Mapping
from typing import Any

from spacemaze.rules.editions.keys import HOMES, SECTIONS, card_keys, check
from spacemaze.rules.errors import shown
from spacemaze.rules.errors.invalid_messages import invalid_edition
from spacemaze.rules.errors.validation import nearest


def extend(base: Mapping[str, Any], changes: Mapping[Any, Any]) -> dict[str, Any]:
    """Sections are merged key by key, and any other value replaces the old one. The result is yet to be checked."""
    data = {**base, **changes}
    data.pop("extends", None)
    for section in SECTIONS:
        if isinstance(data.get(section.name), Mapping):
            data[section.name] = {**base.get(section.name, {}), **data[section.name]}
    # An empty section of cards is left as it is: that is how to say that there are none.
    if isinstance(data["cards"], Mapping):
        cards = {name: _extend_card(base["cards"], name, card) for name, card in data["cards"].items()}
        data["cards"] = {**base["cards"], **cards} if cards else {}
    return data


def _extend_card(cards: Mapping[str, Any], name: object, changes: object) -> object:
    if not isinstance(changes, Mapping):
        if isinstance(name, str) and name in HOMES:
            raise check.stray(name, "cards", list(cards))
        return changes
    if isinstance(name, str) and name in cards:
        # A card that is given another effect leaves the old effect's parameters behind.
        keys = card_keys(changes.get("effect", cards[name]["effect"])).names
        return {key: value for key, value in cards[name].items() if key in keys} | dict(changes)
    if not any(nearest(key, ["effect"]) for key in changes):
        if close := nearest(name, list(cards)):
            raise invalid_edition("cards", "fault_misspelt_card", value=shown(name), nearest=close)
        raise invalid_edition("cards", "fault_unknown_card", value=shown(name), cards=", ".join(cards))
    return changes
