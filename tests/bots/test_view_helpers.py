"""What a view offers to people who write a bot. The maze is that of `drawn`."""

import random

import pytest

from spacemaze import InvalidPosition, Position, View
from tests.bots.games import SWITCHED, edition
from tests.support.positions import drawn, playout


def test_passages_are_the_walks_that_the_rules_allow():
    view = drawn().view(None)
    for colour in "gop":
        for cell in ("a1", "b2", "c2", "c3", "d4"):
            walker = drawn(f"0{colour}:{cell}", then=["move ggop"])
            steps = {str(action) for action in walker.legal_actions()} - {f"{colour} display", f"{colour} grab"}
            pairs = [pair for pair in view.passages(colour) if cell in pair]
            assert {step for step in steps if step.startswith(f"{colour} ")} == {
                f"{colour} {other}" for pair in pairs for other in pair if other != cell
            }
    assert view.passages("g") == sorted(view.passages("g"))
    assert {("b2", "c2"), ("c1", "c2")} <= set(view.passages("g"))


def test_a_distance_counts_entering_and_heeds_doors_unless_the_alien_carries():
    view = drawn("0o:c2 1p:e5", carrier="1p").view(0)
    assert [view.distance("0g", cell) for cell in ("c1", "c2", "b2")] == [1, 2, 3]
    assert [view.distance("0o", cell) for cell in ("c2", "c3")] == [0, 1]
    assert view.distance("0g", "c3") is None
    assert view.distance("1p", "a1") == 8


@pytest.mark.parametrize(
    ("helper", "arguments", "key"),
    [("passages", ["red"], "colour"), ("distance", ["2g", "c3"], "alien"), ("distance", ["0g", 12], "cell")],
)
def test_a_wrong_argument_is_named(helper, arguments, key):
    with pytest.raises(InvalidPosition, match=f"^{key}: .* is not one of"):
        getattr(drawn().view(0), helper)(*arguments)


def views_left(position, seat, first=False):
    """By trying every order of actions."""
    if not first and position.phase != "steps":
        return {position.view(seat)}
    found = set()
    for action in position.legal_actions():
        after = position.copy()
        after.apply(action)
        found |= views_left(after, seat)
    return found


@pytest.mark.parametrize("rules", [{}, SWITCHED["all_home"] | SWITCHED["boarding"]], ids=["standard", "switched"])
def test_the_turns_leave_every_view_that_can_be_left_and_each_is_what_its_actions_leave(rules):
    table = edition(rules=rules, move_die=["ggo", "op"], hand={"start": 1, "limit": 1})
    met = {}
    for position, _ in playout(2, table, 3, 300):
        met.setdefault((position.phase, position.to_dict()["carrier"] is None), position)
    assert {("pick", False), ("steps", False), ("discard", True)} <= set(met)
    for position in met.values():
        seat = position.turn
        turns = position.view(seat).turns()
        assert {view for _, view in turns} == views_left(position, seat, first=True)
        for actions, view in turns:
            after = position.copy()
            for action in actions:
                after.apply(action)
            assert after.view(seat) == view


def test_a_turn_stops_before_the_card_that_it_draws_and_shows_no_secret():
    view = drawn("0g:c2", (["spin"], ["beam"]), deck=[]).view(0)
    drawing = [left for actions, left in view.turns() if "g display" in actions]
    assert {left.phase for left in drawing} == {"draw"}
    assert View.from_dict(drawing[0].to_dict()).to_dict()["players"][1]["hand"] == 1


def test_only_the_seat_to_act_has_turns():
    position = drawn()
    assert position.view(1).turns() == position.view(None).turns() == []
    assert Position.new(2, rng=random.Random(1)).view(0).turns() == []
