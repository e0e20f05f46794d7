"""What the page is told must be what the engine would do."""

import json
import random

import pytest

from spacemaze import IllegalAction, scene
from tests.support.positions import drawn, playout

GAME = list(playout(3, "standard", seed=4, length=300))
MOVING = ["move ggop"]


def test_the_factored_offers_are_exactly_the_legal_picks():
    picks = [position for position, _ in GAME if position.phase == "pick"]
    for position in picks[::2]:
        offers = scene.offers(position.view(position.turn))
        listed = [f"{'skip' if die[1].isdigit() else 'move'} {die}" for die in offers["dice"]]
        listed += [
            f"{card} {die} {target['words']}".strip()
            for card, offer in offers["cards"].items()
            for die in offer["dice"]
            for target in offer["targets"]
            if target["colour"] in (None, die[0])
        ]
        assert sorted(listed) == sorted(map(str, position.legal_actions()))


def test_each_route_can_be_walked_at_its_cost():
    walked = 0
    for position, _ in GAME:
        for colour, routes in scene.offers(position.view(position.turn))["routes"].items():
            for route in routes:
                after = position.copy()
                for action in route["actions"]:
                    after.apply(action)
                data = after.to_dict()
                assert data["players"][position.turn]["aliens"][colour][:2] in (route["cell"], "uf")
                assert len(position.to_dict()["steps"]) - len(data["steps"]) == route["cost"] or after.phase == "over"
                walked += 1
    assert walked > 200


def test_nothing_that_a_seat_is_told_depends_on_the_other_hands():
    rng = random.Random(1)
    for position, action in GAME[::5]:
        seat = (position.turn + 1) % 3
        twin = position.view(seat).sample(rng)
        assert scene.offers(twin.view(seat)) == scene.offers(position.view(seat))
        assert scene.board(position.view(seat)) == scene.board(twin.view(None))
        assert scene.preview(twin.view(seat), str(action))["refusal"]["code"] == "not_your_turn"


def test_a_draw_is_told_without_its_card():
    position = drawn("0g:c2", then=[*MOVING, "g display"])
    before = position.view(None)
    position.apply("draw slide")
    assert scene.entry(before, "draw slide", position.view(None)) == {"seat": 0, "kind": "draw"}
    assert "slide" not in json.dumps(scene.board(position.view(0)))


def test_the_board_says_who_picks_next_and_what_each_has_still_to_take():
    board = scene.board(drawn(then=["skip g2", "move ggop"]).view(None))
    assert (board["picks"], board["next_first"]) == ([1, 0, 1, 0, 1], 1)
    assert [player["due"] for player in board["players"]] == [{"move": 1, "action": 1}, {"move": 0, "action": 2}]
    assert (board["passages"]["c1c2"], board["passages"]["c2c3"], "c2d2" in board["passages"]) == ("g", "op", False)


def test_a_preview_names_the_passages_that_change():
    changes = scene.preview(drawn(hands=(["right"], [])).view(0), "right g2 c2")["changes"]
    assert changes == [
        {"gap": "b2c2", "was": "g", "now": ""},
        {"gap": "c2c3", "was": "op", "now": "go"},
        {"gap": "c2d2", "was": "", "now": "p"},
    ]


def test_the_turn_that_opens_the_way_to_the_hub_has_the_bright_spark():
    targets = scene.offers(drawn("0g:c2", (["right"], [])).view(0))["cards"]["right"]["targets"]
    assert [target["cells"] for target in targets if target["spark"] == 2] == [["c2"]]
    assert next(target for target in targets if target["cells"] == ["e5"])["spark"] == 0


def test_a_range_counts_the_best_move_die_left_and_sees_a_robbery():
    ranges = scene.offers(drawn("0o:b2 1g:c1", carrier="0o").view(None))["ranges"]
    assert (ranges["1g"]["steps"], ranges["1g"]["cells"]["b2"], ranges["1g"]["robs"]) == (2, 2, False)
    ranges = scene.offers(drawn("0o:c2 1g:c1", carrier="0o").view(None))["ranges"]
    assert ranges["1g"]["robs"]
    moved = drawn("0g:c2", then=[*MOVING, "end"])
    assert scene.offers(moved.view(None))["ranges"]["0g"] == {"steps": 0, "cells": {}, "robs": False}


def test_alone_a_seat_takes_its_three_dice_in_a_row_and_draws_only_what_it_is_given():
    view = drawn("0g:c2", (["left"], [])).view(0)
    actions = ["left g2 a1", "move ggop", "g display", "end", "skip o3"]
    alone = scene.sandbox(view, actions)
    assert (alone["hand"], alone["spent"], alone["board"]["players"][1]["panel"]) == ([], True, [])
    assert scene.sandbox(view, actions[:3], draws=["dash"])["hand"] == ["dash"]
    assert view.to_dict() == drawn("0g:c2", (["left"], [])).view(0).to_dict()
    with pytest.raises(IllegalAction):
        scene.sandbox(view, ["move ggop", "g display", "draw dash"])


def test_a_winning_route_costs_only_the_steps_that_it_takes():
    def costs(position):
        routes = scene.offers(position.view(0))["routes"]["g"]
        return {route["kind"]: route["cost"] for route in routes if route["kind"] in ("grab", "board")}

    assert costs(drawn("0g:c1", carrier="0g", tokens=(2, 0), then=MOVING)) == {"board": 0}
    assert costs(drawn("0g:c2", carrier="0g", tokens=(2, 0), then=MOVING)) == {"board": 1}
    assert costs(drawn("0g:c3", tokens=(2, 0), edition="heist", then=MOVING)) == {"grab": 1}
