"""An edition as a flat list of values, and what differs between two."""

import json
from collections.abc import Mapping
from typing import Any

from spacemaze.rules.edition import Edition
from spacemaze.rules.editions.keys import dotted_keys


def values_of(edition: Edition) -> dict[str, Any]:
    """By their dotted keys, defaults included, and without those that only label the edition."""
    return _flat({key: value for key, value in edition.values.items() if key not in ("format", "name")}, "")


def changes(first: Edition, second: Edition) -> list[str]:
    before, after = values_of(first), values_of(second)
    changed = [
        "other tiles" if key == "tiles" else f"{key} from {_spelt(value)} to {_spelt(after[key])}"
        for key, value in before.items()
        if after.get(key, value) != value
    ]
    added = [f"a new card {card}" for card in second.card_by_id if card not in first.card_by_id]
    dropped = [f"no card {card}" for card in first.card_by_id if card not in second.card_by_id]
    return [*changed, *added, *dropped]


def shared_switches(first: Edition, second: Edition) -> list[str]:
    """Those that both have moved from the default to the same value, so that `changes` has nothing on them."""
    one, other = values_of(first), values_of(second)
    return [
        f"{path} = {_spelt(one[path])}"
        for path, key in dotted_keys()
        if key.default is not None and key.default != one[path] == other[path]
    ]


def _flat(section: Mapping[str, Any], prefix: str) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, value in section.items():
        values |= _flat(value, f"{prefix}{key}.") if isinstance(value, Mapping) else {prefix + key: value}
    return values


def _spelt(value: object) -> str:
    return " ".join(value) if isinstance(value, list) else json.dumps(value, ensure_ascii=False)
