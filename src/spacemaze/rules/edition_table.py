"""From an edition's name or table to an `Edition`, checking every value on the way."""

import json
import re
import tomllib
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib import resources
from typing import Any

from spacemaze.rules.edition import TURNS, Edition, pile_size
from spacemaze.rules.edition_keys import EFFECT_NAMES, KEYS, SECTIONS, card_keys, check, extend
from spacemaze.rules.errors import shown
from spacemaze.rules.faults import invalid_edition
from spacemaze.rules.notation import RESERVED_WORDS

FORMAT = 1
BUILT_IN = ("standard", "heist")
UNNAMED = "custom"

# These keep every packed field of the engine within its bits.
MOST_KINDS, MOST_CARDS, MOST_FACES, MOST_FEET, MOST_TOKENS, MOST_IN_HAND, LONGEST_NAME = 60, 500, 12, 8, 99, 50, 40

_CARD_NUMBERS = {"cost": (1, 6), "count": (0, MOST_CARDS), "steps": (1, MOST_FEET), "distance": (1, 8)}
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def load_edition(reference: object) -> Edition:
    """Takes a built-in name, a whole table or a table that `extends` a built-in edition, and never a path.

    A table equal to a built-in edition gives that edition.
    """
    if isinstance(reference, Edition):
        return reference
    if isinstance(reference, str) and reference in BUILT_IN:
        return _built_in(reference)
    if not isinstance(reference, Mapping):
        raise invalid_edition("", "fault_not_edition", value=shown(reference))
    _check_format(reference)
    table = _resolved(reference) if "extends" in reference else _checked(reference)
    if table["name"] in BUILT_IN and table == _built_in(table["name"]).table():
        return _built_in(table["name"])
    return _custom(json.dumps(table))


def check_deal(edition: Edition, players: int) -> None:
    cards, each = pile_size(edition.all_cards), edition.starting_hand
    if 0 < cards < players * each:
        raise invalid_edition("hand.start", "fault_too_few_cards", cards=cards, each=each, players=players)


@cache
def _built_in(name: str) -> Edition:
    return Edition(_checked(_read_file("standard") | _read_file(name)), EFFECT_NAMES, True)


def _read_file(name: str) -> dict[str, Any]:
    return tomllib.loads((resources.files("spacemaze.rules") / "editions" / f"{name}.toml").read_text("utf-8"))


@lru_cache(maxsize=64)
def _custom(table: str) -> Edition:
    edition = Edition(json.loads(table), EFFECT_NAMES, False)
    check_deal(edition, 2)
    return edition


def _check_format(value: Mapping[Any, Any]) -> None:
    # A newer format may have keys that this release does not know, so it is told first.
    if (found := check.number(value.get("format", FORMAT), "format", 1, 10**6)) > FORMAT:
        raise invalid_edition("format", "fault_newer_format", found=found, known=FORMAT)


def _resolved(changes: Mapping[Any, Any]) -> dict[str, Any]:
    base = _built_in(check.choice(changes["extends"], "extends", BUILT_IN)).table()
    table = _checked(extend(base, changes))
    return table if "name" in changes or table == base else table | {"name": UNNAMED}


def _checked(value: Mapping[Any, Any]) -> dict[str, Any]:
    # `extends` is never here, but a misspelling of it may be.
    table = check.table(check.part(value, "", (*KEYS, "extends")), "", KEYS)
    hand = check.table(table["hand"], "hand", SECTIONS["hand"])
    return {
        "format": FORMAT,
        "name": _title(table["name"], "name"),
        "tiles": _patterns(table["tiles"], "tiles", 24, 24, "[ryb]{4}", "fault_not_tile"),
        "move_die": _faces(table["move_die"]),
        "aliens_per_tile": check.number(table["aliens_per_tile"], "aliens_per_tile", 1, 12),
        "docks": _docks(table["docks"]),
        "hand": {key: check.number(hand[key], f"hand.{key}", 0, MOST_IN_HAND) for key in SECTIONS["hand"]},
        "tokens": _tokens(table["tokens"]),
        "cards": _cards(table["cards"]),
    }


def _title(value: object, key: str) -> str:
    if not isinstance(value, str) or not 0 < len(value) <= LONGEST_NAME or _UNPRINTABLE.search(value):
        raise invalid_edition(key, "fault_not_line", value=shown(value), most=LONGEST_NAME)
    return value


def _patterns(value: object, key: str, least: int, most: int, pattern: str, fault: str) -> list[str]:
    words = check.words(value, key)
    if least == most != len(words):
        raise invalid_edition(key, "fault_wrong_count", found=len(words), wanted=most)
    if not least <= len(words) <= most:
        raise invalid_edition(key, "fault_count_outside", found=len(words), least=least, most=most)
    for word in words:
        if not re.fullmatch(pattern, word):
            raise invalid_edition(key, fault, value=shown(word))
    return words


def _faces(value: object) -> list[str]:
    faces = _patterns(value, "move_die", 1, MOST_FACES, "[gop]{1,8}", "fault_not_face")
    return ["".join(sorted(face)) for face in faces]


def _docks(value: object) -> dict[str, list[str]]:
    table = check.table(value, "docks", SECTIONS["docks"])
    docks = {players: check.words(table[players], f"docks.{players}") for players in SECTIONS["docks"]}
    for players, cells in docks.items():
        if len(cells) != int(players):
            raise invalid_edition(f"docks.{players}", "fault_dock_count", players=int(players))
        check.docks(cells, f"docks.{players}")
    return docks


def _tokens(value: object) -> dict[str, int]:
    table = check.table(value, "tokens", SECTIONS["tokens"])
    least = {"grab": 0, "delivery": 0, "win": 1}
    tokens = {key: check.number(table[key], f"tokens.{key}", least[key], MOST_TOKENS) for key in least}
    if tokens["grab"] == tokens["delivery"] == 0:
        raise invalid_edition("tokens", "fault_no_tokens")
    return tokens


def _cards(value: object) -> dict[str, dict[str, Any]]:
    if not isinstance(value, Mapping) or len(value) > MOST_KINDS:
        raise invalid_edition("cards", "fault_not_cards", most=MOST_KINDS)
    for name in value:
        if not isinstance(name, str) or not re.fullmatch("[a-z][a-z0-9_]{1,39}", name) or name in RESERVED_WORDS:
            raise invalid_edition("cards", "fault_not_id", value=shown(name), reserved=", ".join(RESERVED_WORDS))
    cards = {name: _card(card, f"cards.{name}") for name, card in value.items()}
    if sum(card["count"] for card in cards.values()) > MOST_CARDS:
        raise invalid_edition("cards", "fault_too_many_cards", most=MOST_CARDS)
    return cards


def _card(value: object, key: str) -> dict[str, Any]:
    # A misspelt key is told before the missing key that it was meant to be.
    table = check.part(value, key, card_keys(value.get("effect") if isinstance(value, Mapping) else None))
    if "effect" not in table:
        raise invalid_edition(key, "fault_no_effect", choices=", ".join(EFFECT_NAMES))
    if table["effect"] not in EFFECT_NAMES:
        for name, card in _read_file("standard")["cards"].items():
            if table["effect"] == name:
                raise invalid_edition(f"{key}.effect", "fault_card_for_effect", name=name, effect=card["effect"])
    keys = card_keys(check.choice(table["effect"], f"{key}.effect", EFFECT_NAMES))
    check.table(table, key, keys)
    return {name: _card_value(name, table[name], f"{key}.{name}") for name in keys}


def _card_value(name: str, value: object, key: str) -> object:
    if name in _CARD_NUMBERS:
        return check.number(value, key, *_CARD_NUMBERS[name])
    if name == "title":
        return _title(value, key)
    if name == "turns":
        return list(dict.fromkeys(_patterns(value, key, 1, 3, "|".join(TURNS), "fault_not_turn")))
    if name == "empty" and not isinstance(value, bool):
        raise invalid_edition(key, "fault_not_truth", value=shown(value))
    return value
