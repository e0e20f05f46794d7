"""What an earlier release left in a browser, with its database, opens whole."""

import json
import shutil
from contextlib import contextmanager
from datetime import date
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import exercises
from tests.browser.friends import BROKEN_CONNECTION
from tests.browser.pocket_screen import MODULE
from tests.support.server import Server

pytestmark = pytest.mark.server

FIXTURES = Path(__file__).parent.parent / "fixtures"
HANDED_OVER = ("tables", "ladder", "lessons", "puzzles", "daily", "editions")


def read(path):
    return json.loads((FIXTURES / path).read_text("utf-8"))


@contextmanager
def upgraded(folder, release, plain):
    (folder / "data").mkdir()
    for file in (FIXTURES / release).glob("games.sqlite*"):
        shutil.copy(file, folder / "data" / file.name.replace("sqlite", "db"))
    with Server(folder, plain=plain) as server:
        yield server


def remembering(screen, stored):
    """The page has yet to run in it."""
    screen.page.goto(f"{screen.server.url}/healthz")
    screen.page.evaluate("stored => void Object.assign(localStorage, stored)", stored)
    screen.excuse("status of 404")  # it has no icon
    return screen


def assert_whole(screen, expected):
    expect(screen("[data-game]").first).to_be_visible()
    games = screen.ask("games", finished=100)["games"]
    played = {game["id"]: (game["mine"], game["host"]) for game in games if game["origin"] != "opened"}
    opened = {game["id"] for game in games} - set(played)
    assert set(played) | opened == set(expected["tables"])
    assert played == {id: (each["seats"], each["host"]) for id, each in expected["tables"].items() if id in played}

    streak = expected.get("streak", {"days": 0, "on": "2026-12-30"})
    earned = screen.ask("progress", today=(date.fromisoformat(streak["on"]) - date(1970, 1, 1)).days)
    assert (earned["lessons"], list(earned["puzzles"])) == (expected["lessons"], expected["puzzles"])
    assert earned["streak"] == streak["days"]
    assert [rules["edition"]["name"] for rules in earned["rules"]] == expected["house_rules"]
    assert screen.ask("me")["name"] == expected["name"]
    if "beaten" in expected:
        assert (earned["next_rival"], earned["beaten"]) == (expected["next_rival"], expected["beaten"])
        expect(screen(".ladder .beaten")).to_have_count(len(expected["beaten"]))
    assert [name for name in HANDED_OVER if screen.stored(name) is not None] == []
    assert screen.stored("settings") == {"speed": "instant", "sound": False}


@pytest.mark.parametrize("plain", [True, False], ids=["plain", "serve"])
@pytest.mark.parametrize("release", ["release-3eb1f27/plain", "release-0475231/plain"])
def test_each_browser_of_a_release_has_all_that_it_had(open_screen, tmp_path, release, plain):
    with upgraded(tmp_path, release, plain) as server:
        for name, expected in read(f"{release}/expected.json")["browsers"].items():
            screen = remembering(open_screen(at=server), read(f"{release}/{name}.json"))
            screen.visit(f"me/{server.own_key}" if plain and name == "owner" else "")
            assert_whole(screen, expected)
            expect(screen(".earlier-player")).to_have_count(len(expected.get("other_players", [])))
            screen.page.close()


def test_a_hand_over_that_is_cut_short_goes_on_and_another_player_is_offered_until_dismissed(open_screen, tmp_path):
    release = "release-0475231/plain"
    stored, answered = read(f"{release}/owner.json"), []
    unknown = {"id": "p", "name": "Lost", "key": "0" * 32}
    stored["spacemaze.players"] = json.dumps([unknown, *json.loads(stored["spacemaze.players"])])

    def lose_the_third_answer(route):
        answered.append(route.fetch())
        return route.abort() if len(answered) == 3 else route.fulfill(response=answered[-1])

    with upgraded(tmp_path, release, plain=False) as server:
        screen = remembering(open_screen(at=server), stored)
        screen.page.route("**/hand_over", lose_the_third_answer)
        expect(screen.visit()("main")).to_contain_text("could not be moved to your player yet")
        assert [name for name in HANDED_OVER if screen.stored(name)] == ["tables", "puzzles", "daily", "editions"]
        screen.page.reload()
        assert_whole(screen, read(f"{release}/expected.json")["browsers"]["owner"])

        screen.button("dismiss-player")
        screen.button("agree")
        screen.page.reload()
        expect(screen(".earlier-player")).to_contain_text("Vera")
        screen.press(".earlier-player a")
        screen.button("agree")
        expect(screen("[data-game]")).to_have_count(1)
        expect(screen(".earlier-player")).to_have_count(0)
        screen.page.close()
        screen.excuse(BROKEN_CONNECTION)


@pytest.mark.parametrize(("name", "rival"), [("browser-1.json", "Comet"), ("browser-2.json", "Draco")])
def test_settings_progress_and_house_rules_are_kept_where_the_host_has_none_of_the_games(screen, name, rival):
    remembering(screen, read(name))
    expect(screen.visit("learn")("a.solved")).to_contain_text("Mixing colours")
    expect(screen("html")).to_have_attribute("data-theme", "light")
    expect(screen.visit()('[data-id="play-now"]')).to_contain_text(rival)
    screen.button("new-game")
    expect(screen('[name="who-0"] :checked')).to_have_text("Me, Ada")
    expect(screen('[name="edition"] option:has-text("own rules")')).to_have_count(2)


def test_a_key_and_all_that_was_left_unfinished_in_a_browser_go_on(screen):
    stored = read("browser-3.json")
    key, next_key, editor = (json.loads(stored[f"spacemaze.{name}"]) for name in ("key", "next_key", "editor"))
    remembering(screen, stored)
    screen.visit().button("new-game")
    screen.button("house-rules")
    screen.press('[data-id="numbers"] > summary')
    expect(screen('[name="hand.limit"]')).to_have_value("9")
    assert list(exercises.earned(screen)["daily"].values()) == [{"tries": 1, "solved": True, "shown": False}]
    assert (screen.stored("key"), screen.stored("unsent")) == (key, None)
    assert screen.page.evaluate(
        f"async () => ['walk', 'card'].map((await ({MODULE})('stage/tips.js')).hasLearned)"
    ) == [True, False]
    screen.visit(f"analysis/{editor['link']}")
    expect(screen(".verdict")).to_contain_text("dock must be at the edge")
    screen.visit().from_menu("player")
    screen.button("replace-key")
    screen.button("agree")
    screen.complains("Your link is replaced")
    assert (screen.stored("key"), screen.stored("next_key")) == (next_key, None)
    screen.page.close()
    screen.excuse("status of 401")  # home may still be reading with the old key
