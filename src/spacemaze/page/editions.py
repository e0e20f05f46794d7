"""Editions as the page is told of them."""

from typing import cast

from spacemaze.page import shapes
from spacemaze.rules.edition import Edition
from spacemaze.rules.editions.built_in import BUILT_IN
from spacemaze.rules.editions.keys import dotted_keys
from spacemaze.rules.editions.loading import load_edition
from spacemaze.rules.key_kinds import Key


def edition_shown(edition: Edition) -> shapes.Edition:
    return cast(shapes.Edition, edition.to_dict())


def built_in_editions() -> dict[str, shapes.Edition]:
    return {name: edition_shown(load_edition(name)) for name in BUILT_IN}


def form_keys() -> list[shapes.EditionKey]:
    return [_form_key(path, key) for path, key in dotted_keys() if path != "format"]


def _form_key(path: str, key: Key) -> shapes.EditionKey:
    facts = {name: getattr(key, name, None) for name in ("least", "most", "choices", "default", "example")}
    known = {name: fact for name, fact in facts.items() if fact is not None}
    return cast(shapes.EditionKey, {"path": path, "kind": type(key).__name__.lower(), **known})
