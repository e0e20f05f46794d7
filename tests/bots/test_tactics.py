"""On the maze of `drawn`: seat 0 parks at c1 and seat 1 at c5, and c2 is open to the hub for orange and purple."""

import random

import pytest

from spacemaze import Position
from spacemaze.bots.evaluation.distance_estimates import estimate_distances
from spacemaze.rules.position import state_of
from tests.bots.games import LEVELS, bot, choices, whole_turn
from tests.support.positions import drawn

LOW_DICE = "g1 g1 o1 o1 p1 p1"
WINS = {
    "carrying it home": {"aliens": "0g:c3", "carrier": "0g"},
    "boarding with no foot": {"aliens": "0o:c1", "carrier": "0o", "pool": f"{LOW_DICE} ggpp ggpp"},
    "robbing on the dock": {"aliens": "0g:c2 1o:c1", "carrier": "1o"},
    "a dash": {"aliens": "0o:c3", "carrier": "0o", "hands": (["dash"], [])},
    "a relay": {"aliens": "0g:c3 0p:c3", "pool": f"{LOW_DICE} ggpp ggpp"},
    "a third grab in heist": {"aliens": "0p:c2", "edition": "heist"},
}


def hard():
    return bot("hard", effort=0.05)


@pytest.mark.parametrize("name", LEVELS)
@pytest.mark.parametrize("layout", WINS.values(), ids=WINS)
def test_a_win_that_is_there_is_taken(name, layout):
    position = drawn(**{"tokens": (2, 2), "hands": (["spin", "swap"], ["beam"])} | layout)
    whole_turn(bot(name), position)
    assert position.winner == 0


@pytest.mark.parametrize("player", [bot("medium"), hard()], ids=str)
def test_the_only_die_that_would_win_for_a_rival_is_taken_away(player):
    position = drawn("1o:c3", carrier="1o", tokens=(2, 2), pool=f"{LOW_DICE} ggpp oopp")
    assert whole_turn(player, position)[0] == "move oopp"


@pytest.mark.parametrize("player", [bot("medium"), hard()], ids=str)
def test_a_rival_about_to_win_is_beamed_out_of_reach(player):
    position = drawn("1o:c3", (["beam"], []), carrier="1o", tokens=(2, 2), pool="g1 g1 o1 o6 p1 p1 oopp oopp")
    assert whole_turn(player, position)[0] in ("beam o6 1 b3", "beam o6 1 c2", "beam o6 1 d3")


@pytest.mark.parametrize("name", LEVELS)
def test_a_rival_about_to_win_is_robbed(name):
    position = drawn("0g:c4 1o:c4", carrier="1o", tokens=(0, 2))
    assert "g grab" in whole_turn(bot(name), position)


@pytest.mark.parametrize("name", LEVELS)
def test_the_artifact_is_handed_to_the_teammate_who_can_get_it_home(name):
    position = drawn("0g:c3 0o:c3", carrier="0g", pool=f"{LOW_DICE} goop goop", then=["move goop"])
    assert {"g give o", "o c2", "o c1"} <= set(whole_turn(bot(name), position))


@pytest.mark.parametrize("player", [bot("medium"), hard()], ids=str)
def test_a_carrier_is_not_left_where_a_rival_can_rob_it(player):
    position = drawn("0o:c3 1p:c3", carrier="0o", tokens=(2, 2), pool=f"{LOW_DICE} gopp gopp")
    whole_turn(player, position)
    assert "p grab" not in whole_turn(bot("easy"), position)


@pytest.mark.parametrize("name", LEVELS)
def test_a_card_opens_the_way_to_a_win(name):
    """Green, at c2, faces the hub with a red door, and the rival has no card to shut it again."""
    position = drawn("0g:c2", (["half", "left"], []), tokens=(2, 0), edition="heist", pool=f"{LOW_DICE} ggoo ggoo")
    list(choices(position, [name, "easy"], 0, last_round=3))
    assert position.winner == 0


@pytest.mark.parametrize("name", ["easy", "medium"])
def test_no_alien_walks_there_and_back_and_no_card_is_played_for_nothing(name):
    position = Position.new(2, rng=random.Random(5))
    visited, plays = set(), 0
    for action in choices(position, [name, name], 5, last_round=8):
        before = state_of(position).copy()
        after = position.copy()
        after.apply(action)
        state = state_of(after)
        if position.phase == "pick":
            visited = set()
        visited.add((before.places, before.carrier, before.tokens))
        if position.phase == "steps" and state.places != before.places:
            assert (state.places, state.carrier, state.tokens) not in visited
        if position.phase == "pick" and action.split()[0] not in ("move", "skip", "dash"):
            plays += 1
            assert state.places != before.places or any(
                estimate_distances(state, c) != estimate_distances(before, c) for c in range(25)
            )
    assert plays > 3
