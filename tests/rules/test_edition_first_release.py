"""An edition of the first release is read and stored as it was then."""

import json
import tomllib
from pathlib import Path

import pytest

from spacemaze.rules.cards.effects import EFFECTS
from spacemaze.rules.editions.file import read_edition
from spacemaze.rules.editions.keys import EDITION, card_keys
from spacemaze.rules.editions.loading import load_edition
from spacemaze.rules.key_kinds import Section

FILE = Path(__file__).with_name("edition-format-1.toml")
# Whole, and as the first release wrote it, so it has every key that there was.
FIRST = tomllib.loads(FILE.read_text("utf-8"))


def later_keys(section, data):
    for key in section.keys:
        if key.name not in data:
            yield key
        if isinstance(key, Section):
            yield from later_keys(key, data.get(key.name, {}))


def test_every_key_after_the_first_release_has_a_default():
    cards = FIRST["cards"].values()
    later = [*later_keys(EDITION, FIRST)]
    later += [key for card in cards for key in later_keys(card_keys(card["effect"]), card)]
    assert {card["effect"] for card in cards} == {effect.name for effect in EFFECTS[:5]}
    assert {"rules", "after_delivery", "text"} <= {key.name for key in later}
    assert [key.name for key in later if key.default is None] == []


@pytest.mark.parametrize(
    "defaults",
    [
        {},
        {"rules": {}},
        {"rules": {"after_delivery": "nothing", "carrying_team_draws": True, "boarding_steps": 0}},
        {"cards": {name: card | {"text": ""} for name, card in FIRST["cards"].items()}},
    ],
)
def test_an_edition_with_no_switch_is_stored_as_before_to_the_order_of_its_keys(defaults):
    assert json.dumps(load_edition(FIRST | defaults).to_dict()) == json.dumps(FIRST)


@pytest.mark.parametrize(("name", "stored"), [("raid", "raid"), ("standard", "standard (edited)")])
def test_a_file_keeps_the_name_that_it_had(name, stored):
    text = FILE.read_text("utf-8").replace(FIRST["name"], name)
    assert read_edition(text.encode()).to_dict() == FIRST | {"name": stored}
