"""Edition files as people type and save them."""

import re
import tomllib
import unicodedata
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacemaze import InvalidEdition
from spacemaze.rules.editions.built_in import BUILT_IN
from spacemaze.rules.editions.file import MOST_BYTES, read_edition, write_edition
from spacemaze.rules.editions.loading import load_edition

CLEAN = """\
extends = "standard"
name = "Мой лабиринт"
aliens_per_tile = 3
move_die = ["ggop", "oopp"]

[docks]
2 = ["c1", "a5"]

[cards.dash]
title = "Рывок «True» #1"
cost = 5  # it's "dear"

[cards.warp]
empty = false
"""


def read(text):
    return read_edition(text.encode()).to_dict()


def test_a_clean_file_gives_its_values():
    data = read(CLEAN)
    assert (data["name"], data["aliens_per_tile"], data["docks"]["2"]) == ("Мой лабиринт", 3, ["c1", "a5"])
    assert data["cards"]["dash"] == {"title": "Рывок «True» #1", "cost": 5, "count": 5, "effect": "dash", "steps": 2}
    assert data["cards"]["warp"]["empty"] is False


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_however_a_file_is_saved_it_reads_the_same(encoding, mark, line_end):
    assert read_edition((mark + CLEAN.replace("\n", line_end)).encode(encoding)).to_dict() == read(CLEAN)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ('extends = "standard"', 'Extends = " STANDARD "'),
        ('extends = "standard"', "extends\u00a0=\t“standard”"),
        ('"Мой лабиринт"', "«Мой лабиринт»"),
        ('"Мой лабиринт"', unicodedata.normalize("NFD", '" Мой лабиринт "')),
        ("aliens_per_tile", '"Aliens per tile"'),
        ("aliens_per_tile", "aliens-per-tile"),
        ("aliens_per_tile", "aliens per tile"),
        ("cost", "\u0441ost"),
        ("[cards.dash]", "[\u0441ards.d\u0430sh]"),
        ("Мой лабиринт", "Мой\u00a0лабиринт"),
        (CLEAN, f"```toml\n{CLEAN}```"),
        ("= 3", '= " 3 "'),
        ("= 3", "= 3.0"),
        ("= 5", "= '5'"),
        ('["ggop", "oopp"]', '["P O G G", "ppoo "]'),
        ('["ggop", "oopp"]', '"ggop, oopp"'),
        ('"c1", "a5"', '"C1", "а5"'),
        ("[cards.dash]", "  [ Cards . Dash ]"),
        ("= false", "= False"),
        ("= false", '= "FALSE"'),
    ],
)
def test_however_a_value_is_typed_it_reads_the_same(clean, typed):
    assert clean in CLEAN
    assert read(CLEAN.replace(clean, typed)) == read(CLEAN)


@pytest.mark.parametrize("cards", ["cards = {}", "cards = []", "[cards]"])
def test_an_empty_section_of_cards_means_no_cards(cards):
    assert read(f'extends = "standard"\n{cards}')["cards"] == {}


def test_a_title_that_looks_like_a_number_stays_text():
    data = read('extends = "standard"\nname = 2011\ncards.dash.title = "007"')
    assert (data["name"], data["cards"]["dash"]["title"]) == ("2011", "007")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (CLEAN.encode("cp1251"), "line 2 is not UTF-8"),
        (b"", "the file is empty"),
        (b"[tokens]\nwin = 2", 'begin with the line extends = "standard"'),
        ('extends = "standard"\n[cards.рывок]\neffect = "dash"'.encode(), "Latin letters"),
        (
            b'extends = "standard"\n[cards.big hop]\neffect = "dash"',
            "big_hop: the keys 'title', 'cost', 'count', 'steps'",
        ),
        (b'extends = "standard"\n[cards.hop]\neffect = "swap"', "'swap' is a card, and its effect is 'exchange'"),
        (b'extends = "standard"\n[cards.warp]\nempty = yes', "true or false"),
        (b'extends = "raid"\nrules.hub_doors = "shut"', "rules.hub_doors: 'shut' is not one of wild, open"),
        (b'extends = "raid"\nrules.boarding_steps = true', "boarding_steps: True is not a whole number from 0 to 1"),
        (b'extends = "raid"\nrules.rob_on_display = "no"', "rules.rob_on_display: 'no' is not true or false"),
        (b'extend = "standard"', "the nearest is 'extends'"),
        (b"\nextends = standard", "line 2, 'extends = standard', is not TOML: invalid value; text goes in quotes"),
        (b'extends = "standard"\n[hand]\nstart = 1\nstart = 2', "line 4"),
        (b'extends = "standard"\n[hand]\nstart = 1\nStart = 2', "the key 'hand.start' is given twice"),
        (b'extends = "standard"\nhand.start = 2.5', "hand.start: 2.5 is not a whole number"),
        (b'extends = "standard"\nhand.start = "four"', "hand.start: 'four' is not a whole number"),
        (b'tiles = ["rrrr",', "ends too soon"),
        (b"format = 2\nmoons = 3", "newer release"),
        (b"#" * (MOST_BYTES + 1), "larger than 64 KB"),
        (b"a" + b".a" * 30_000 + b" = 1", "line 1 is too long"),
        (b"a = " + b"[" * 30_000, "too deeply nested"),
        (b"a.a.a.a.a.a = 1", "too deeply nested"),
        (b"a = " + b"9" * 30_000, "too long"),
        (b"name = 0x" + b"f" * 30_000, "too long"),
        (b'a = "' + b'\\"' * 30_000, "line 1"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_gets_one_short_sentence(data, cause):
    with pytest.raises(InvalidEdition) as refusal:
        read_edition(data)
    assert cause in str(refusal.value)
    assert len(str(refusal.value).splitlines()) == 1
    assert len(str(refusal.value)) < 250


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_edition_is_written_and_read_back_as_itself(name):
    assert read_edition(write_edition(load_edition(name)).encode()) is load_edition(name)


SWITCHED = {"after_delivery": "clear_hub", "carrying_team_draws": False, "boarding_steps": 1, "hub_doors": "open"}
SWITCHED |= {"rob_on_display": False}


@pytest.mark.parametrize("rules", [*({key: value} for key, value in SWITCHED.items()), SWITCHED], ids=str)
def test_a_switch_is_written_and_read_back(rules):
    edition = load_edition({"extends": "standard", "rules": rules})
    text = write_edition(edition)
    assert read(text) == edition.to_dict()
    assert read(text)["rules"] == rules
    assert max(map(len, text.splitlines())) <= 80


def test_each_switch_is_listed_as_a_comment_that_can_be_set():
    text = write_edition(load_edition("standard"))
    assert "rules" not in read(text)
    uncommented = re.sub(r"(?m)^# (\[rules\]|\w+ = )", r"\1", text)
    assert list(tomllib.loads(uncommented)["rules"]) == list(SWITCHED)
    assert read_edition(uncommented.encode()) is load_edition("standard")
    assert read(uncommented.replace('doors = "wild"', 'doors = "open"'))["rules"] == {"hub_doors": "open"}
    with pytest.raises(InvalidEdition, match=r"belongs under \[rules\]"):
        read(text.replace("# hub_doors", "hub_doors"))


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.text("\"'\\#«»“”=[]. TrueЯ5", min_size=1, max_size=12).filter(lambda title: title == title.strip()))
def test_any_title_or_text_survives_being_written_and_read(title):
    edition = load_edition({"extends": "heist", "name": title, "cards": {"beam": {"title": title, "text": title}}})
    assert read(write_edition(edition)) == edition.to_dict()


def test_any_value_in_any_place_gives_an_edition_or_a_sentence():
    keys = ["format", "extends", "name", "tiles", "docks", "docks.2", "hand", "cards", "cards.new"]
    keys += ["rules", "rules.hub_doors", "rules.boarding_steps", "rules.rob_on_display"]
    keys += [f"cards.warp.{key}" for key in ("title", "effect", "cost", "empty", "turns")]
    values = ["nan", "-1", "1e300", "true", '""', "[]", "[[1]]", "[{}]", "{}", "{a=1}", "1979-05-27", '["a", 1]']
    read_well = set()
    for key in keys:
        for value in values:
            with suppress(InvalidEdition):
                read(f"{key} = {value}\n" + ('extends = "heist"' if key != "extends" else ""))
                read_well.add(f"{key} = {value}")
    assert read_well == {
        *("name = -1", "docks = {}", "hand = {}", "cards = []", "cards = {}"),
        *("cards.warp.title = -1", "cards.warp.empty = true"),
        *("rules = {}", "rules.rob_on_display = true"),
    }


def test_a_file_of_the_first_format_is_still_read():
    data = read_edition(Path(__file__).with_name("edition-format-1.toml").read_bytes()).to_dict()
    assert (data["format"], data["name"], len(data["tiles"]), len(data["cards"])) == (1, "Мой лабиринт", 24, 9)
    assert data["cards"]["warp"] == read(CLEAN)["cards"]["warp"]
