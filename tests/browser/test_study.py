"""Lessons, puzzles, hints, replays, reviews and saved games."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import spacemaze
from tests.browser.exercises import play_out
from tests.browser.screen import ADA_AND_BORIS, PAGE_MODULE, PHONE
from tests.support.positions import drawn

PUZZLES = json.loads((Path(spacemaze.__file__).parent / "web" / "puzzles.json").read_text())["puzzles"]
RECORD = Path(__file__).parent.parent / "fixtures" / "record-1.json"


def open_record(screen, content):
    file = {"name": "game.json", "mimeType": "application/json", "buffer": content}
    screen.visit()('[name="record"]').set_input_files(file)


def test_the_hardest_puzzle_is_solved_by_clicks_and_remembered(screen):
    puzzle = PUZZLES[-1]
    screen.visit("puzzles").press(f'a[href$="{puzzle["id"]}"]')
    play_out(screen, puzzle, puzzle["solution"])
    screen.says("Puzzle solved")
    screen.button("analysis")
    expect(screen(".best-turns button")).to_have_count(3)
    screen.visit("puzzles")
    screen.page.reload()
    expect(screen("a.solved")).to_have_text([str(len(PUZZLES))])


def test_a_solution_is_asked_for_by_name_leaves_the_task_and_counts_after_a_reload(open_screen):
    screen = open_screen(PHONE)
    screen.visit(f"puzzles/{PUZZLES[0]['id']}").ready()
    expect(screen('[data-id="solution"]')).to_have_text("Solution", use_inner_text=True)
    expect(screen(".player:visible .name")).to_have_text("You")
    expect(screen(".player:visible .slots")).to_have_attribute("aria-label", re.compile("To take: "))
    screen.button("solution")
    screen.button("agree")
    screen.says("That is one way")
    expect(screen(".coach")).to_contain_text(re.compile("You .*delivered the artifact"))
    screen.button("again")
    expect(screen(".coach")).to_contain_text("Deliver the artifact")
    screen.page.reload()
    expect(screen(".coach")).to_contain_text("Solution seen")
    play_out(screen, PUZZLES[0], PUZZLES[0]["solution"])
    screen.says("That is one way")
    screen.button("all")
    expect(screen("main")).to_contain_text("Solved: 0 of")


@pytest.mark.pocket
def test_a_hint_shows_a_turn_with_its_reason_and_can_be_played(screen):
    screen.sit(drawn("0g:c2", carrier="0g", tokens=(2, 0)), hints=(0,))
    screen.ready()
    screen.button("hint")
    screen.says("Wins the game")
    expect(screen(".note")).to_contain_text("board the UFO")
    expect(screen(".arrow.g")).to_have_count(1)
    screen.button("follow")
    expect(screen("dialog.ending h2")).to_have_text("You win!")


def test_a_hint_that_waits_says_what_a_delivery_would_cost_and_offers_it(screen):
    pool = "g1 g6 o2 o5 oopp oopp p3 p5"
    screen.sit(
        drawn("0g:c1 1o:c3 1p:c3", carrier="0g", tokens=(0, 2), pool=pool), ADA_AND_BORIS, hands="open", hints=(0,)
    )
    screen.ready()
    screen.button("hint")
    expect(screen(".note")).to_contain_text("To deliver now would cut your chance")
    screen.button("instead")
    screen.says("To deliver now would cut your chance")
    screen.button("follow")
    expect(screen('.player[data-seat="0"] .tokens')).to_have_accessible_name("1 of 3 tokens")


def test_hints_can_be_for_one_seat_alone(screen):
    screen.sit(drawn(), ADA_AND_BORIS, hands="open", hints=(1,))
    screen.ready()
    expect(screen('[data-id="hint"]')).to_have_count(0)
    screen.perform("skip g2")
    expect(screen('[data-id="hint"]')).to_be_visible()


@pytest.mark.parametrize(("thief", "warnings"), [("c1", 1), ("e5", 0)])
def test_the_warning_marks_a_carrier_that_could_be_robbed(open_screen, thief, warnings):
    screen = open_screen(warn=True)
    screen.sit(drawn(f"0o:c2 1g:{thief}", carrier="0o"))
    screen.ready()
    expect(screen(".danger")).to_have_count(warnings)


@pytest.mark.server
def test_a_saved_game_is_opened_reviewed_scrubbed_downloaded_and_played_on(open_screen):
    screen = open_screen()
    record = json.loads(RECORD.read_text())
    open_record(screen, b"\xef\xbb\xbf" + RECORD.read_bytes().replace(b"\n", b"\r\n"))
    expect(screen(".graph .curve")).to_have_count(len(record["seats"]))
    screen.button("review")
    screen.press('dialog [data-id="turning"]')
    expect(screen("dialog")).to_have_count(0)
    screen.press('[data-id="turning"]')
    expect(screen(".turnings .current").first).to_be_visible()
    screen('[name="moment"]').fill("20")
    expect(screen.page).to_have_url(re.compile("/20$"))
    told = "Nova brought Green in at c5."
    expect(screen(".told")).to_have_text(told)

    friend = open_screen()
    friend.page.goto(screen.page.url)
    expect(friend(".told")).to_have_text(told)
    friend.button("forward")
    expect(friend(".told")).not_to_have_text(told)
    friend.button("menu")
    with friend.page.expect_download() as download:
        friend.button("download")
    assert json.loads(Path(download.value.path()).read_text())["actions"] == record["actions"]

    screen.button("analysis")
    screen.button("play-from")
    screen.button("start")
    assert screen.ready()


def test_a_screen_that_is_being_left_does_not_take_the_address_back(screen):
    screen.visit("rules").page.evaluate(
        f"""async () => {{
            const {{ noteAddress }} = await {PAGE_MODULE}("lib/storage.js");
            location.hash = "#/";
            noteAddress("#/rules");
        }}"""
    )
    expect(screen(".home")).to_be_visible()


def test_a_friends_game_from_a_file_is_told_by_their_names_with_its_log_and_hands(open_screen):
    screen, record = open_screen(PHONE), json.loads(RECORD.read_text())
    record["seats"] = [{"name": "Mia"}, *[{"bot": "easy"}] * (len(record["seats"]) - 1)]
    open_record(screen, json.dumps(record).encode())
    screen('[name="moment"]').fill(str(len(record["actions"])))
    screen.says("wins")
    screen.press('.player[data-seat="0"]')
    expect(screen(".hand h2")).to_have_text("Mia’s hand")
    screen.button("log")
    expect(screen("dialog")).to_contain_text("Mia played")
    expect(screen("#app")).not_to_contain_text(re.compile(r"You\b|your (?!way)"))  # Spin turns a tile "your way"


def test_a_record_that_is_cut_short_or_illegal_says_where_and_why(screen):
    open_record(screen, RECORD.read_bytes()[:2000])
    expect(screen(".failure")).to_contain_text("cut short at line")
    screen.button("close")
    record = json.loads(RECORD.read_text())
    record["actions"][1] = "end"
    open_record(screen, json.dumps(record).encode())
    cause = "Action 2 of the record, 'end' in round 1, is illegal. Take a die from the pool first."
    expect(screen(".failure")).to_have_text(cause)
    screen.excuse("status of 422")


def test_the_replay_of_a_running_game_shows_one_seats_hand(screen):
    screen.sit(drawn(hands=(["left"], ["slide"])), ADA_AND_BORIS, mine=[0])
    screen.perform("skip g2")
    screen.says("Waiting")
    screen.visit(f"replay/{screen.table_id}/1").press('.player[data-seat="1"]')
    expect(screen(".card-title")).to_have_text(["Left"])
    expect(screen(".review")).to_have_count(0)
