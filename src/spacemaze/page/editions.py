"""Editions as the page is told of them."""

from typing import cast

from spacemaze.page import shapes
from spacemaze.rules.cards.effects import EFFECTS
from spacemaze.rules.edition import Edition
from spacemaze.rules.editions.built_in import BUILT_IN
from spacemaze.rules.editions.keys import OF_EVERY_CARD, dotted_keys
from spacemaze.rules.editions.loading import load_edition
from spacemaze.rules.key_kinds import Key


def edition_shown(edition: Edition) -> shapes.Edition:
    return cast(shapes.Edition, edition.to_dict())


def built_in_editions() -> dict[str, shapes.Edition]:
    return {name: edition_shown(load_edition(name)) for name in BUILT_IN}


def form_keys() -> list[shapes.EditionKey]:
    return [_form_key(path, key) for path, key in dotted_keys() if path != "format"]


def card_form_keys() -> list[shapes.EditionKey]:
    return [_form_key(key.name, key) for key in OF_EVERY_CARD]


def effect_form_keys() -> dict[str, list[shapes.EditionKey]]:
    return {effect.name: [_form_key(key.name, key) for key in effect.parameters] for effect in EFFECTS}


def _form_key(path: str, key: Key) -> shapes.EditionKey:
    facts = {name: getattr(key, name, None) for name in ("least", "most", "choices", "default", "example")}
    known = {name: fact for name, fact in facts.items() if fact is not None}
    return cast(shapes.EditionKey, {"path": path, "kind": type(key).__name__.lower(), **known})
