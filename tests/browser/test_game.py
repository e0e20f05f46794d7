"""Whole games and single turns against a bot."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.friends import seat_both
from tests.browser.screen import ADA_AND_BORIS, DESKTOP, PHONE
from tests.support.positions import drawn

CARDS = ["left", "right", "half", "warp", "spin", "dash", "swap", "beam", "slide"]
PLAYS = [
    "left g2 b2",
    "right g6 b2",
    "half o3 e5",
    "warp g2 a1 e5",
    "spin o3 c2 half",
    "dash p6",
    "swap p6 b2 c2",
    "beam o6 1 d2",
    "slide g6 2 w",
    "slide o6 e n",
]


def test_one_click_starts_a_game_and_clicks_alone_finish_it(screen):
    screen.visit().button("play-now")
    screen.says("Your turn")
    screen.play_to_the_end()
    winner = screen.state()["result"]["winner"]
    expect(screen("dialog.ending h2")).to_have_text([re.compile("You win!"), re.compile(" wins this one")][winner])
    expect(screen(".log")).to_contain_text("delivered the artifact (+1 token)")

    finished = screen.table_id
    screen.button("rematch")
    expect(screen('.player[data-seat="1"]')).to_contain_text("Player 1")
    assert screen.ready()
    assert screen.table_id != finished


def test_a_short_game_is_set_up_and_played_by_touch_on_a_phone(open_screen):
    screen = open_screen(PHONE).visit()
    screen.button("new-game")
    screen.press('[name="players"][value="3"]')
    screen.press('[name="tokens"][value="1"]')
    screen.press("summary")
    screen('[name="dock-0"]').select_option("c5")
    screen.button("start")
    screen.says("Your turn")
    view = screen.state()["view"]
    assert [player["dock"] for player in view["players"]] == ["c5", "a3", "c1"]
    screen.play_to_the_end()
    expect(screen("dialog.ending .standings li").first.get_by_role("img")).to_have_accessible_name("1 of 1 token")


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "touch"])
def test_each_card_is_played_as_the_engine_would_play_it(open_screen, device):
    screen = open_screen(device)
    for play in PLAYS:
        position = drawn("0g:c2 1o:c2", (CARDS, []))
        screen.sit(position, ADA_AND_BORIS, mine=[0])
        with screen.expect_action(play):
            screen.perform(play, [player["aliens"] for player in position.to_dict()["players"]])
        position.apply(play)
        assert screen.state(0)["view"] == position.view(0).to_dict(), play
        expect(screen(f'[data-card="{play.split()[0]}"]')).to_have_count(0)


def test_a_card_shows_its_cheapest_die_its_good_targets_and_its_result_before_it_is_played(screen):
    screen.sit(drawn("0g:c2", (["spin"], [])))
    screen.ready()
    screen.card("spin")
    expect(screen(".pool-die.chosen")).to_have_attribute("data-die", "o3")
    assert screen(".pool-die.ringed").evaluate_all("dice => dice.map(die => die.dataset.die)") == [
        "g6",
        "o3",
        "o6",
        "p6",
    ]
    expect(screen('[data-cell="c2"]')).to_have_accessible_name(re.compile("nearer the goal"))
    screen.cell("c2")
    screen.button("way-right")
    expect(screen(".change .word")).to_have_text(["closes", "changes", "opens"])
    assert screen.state()["view"]["tiles"] == drawn().to_dict()["tiles"]
    screen.button("cancel")
    expect(screen(".change")).to_have_count(0)


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "touch"])
def test_skipping_and_discarding(open_screen, device):
    screen = open_screen(device)
    round_so_far = ["move ggop", "end", "move ggpp", "end", "skip g2", "skip g6"]
    screen.sit(drawn(hands=(CARDS, []), then=round_so_far))
    screen.perform("skip p1")
    screen.says("discard 2 cards")
    screen.perform("discard warp")
    screen.says("discard 1 card")
    screen.perform("discard left")
    expect(screen(".round h2")).to_contain_text("Round 4")
    assert screen.state(0)["view"]["players"][0]["hand"] == sorted(set(CARDS) - {"warp", "left"})


def test_one_click_walks_a_route_and_undo_goes_back_to_the_choice_of_die(screen):
    screen.sit(drawn())
    screen.perform("move ggop")
    screen.says("move Green")
    expect(screen(".cost text")).to_have_text(["1", "2", "2"])
    screen.cell("c2")
    expect(screen(".log")).to_contain_text("You walked Green to c2.")
    screen.ready()
    screen.button("undo")
    expect(screen(".log")).to_contain_text("You took a move die.")
    screen.ready()
    screen.button("undo")
    screen.says("take a die")
    assert screen.state(0)["view"] == drawn().view(0).to_dict()


@pytest.mark.pocket
def test_against_a_bot_a_whole_turn_is_taken_back(screen):
    # The bot has moved, so its turn cannot draw a card.
    position = drawn(hands=(["left"], []), then=["skip p1", "move ggpp", "end"])
    screen.sit(position)
    screen.perform("left g2 a1")
    expect(screen(".log")).to_contain_text("Nova took")
    screen.ready()
    screen.button("undo")
    expect(screen('[data-card="left"]')).to_be_visible()
    assert screen.state(0)["view"] == position.view(0).to_dict()


def test_a_drawn_card_cannot_be_undone_but_later_steps_can(screen):
    screen.sit(drawn("0g:c2", deck=["slide"], then=["move ggop"]))
    screen.ready()
    screen.press(".bubble")
    expect(screen('[data-card="slide"]')).to_be_visible()
    screen.ready()
    screen.button("undo")
    screen.complains("nothing is taken back across a draw")
    screen.perform("o enter")
    screen.button("undo")
    expect(screen('[data-id="alien-o"]')).to_have_accessible_name("Orange, 1 step")
    expect(screen('[data-id="undo"]')).to_have_class(re.compile("faded"))


@pytest.mark.pocket
def test_rob_hand_over_and_deliver(screen):
    screen.sit(drawn("0g:c2 0p:c2 1o:c2", carrier="1o", then=["move ggpp"]))
    for action in ("g grab", "g give p", "p board"):
        screen.perform(action)
    told = (
        "You robbed Nova of the artifact, handed the artifact to Purple, walked Purple to c1 and delivered the artifact"
    )
    expect(screen(".log")).to_contain_text(told)


@pytest.mark.parametrize(
    ("aliens", "carrier", "warning"),
    [
        ("0g:c3", None, "grab the artifact"),
        ("0g:c2", "0g", "deliver the artifact"),
        ("0g:a1", None, "draw a free card"),
    ],
)
def test_ending_a_turn_with_something_at_hand_asks_first(screen, aliens, carrier, warning):
    screen.sit(drawn(aliens, carrier=carrier, then=["move ggop"]))
    screen.ready()
    screen('[data-id="end"]').dblclick()
    expect(screen(".note")).to_contain_text(warning)
    screen.button("cancel")
    screen.says("move Green")


def test_a_setting_ends_the_turn_once_nothing_is_left(open_screen):
    screen = open_screen(autoEnd=True)
    screen.sit(drawn(then=["move ggop", "g enter", "g c2", "o enter"]), ADA_AND_BORIS, mine=[0])
    screen.perform("p enter")
    screen.says("Waiting for Boris")


def test_a_double_click_on_end_turn_ends_one_turn_and_shows_no_error(screen):
    screen.sit(drawn(then=["move ggop", "g enter", "g c2", "o enter", "p enter"]), ADA_AND_BORIS, hands="open")
    screen.ready()
    version = screen.state()["version"]
    screen('[data-id="end"]').dblclick(delay=60)
    screen.says("Boris’s turn: take a die")
    assert (screen.state()["version"], screen(".toast").inner_text()) == (version + 1, "")


def test_choosing_a_rivals_alien_shows_where_it_could_get(screen):
    screen.sit(drawn("1g:c1"))
    screen.ready()
    screen.cell("c1")
    screen.says("range of Green (Nova)")
    assert set(screen(".cell[data-lit]").evaluate_all("cells => cells.map(cell => cell.dataset.cell)")) == {
        "a1",
        "b1",
        "b2",
        "c2",
    }
    screen.button("cancel")
    screen.says("take a die")


def test_clicking_what_cannot_be_done_says_why(screen):
    screen.sit(drawn("0g:d2", (["slide", "warp"], []), pool="g2 g5 ggop ggpp o3 o5 p1 p5"))
    screen.ready()
    screen.cell("a5")
    screen.complains("First take a die")
    screen.card("slide")
    screen.complains("Slide needs a die of 6 or more")
    screen.card("warp")
    screen.die("p1")
    screen.complains("Warp needs a die of 2 or more")
    screen.cell("d2")
    screen.complains("there is one on d2")
    screen.cell("c3")
    screen.complains("No card turns or moves the hub")
    screen.perform("move ggop")
    screen.says("move Green")
    screen.cell("d3")
    screen.complains("Green cannot pass: red and blue make purple")
    screen.cell("a5")
    screen.complains("Green cannot get to a5 with 2 steps")


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
@pytest.mark.server
def test_a_rivals_card_is_animated_unless_motion_is_reduced(open_screen, motion, moves):
    watcher, player = open_screen(options={"reduced_motion": motion}, speed="fast"), open_screen()
    watcher.page.add_init_script(
        """window.moved = [];
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (...all) {
            moved.push(this.dataset.tile);
            return animate.apply(this, all);
        };"""
    )
    seat_both(player, watcher, drawn(hands=(["swap"], [])))
    player.perform("swap g6 a1 a2")
    watcher.says("Your turn: take")
    expect(watcher("#spoken")).to_contain_text("Ada played Swap: a1 and a2 traded places.")
    assert sorted(watcher.page.evaluate("moved")) == (["a1", "a2"] if moves else [])


def test_a_card_that_is_clicked_while_steps_are_left_says_what_it_does(screen):
    screen.sit(drawn("0g:c2", (["left"], [])), ADA_AND_BORIS, mine=[0])
    screen.perform("move ggop")
    screen.ready()
    screen.button("end")
    screen.says("end it already")
    screen.card("left")
    screen.complains("Left: Turns one tile left.")


def test_a_phone_says_what_a_chosen_card_does(open_screen):
    screen = open_screen(PHONE)
    screen.sit(drawn("0g:c2", (["warp"], [])), ADA_AND_BORIS, mine=[0])
    screen.ready()
    screen.card("warp")
    expect(screen(".about")).to_contain_text("Exchanges any two tiles. Both must be empty.", use_inner_text=True)
