"""Editions that state only what differs, and what is said of those that cannot be played."""

import json
from random import Random

import pytest

from spacemaze import InvalidEdition, Position, bots
from spacemaze.rules.editions.loading import load_edition
from spacemaze.rules.errors.invalid_messages import SENTENCES

STANDARD = load_edition("standard").to_dict()


def extended(**changes):
    return load_edition({"extends": "standard", **changes})


def test_only_what_is_stated_differs():
    data = extended(tokens={"win": 5}, docks={"2": ["a1", "a2"]}, cards={"dash": {"cost": 5, "steps": 3}}).to_dict()
    assert data == STANDARD | {
        "name": "custom",
        "tokens": {"grab": 0, "delivery": 1, "win": 5},
        "docks": STANDARD["docks"] | {"2": ["a1", "a2"]},
        "cards": STANDARD["cards"] | {"dash": {"title": "Dash", "cost": 5, "count": 5, "effect": "dash", "steps": 3}},
    }


def test_an_edition_that_changes_nothing_is_the_built_in_one():
    assert load_edition({"extends": "heist", "tokens": {"win": 3}}) is load_edition("heist")


def test_a_position_holds_an_edition_with_nothing_left_to_resolve():
    position = Position.new(2, {"extends": "heist", "name": "Long heist", "tokens": {"win": 6}}, Random(1))
    data = position.to_dict()["edition"]
    assert data == load_edition("heist").to_dict() | {
        "name": "Long heist",
        "tokens": {"grab": 1, "delivery": 3, "win": 6},
    }
    assert Position.from_dict(position.to_dict()) == position


def test_a_card_with_another_effect_leaves_its_old_parameters_behind():
    card = extended(cards={"warp": {"effect": "dash", "steps": 1}}).to_dict()["cards"]["warp"]
    assert card == {"title": "Warp", "cost": 2, "count": 3, "effect": "dash", "steps": 1}


def test_a_new_card_needs_no_code():
    sprint = {"title": "Sprint", "cost": 5, "count": 9, "effect": "dash", "steps": 3}
    cards = {name: {"count": 0} for name in STANDARD["cards"]} | {"sprint": sprint}
    position = Position.new(2, {"extends": "standard", "cards": cards}, Random(1))
    position.apply("roll g4 g5 ggop ggop o1 o1 p1 p1")
    assert [str(action) for action in position.legal_actions() if "sprint" in str(action)] == ["sprint g5"]
    position.apply("sprint g5")
    assert position.to_dict()["steps"] == "ggg"


def test_an_edition_with_no_cards_is_played_to_its_end():
    rng, bot = Random(2), bots.create("easy", seed=1)
    position = Position.new(4, {"extends": "standard", "cards": {}, "tokens": {"grab": 1, "win": 1}}, rng)
    assert position.to_dict()["deck"] == position.to_dict()["players"][0]["hand"] == []
    while position.winner is None and position.round < 50:
        position.apply(position.chance(rng) if position.phase == "roll" else bot.choose(position.view(position.turn)))
    assert position.winner is not None


def test_too_few_cards_for_a_table_are_told_when_that_table_is_set_up():
    edition = {"extends": "standard", "hand": {"start": 12}}
    assert len(Position.new(3, edition).to_dict()["deck"]) == 4
    with pytest.raises(InvalidEdition, match=r"hand\.start: 40 cards are too few to deal 12 to each of 4 players"):
        Position.new(4, edition)


@pytest.mark.parametrize(
    ("changes", "key", "advice"),
    [
        ({"hand": {"start": 21}}, "hand.start", "too few to deal"),
        ({"tiles": STANDARD["tiles"][1:]}, "tiles", "there are 23, not 24"),
        ({"cards": {"dash": {"cost": 7}}}, "cards.dash.cost", "from 1 to 6"),
        ({"docks": {"3": ["c1", "a3", "c1"]}}, "docks.3", "two seats have the dock c1"),
        ({"docks": {"2": ["c1", "c3"]}}, "docks.2", "edge"),
        ({"tokens": {"delivery": 0}}, "tokens", "nobody could win"),
        ({"tokens": {"wins": 2}}, "tokens", "no key 'wins'; the nearest is 'win'"),
        ({"tokens": 3}, "tokens", "not a table"),
        ({"tokens": {"aliens_per_tile": 3}}, "tokens", "at the top of the file"),
        ({"win": 2}, "", "under [tokens]"),
        ({"token": {"win": 2}}, "", "the nearest is 'tokens'"),
        ({"cards": {"dsah": {"cost": 5}}}, "cards", "the nearest is 'dash'"),
        ({"cards": {"cost": 5}}, "cards", "[cards.dash]"),
        ({"cards": {"dash": {"cots": 5}}}, "cards.dash", "the nearest is 'cost'"),
        ({"cards": {"dash": {"distance": 2}}}, "cards.dash", "whose effect is exchange"),
        ({"cards": {"dash": {"name": "Run"}}}, "cards.dash", "'title'"),
        ({"cards": {"dash": {"effect": "dahs"}}}, "cards.dash.effect", "the nearest is 'dash'"),
        ({"cards": {"dash": {"effect": "turn"}}}, "cards.dash", "'turns' is missing"),
        ({"cards": {"hop": {"efect": "beam"}}}, "cards.hop", "the nearest is 'effect'"),
        ({"cards": {"dash": None}}, "cards.dash", "not a table"),
        ({"cards": {"dash": {"title": "two\u2028lines"}}}, "cards.dash.title", "not a line"),
        ({"extends": "standart"}, "extends", "the nearest is 'standard'"),
        ({"extends": STANDARD}, "extends", "not one of standard, heist"),
        ({"zzz": 1}, "", "the keys are format, name"),
        ({"tiles": "rrrr"}, "tiles", "not a list"),
        ({"tiles": ["rrrg"] * 24}, "tiles", "'rrrg' is not four doors"),
        ({"move_die": []}, "move_die", "there are 0, not 1 to 12"),
        ({"move_die": ["g" * 9]}, "move_die", "1 to 8 feet"),
        ({"docks": {"4": ["a1"]}}, "docks.4", "each of the 4 seats"),
        ({"cards": 3}, "cards", "up to 60 cards"),
        ({"cards": {"dash": {"count": 500}}}, "cards", "more than 500"),
        ({"cards": {"zzz": {"cost": 1}}}, "cards", "the cards are left, right"),
        ({"cards": {"end": {"effect": "beam"}}}, "cards", "'end' is not a card's id"),
        ({"cards": {"spin": {"turns": ["up"]}}}, "cards.spin.turns", "not left, half or right"),
        ({"cards": {"swap": {"empty": 1}}}, "cards.swap.empty", "not true or false"),
        ({"format": 2, "moons": 3}, "format", "newer release"),
    ],
)
def test_a_fault_is_told_by_its_key_with_advice(changes, key, advice):
    with pytest.raises(InvalidEdition) as refusal:
        extended(**changes)
    params = json.loads(json.dumps(refusal.value.params))
    assert params["key"] == f"edition.{key}".rstrip(".")
    assert SENTENCES[params["cause"]["code"]].format(**params["cause"]["params"]) in str(refusal.value)
    assert advice in str(refusal.value)


def test_a_whole_edition_is_told_what_its_card_lacks():
    with pytest.raises(InvalidEdition, match="'effect' is missing; it is one of turn, exchange"):
        load_edition(STANDARD | {"cards": {"hop": {"cost": 1}}})


def test_an_edition_never_extends_a_file(tmp_path):
    (tmp_path / "base.toml").write_text('extends = "standard"')
    with pytest.raises(InvalidEdition, match="not one of standard, heist"):
        load_edition({"extends": str(tmp_path / "base.toml")})
