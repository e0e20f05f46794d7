import json
from functools import cache
from random import Random

import pytest

from spacemaze import Position, bots, coach
from spacemaze.coach.reason_codes import PARAMS
from tests.coach.layouts import layout
from training.bot_games import play


@cache
def game(players):
    return list(play(["easy"] * players, Random(players), rounds=6).replay())


def moments(players, phase, count):
    positions = [one.copy() for one in game(players) if one.phase == phase]
    return Random(1).sample(positions, count)


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("phase", ["pick", "steps"])
def test_a_hint_is_a_whole_legal_turn_with_a_known_reason(players, phase):
    for position in moments(players, phase, 2):
        hint = json.loads(json.dumps(coach.hint(position.view(position.turn), seconds=0)))
        assert tuple(hint["reason"]["params"]) == PARAMS[hint["reason"]["code"]]
        seat = position.turn
        for action in hint["plan"]["actions"]:
            assert position.turn == seat
            position.apply(action)
            if position.phase == "draw":
                position.apply(position.chance(Random(1)))
        assert position.phase != "steps"


def test_a_hint_begins_as_hard_does():
    for position in moments(2, "pick", 3):
        view = position.view(position.turn)
        first = coach.hint(view, seconds=0)["plan"]["actions"][0]
        assert first == str(bots.create("hard", seed=0, seconds=0).choose(view))


def test_a_hint_is_the_same_whatever_the_rivals_hold():
    for position in moments(3, "pick", 3):
        view = position.view(position.turn)
        other = view.sample(Random(2))
        assert other != position
        assert coach.hint(other.view(view.seat), seconds=0) == coach.hint(view, seconds=0)


def test_a_hint_sees_a_win():
    hint = coach.hint(layout("0g:c3", carrier="0g", tokens=2).view(0))
    assert hint["plan"]["actions"] == ["move ggop", "g c2", "g c1", "g board"]
    assert hint["reason"] == {"code": "wins", "params": {}}


def test_a_hint_names_a_card_to_discard():
    position = layout(hand="beam beam dash half left slide spin swap", pool="", phase="discard")
    hint = coach.hint(position.view(0), seconds=0)
    assert hint["plan"]["actions"] == [f"discard {hint['reason']['params']['card']}"]


@pytest.mark.parametrize("view", [layout().view(1), layout().view(None), Position.new(2).view(0)])
def test_there_is_no_hint_for_a_rival_a_spectator_or_the_roll(view):
    with pytest.raises(ValueError, match="the seat that is to act"):
        coach.hint(view)
