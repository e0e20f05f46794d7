import json
from dataclasses import replace
from random import Random

import pytest

from spacemaze import Position, coach
from spacemaze.coach import reviews, story
from tests.coach.layouts import layout, record_of
from training.bot_games import play

WON = {"winner": 0, "reason": "tokens"}
RESIGNED = {"winner": 0, "reason": "resigned"}
GREEN_ROLL, OTHER_ROLL = "roll g1 g1 ggoo ggoo o1 o1 p1 p1", "roll g1 g1 o1 o1 oopp oopp p1 p1"


def told(record):
    lines = coach.highlights(record)["lines"]
    assert all(tuple(line["params"]) == story.PARAMS[line["code"]] for line in lines)
    return {line["code"]: tuple(line["params"].values()) for line in lines}


def of_actions(position, actions, result=None):
    return told(record_of(position, actions.split(", "), result))


def idle_rounds(*rolls):
    """Rounds in which nobody does anything. Each has seven points on the graph."""
    rounds = []
    for roll in rolls:
        move = next(die for die in roll.split()[1:] if die.isalpha())
        rounds += [roll, *["skip g1"] * 2, *["skip o1"] * 2, *[f"move {move}", "end"] * 2]
    return rounds


@pytest.fixture
def with_graph(monkeypatch):
    """Tells of idle rounds as if seat 0 had these chances, one for each point of the graph."""

    def tell(first_seat, result=RESIGNED):
        shares = iter(first_seat)
        monkeypatch.setattr(story, "chances", lambda _: [share := next(shares), 1 - share])
        return told(record_of(layout(pool="", phase="roll"), idle_rounds(GREEN_ROLL, GREEN_ROLL), result))

    return tell


def test_the_turning_point_is_a_great_rise_from_behind_that_was_never_undone(with_graph):
    assert with_graph([0.3] * 9 + [0.62] * 6)["turning_point"] == (0, 2, 30, 62)
    assert with_graph([0.7] * 9 + [0.38] * 6, result=None)["turning_point"] == (1, 2, 30, 62)


@pytest.mark.parametrize(
    "chances",
    [[0.45] * 9 + [0.54] * 6, [0.55] * 9 + [0.9] * 6, [0.3] * 9 + [0.62] + [0.29] * 5, [0.7] * 9 + [0.38] * 6],
    ids=["too small", "already ahead", "undone", "the loser's"],
)
def test_another_rise_is_no_turning_point(with_graph, chances):
    assert "turning_point" not in with_graph(chances)


@pytest.mark.parametrize(
    ("chances", "lines"),
    [
        ([0.52] * 3 + [0.48] * 6 + [0.52] * 6, {"took_lead": (0, 2)}),
        ([0.48] * 3 + [0.52] * 12, {"led_throughout": (0,)}),
        ([0.52] * 14 + [0.48], {}),
        ([0.3] * 9 + [0.62] * 6, {"turning_point": (0, 2, 30, 62)}),
    ],
    ids=["late", "early", "the leader resigned", "at one stroke"],
)
def test_a_game_with_no_turning_point_says_since_when_the_winner_led(with_graph, chances, lines):
    assert with_graph(chances) == lines


def test_a_stopped_game_has_no_winner_to_tell_of(with_graph):
    assert with_graph([0.6] * 15, result=None) == {}


@pytest.mark.parametrize(("behind", "result", "line"), [(2, WON, (0, 2)), (1, WON, None), (2, RESIGNED, None)])
def test_a_comeback_is_a_win_on_the_board_from_two_tokens_behind(behind, result, line):
    data = layout("0g:c1", carrier="0g").to_dict()
    data["edition"]["tokens"]["delivery"] = 3
    data["players"][1]["tokens"] = behind
    actions = "move ggop, g board" if result == WON else "move ggop"
    assert of_actions(Position.from_dict(data), actions, result).get("comeback") == line


@pytest.mark.parametrize(
    ("aliens", "carrier", "actions", "lines"),
    [
        ("0g:a1 1o:a1", "1o", "move ggop, g grab, end", {"robber": (0, 1, 1)}),
        ("0g:a1 1o:a1", "1o", "move ggop, g grab, end, move oopp, o grab", {"robberies": (2,)}),
        ("0g:c3 0o:c1", None, "move ggop, g grab, end", {}),
        ("0g:c1 0o:c1", "0g", "move ggop, g give o, o board", {"no_robbery": ()}),
        ("0g:c1 1o:c1", "1o", "move ggop, g grab, g board", {"robber": (0, 1, 1)}),
    ],
    ids=["one thief", "a tie", "a grab from the hub", "a clean delivery", "a stolen one"],
)
def test_robberies_are_counted_and_the_greatest_thief_is_named(aliens, carrier, actions, lines):
    found = of_actions(layout(aliens, carrier=carrier), actions)
    assert {code: params for code, params in found.items() if "robber" in code} == lines


@pytest.mark.parametrize(
    ("actions", "line"),
    [
        ("move ggpp, g c3, g give p, p c2, p c1, p board", (0, 1, 3)),
        ("move ggpp, g c3, g c2, end", None),
        ("move ggpp, g c3, g give p, end", None),
        ("move ggpp, g c3, g give p, end, skip g1, beam p5 0 c2", None),
        ("move ggpp, g c3, end, move oopp, o grab, o c4, end", None),
    ],
    ids=["a relay", "one runner", "a hand-over at the end", "beamed, not walked", "two teams"],
)
def test_a_relay_is_walked_by_two_aliens_of_one_team(actions, line):
    position = layout("0g:c4 0p:c3 1o:c3", hand="beam", carrier="0g", pool="g1 g6 ggpp o2 o5 oopp p3 p5")
    assert of_actions(position, actions).get("relay") == line


@pytest.mark.parametrize(("roll", "seat"), [(GREEN_ROLL, 0), (OTHER_ROLL, 1)], ids=["the carrier's", "the thieves'"])
def test_the_dice_favoured_the_team_whose_feet_kept_coming_unless_the_rolls_are_too_few_to_tell(roll, seat):
    position = layout("0g:c3 1o:c3 1p:c3", carrier="0g", pool="", phase="roll")
    favoured, lucky, unlucky = told(record_of(position, idle_rounds(*[roll] * 4)))["lucky_dice"]
    assert (favoured, lucky > 1, unlucky) == (seat, True, 0)
    assert not told(record_of(position, idle_rounds(roll, roll))).keys() & {"lucky_dice", "even_dice"}


@pytest.mark.parametrize(
    ("lucks", "lines"),
    [([0.1, -0.07, 0], {"even_dice": ()}), ([0.3, -0.03, -0.03], {}), ([0.06, -0.03, 0.06], {"lucky_dice": (0, 2, 1)})],
    ids=["even", "one great roll against two small", "more and greater"],
)
def test_the_dice_were_even_only_if_nobody_gained_much_by_them(monkeypatch, lucks, lines):
    of_rolls = iter(lucks)
    monkeypatch.setattr(story, "luck_of_roll", lambda *_: [luck := next(of_rolls), -luck])
    assert told(record_of(layout(pool="", phase="roll"), idle_rounds(*[GREEN_ROLL] * 3))) == lines


@pytest.fixture(scope="module")
def game():
    return play(["easy", "easy"], Random(2), "raid", rounds=8)


@pytest.mark.parametrize("length", [0, 1, 2, 40])
def test_the_graph_is_the_review_s_wherever_the_game_stopped(monkeypatch, game, length):
    monkeypatch.setattr(reviews, "_MOST_STUDIED", 0)
    record = replace(game, actions=game.actions[:length], result=None)
    found = coach.highlights(record)
    assert json.loads(json.dumps(found, allow_nan=False)) == found
    assert found["chances"] == coach.review(record)["chances"]


def test_a_long_game_has_a_thinned_graph_and_no_line_that_needs_all_of_it(monkeypatch, game):
    game = replace(game, result=RESIGNED)
    whole, lines = coach.highlights(game)["chances"], told(game)
    monkeypatch.setattr(story, "_MOST_POINTS", 10)
    thinned = coach.highlights(game)["chances"]
    assert len(thinned) <= 11 < len(whole)
    assert (thinned[0], thinned[-1]) == (whole[0], whole[-1])
    assert (
        told(game) == {code: params for code, params in lines.items() if "robber" in code or code == "relay"} != lines
    )
