"""From an edition's name or data to an `Edition`, checking every value on the way."""

import json
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from spacemaze.rules.edition import Edition, pile_size
from spacemaze.rules.editions.built_in import BUILT_IN, built_in_data
from spacemaze.rules.editions.extending import extend
from spacemaze.rules.editions.keys import EDITION, EFFECT_NAMES, FORMAT, check
from spacemaze.rules.errors import shown
from spacemaze.rules.errors.invalid_messages import invalid_edition

UNNAMED = "custom"


def load_edition(reference: object) -> Edition:
    """Takes a built-in name, an edition's whole data, or data that `extends` a built-in edition, and never a path.

    Data equal to a built-in edition's gives that edition.
    """
    if isinstance(reference, Edition):
        return reference
    if isinstance(reference, str) and reference in BUILT_IN:
        return _built_in(reference)
    if not isinstance(reference, Mapping):
        raise invalid_edition("", "fault_not_edition", value=shown(reference))
    _check_format(reference)
    data = _resolved(reference) if "extends" in reference else _checked(reference)
    if data["name"] in BUILT_IN and data == _built_in(data["name"]).to_dict():
        return _built_in(data["name"])
    return _custom(json.dumps(data))


@lru_cache(maxsize=64)
def is_edited(edition: Edition) -> bool:
    """Whether it has a built-in edition's name and other rules, and so must not be shown by that name alone.

    Another goal does not count: it is always shown beside the name.
    """
    if edition.built_in or edition.name not in BUILT_IN:
        return False
    data, original = edition.to_dict(), _built_in(edition.name).to_dict()
    data["tokens"]["win"] = original["tokens"]["win"]
    return data != original


def check_deal(edition: Edition, players: int) -> None:
    cards, each = pile_size(edition.all_cards), edition.starting_hand
    if 0 < cards < players * each:
        raise invalid_edition("hand.start", "fault_too_few_cards", cards=cards, each=each, players=players)


@cache
def _built_in(name: str) -> Edition:
    data = _checked(built_in_data(name))
    return Edition(data, EDITION.complete(data), EFFECT_NAMES, built_in=True)


@lru_cache(maxsize=64)
def _custom(text: str) -> Edition:
    data = json.loads(text)
    edition = Edition(data, EDITION.complete(data), EFFECT_NAMES, built_in=False)
    check_deal(edition, 2)
    return edition


def _check_format(value: Mapping[Any, Any]) -> None:
    # A newer format may have keys that this release does not know, so it is told first.
    if (found := check.number(value.get("format", FORMAT), "format", 1, 10**6)) > FORMAT:
        raise invalid_edition("format", "fault_newer_format", found=found, known=FORMAT)


def _resolved(changes: Mapping[Any, Any]) -> dict[str, Any]:
    base = _built_in(check.choice(changes["extends"], "extends", BUILT_IN)).to_dict()
    data = _checked(extend(base, changes))
    return data if "name" in changes or data == base else data | {"name": UNNAMED}


def _checked(value: Mapping[Any, Any]) -> dict[str, Any]:
    # `extends` is never here, but a misspelling of it may be.
    data = EDITION.checked(check, check.part(value, "", (*EDITION.names, "extends")), "")
    if data["tokens"]["grab"] == data["tokens"]["delivery"] == 0:
        raise invalid_edition("tokens", "fault_no_tokens")
    return data
