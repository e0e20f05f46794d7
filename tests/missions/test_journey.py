"""Every step of the journey: its data, and its words in each language. benchmarks/missions.py measures the rest."""

import json
import re
import tomllib
from collections import Counter
from itertools import groupby
from pathlib import Path

import pytest

import spacemaze
from benchmarks.missions import LAST_ROUND, play
from spacemaze.bots import LADDER
from spacemaze.missions.journey import missions, steps
from spacemaze.missions.terms import SEAT
from spacemaze.rules.position import state_of

PACKAGE = Path(spacemaze.__file__).parent
LANGUAGES = {path.stem: json.loads(path.read_text("utf-8")) for path in (PACKAGE / "web" / "lang").glob("*.json")}
each_mission = pytest.mark.parametrize("mission", missions().values(), ids=missions())


def ids(kind):
    return [step.id for step in steps().values() if step.kind == kind]


def ids_in(name):
    return [each["id"] for each in json.loads((PACKAGE / "web" / f"{name}.json").read_text("utf-8"))[name]]


def test_each_step_has_an_id_of_its_own_that_fits_an_address():
    chapters = tomllib.loads((PACKAGE / "missions" / "journey.toml").read_text("utf-8"))["chapter"]
    assert sum(len(chapter["step"]) for chapter in chapters) == len(steps())
    assert [each for each in steps() if not re.fullmatch("[a-z0-9]+", each)] == []


def test_every_lesson_and_every_rival_is_on_the_path_and_a_chapter_ends_with_a_duel():
    assert (sorted(ids("lesson")), ids("duel")) == (sorted(ids_in("lessons")), list(LADDER))
    assert set(ids("puzzle")) < set(ids_in("puzzles"))
    assert {list(some)[-1].kind for _, some in groupby(steps().values(), lambda step: step.chapter)} == {"duel"}
    assert len(missions()) >= 24


def test_after_two_lessons_a_newcomer_plays_nova_for_one_delivery():
    assert [step.kind for step in steps().values()][:3] == ["lesson", "lesson", "mission"]
    first = missions()[ids("mission")[0]]
    assert ([team.rival for team in first.teams], deliveries_to_win(first)) == ([None, "easy"], 1)


def test_nova_really_races_in_the_first_mission():
    games = [play(missions()["first"], "random", number) for number in range(10)]
    assert sum(game.tally["rival_grab"] > 0 and not game.won for game in games) >= 9


@each_mission
def test_a_mission_opens_as_its_data_says_and_is_played_to_an_end(mission):
    opening = mission.opening().to_dict()
    assert (opening["tiles"], opening["players"][SEAT]["hand"]) == (mission.tiles, sorted(mission.hand))
    assert [team.rival in LADDER for team in mission.teams] == [seat != SEAT for seat in range(len(mission.teams))]
    assert 1 <= play(mission, "easy", 0).tally["round"] < LAST_ROUND


@each_mission
def test_each_star_asks_for_something_that_can_happen_and_no_other_asks(mission):
    assert mission.goal == "win" or mission.rounds
    assert max(Counter(star.condition for star in mission.stars).values()) == 1
    for star in mission.stars:
        assert (star.n == 0) == (star.condition in ("never_robbed", "untouched"))
        assert star.condition not in ("few_cards", "draws") or cards_of(mission)
        assert star.condition != "by_round" or (mission.goal == "win" and star.n < (mission.rounds or LAST_ROUND))


@each_mission
@pytest.mark.parametrize("code", sorted(LANGUAGES))
def test_a_mission_has_a_short_title_and_a_twist_of_one_or_two_sentences(mission, code):
    title, twist = (LANGUAGES[code][f"mission.{mission.id}{part}"] for part in ("", ".twist"))
    assert 0 < len(title) <= 24
    assert len(re.findall(r"[.!?](?: |$)", twist)) in (1, 2)
    assert len(twist) <= 170


def edition_of(mission):
    return state_of(mission.opening()).edition.to_dict()


def cards_of(mission):
    return {card["effect"] for card in edition_of(mission)["cards"].values() if card["count"]}


def deliveries_to_win(mission):
    tokens = edition_of(mission)["tokens"]
    return -(-tokens["win"] // tokens["delivery"])


# A twist says each of these exactly when it is so.
CLAIMS = [
    (lambda mission: deliveries_to_win(mission) == 1, "one delivery wins", "одной доставки"),
    (lambda mission: deliveries_to_win(mission) == 2, "two deliveries win", "нужны две доставки"),
    (lambda mission: not cards_of(mission), "there are no cards", "карт (пока )?нет"),
    (lambda mission: cards_of(mission) == {"turn"}, "only the turning cards", "только повороты"),
    (lambda mission: mission.edition.get("extends") == "heist", "the boxed game", "коробочной"),
]


@each_mission
def test_a_twist_tells_truly_what_wins_and_which_cards_there_are(mission):
    for holds, *patterns in CLAIMS:
        for code, pattern in zip(("en", "ru"), patterns, strict=True):
            twist = LANGUAGES[code][f"mission.{mission.id}.twist"]
            assert bool(re.search(pattern, twist, re.I)) == holds(mission), (pattern, twist)


@pytest.mark.parametrize("code", sorted(LANGUAGES))
def test_each_rival_has_lines_of_its_own_that_fit_one_row_of_a_phone(code):
    lines = [
        (key, line) for key, some in LANGUAGES[code].items() if key.startswith("talk.") for line in some.split("|")
    ]
    assert len({line for _, line in lines}) == len(lines) > len(LADDER)
    assert [line for key, line in lines if len(line) > 36 and not key.endswith((".wins", ".loses"))] == []
