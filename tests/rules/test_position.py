"""The public face of the engine, as a program meets it."""

import copy
import pickle
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Sequence

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacemaze import IllegalAction, InvalidPosition, Position, View
from spacemaze.rules.errors.illegal_messages import SENTENCES
from tests.support.positions import drawn

ANYTHING = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=6)
    | st.sampled_from(["c3", "g6", "spin"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=4,
)
MOVING = ["move ggop"]


@pytest.mark.parametrize(
    ("position", "action", "sentence"),
    [
        (drawn("0g:d2", then=MOVING), "g d3", "Green cannot pass: red and blue make purple."),
        (drawn("0g:c2", then=MOVING), "g d2", "Green cannot pass: two blue doors open only to the carrier."),
        (
            drawn("0g:c2", then=MOVING),
            "g c3",
            "Green cannot pass: a red door at the hub opens only to orange and purple.",
        ),
        (drawn("0g:c2", then=MOVING), "g e5", "e5 is not next to c2."),
        (drawn("0g:c2", then=MOVING), "g grab", "Green must be on the artifact's tile, c3, to grab it."),
        (drawn("0g:c3", then=MOVING), "g display", "The hub has no display."),
        (drawn("0g:c2", carrier="0g", then=MOVING), "g board", "Green must stand on your dock, c1, to board the UFO."),
        (drawn(then=[*MOVING, "o enter"]), "o display", "Orange has no step left."),
        (drawn("0g:c1 1g:c1 1o:c1 1p:c1", then=MOVING), "o enter", "c1 is full: a tile holds 4 aliens."),
        (drawn(hands=(["spin"], [])), "spin g2 a1 left", "Spin needs a die of 3 or more, and this one shows 2."),
        (drawn(hands=(["spin"], [])), "spin g6 c3 left", "No card turns or moves the hub."),
        (drawn("1g:a1", (["warp"], [])), "warp g6 a1 e5", "Warp needs tiles with no alien, and there is one on a1."),
        (drawn(), "left g6 a1", "You have no Left card."),
        (drawn(), "skip g5", "There is no g5 die in the pool."),
        (drawn(), "end", "Take a die from the pool first."),
    ],
)
def test_an_illegal_action_says_why_in_a_players_words(position, action, sentence):
    with pytest.raises(IllegalAction) as refusal:
        position.apply(action)
    assert str(refusal.value) == sentence
    assert refusal.value.code in SENTENCES


@pytest.mark.parametrize(
    "action",
    [
        "Move ggop",
        "move  ggop",
        "move ggop ",
        "move gogp",
        "skip g6 ",
        "swap g6 a2 a1",
        "left g6 a1 left",
        "dash g6 ",
        "",
    ],
)
def test_an_action_has_one_spelling(action):
    with pytest.raises(IllegalAction):
        drawn(hands=(["swap", "left", "dash"], [])).apply(action)


def test_a_roll_is_spelt_in_order():
    with pytest.raises(IllegalAction, match="alphabetical"):
        Position.new(2).apply("roll g2 g1 ggop ggop o1 o1 p1 p1")


def test_the_legal_actions_are_a_snapshot_and_a_sequence():
    position = drawn(hands=(["warp"], []))
    actions = position.legal_actions()
    before = list(actions)
    position.apply(actions[np.int64(-1)])
    assert isinstance(actions, Sequence)
    assert list(actions) == before == actions[:] == list(reversed(actions))[::-1]
    with pytest.raises(IndexError):
        actions[10**30]


def test_a_copy_and_a_view_do_not_follow_the_position():
    position = drawn(hands=(["left"], ["spin"]))
    twin, view = position.copy(), position.view(0)
    before = (twin.to_dict(), view.to_dict())
    position.apply("left g2 a1")
    position.to_dict()["tiles"].clear()
    assert (twin.to_dict(), view.to_dict()) == before


def test_a_view_shows_its_own_hand_and_only_the_size_of_the_rest():
    data = drawn(hands=(["left"], ["slide", "slide"])).view(np.int32(0)).to_dict()
    assert ([player["hand"] for player in data["players"]], data["deck"], data["seat"]) == ([["left"], 2], 37, 0)
    assert b"slide" not in pickle.dumps(drawn(hands=(["left"], ["slide"])).view(0))


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))])
def test_everything_survives_pickle_and_deepcopy(clone):
    position = drawn(hands=(["beam", "slide"], []))
    roll = Position.new(3).chance(random.Random(1))
    for thing in (position, position.view(0), position.view(None), position.legal_actions()[-1], roll):
        assert clone(thing) == thing
    assert list(clone(position.legal_actions())) == list(position.legal_actions())
    with pytest.raises(IllegalAction) as refusal:
        position.apply("beam g2 0 a1")
    twin = clone(refusal.value)
    assert (str(twin), twin.code, twin.params["cost"]) == (str(refusal.value), "die_too_low", 5)


@given(ANYTHING)
def test_a_value_of_any_type_is_refused_in_the_engines_own_words(value):
    position = drawn()
    with pytest.raises(IllegalAction):
        position.apply(value)
    with pytest.raises(InvalidPosition):
        Position.from_dict(value)
    with pytest.raises(InvalidPosition):
        Position.new(2, edition=value)
    for attempt in (
        position.view,
        Position.new,
        lambda it: Position.new(2, docks=it),
        lambda it: Position.new(2, rng=it),
    ):
        try:
            assert isinstance(attempt(value), Position | View)
        except InvalidPosition:
            continue


def paths(data, above=()):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield (*above, key)
        if isinstance(value, dict | list):
            yield from paths(value, (*above, key))


@given(st.data(), ANYTHING)
def test_a_position_with_any_one_value_changed_is_refused_or_can_be_played(data, value):
    spoilt = drawn("0g:c2 1o:c3", (["left"], ["dash"]), deck=["spin"], then=MOVING).to_dict(whole_edition=True)
    *way, key = data.draw(st.sampled_from(list(paths(spoilt))))
    place = spoilt
    for step in way:
        place = place[step]
    place[key] = value
    try:
        position = Position.from_dict(spoilt)
    except InvalidPosition:
        return
    assert "end" in position.legal_actions()


@pytest.mark.parametrize(
    ("changes", "key"),
    [
        ({"turn": 1}, "turn"),
        ({"steps": "ggg"}, "steps"),
        ({"phase": "pick", "steps": ""}, "turn"),
        ({"phase": "roll", "steps": ""}, "pool"),
        ({"phase": "over", "steps": "", "winner": 0}, "tokens"),
        ({"winner": 0}, "winner"),
        ({"deck": []}, "deck"),
        ({"seed": 1}, "seed"),
    ],
)
def test_a_position_that_no_game_could_reach_is_refused(changes, key):
    with pytest.raises(InvalidPosition, match=key):
        Position.from_dict(drawn(then=MOVING).to_dict() | changes)


def test_ufos_park_at_any_edge_cell_one_each():
    assert [player["dock"] for player in Position.new(2, docks=["a2", "e5"]).to_dict()["players"]] == ["a2", "e5"]
    for docks in (["a1", "a1"], ["a1", "b2"], ["a1"]):
        with pytest.raises(InvalidPosition, match="docks"):
            Position.new(2, docks=docks)


def test_a_seed_gives_one_game_and_no_seed_gives_a_new_one():
    assert Position.new(4, rng=random.Random(7)) == Position.new(4, rng=random.Random(7))
    assert Position.new(4) != Position.new(4)


def test_chance_is_fair():
    rng = random.Random(1)
    rolls = Counter(die for _ in range(3000) for die in str(Position.new(2, rng=rng).chance(rng)).split()[1:])
    assert len(rolls) == 24
    assert all(880 < count < 1120 for count in rolls.values())
    drawing = drawn("0g:c2", deck=["spin", "spin", "spin", "warp"], then=[*MOVING, "g display"])
    assert 2150 < sum(str(drawing.chance(rng)) == "draw spin" for _ in range(3000)) < 2350


def test_an_empty_deck_is_reshuffled_and_with_no_card_at_all_the_game_goes_on():
    position = drawn("0g:c2", deck=[], then=[*MOVING, "g display"])
    assert (position.phase, len(position.to_dict()["deck"]), position.to_dict()["discard"]) == ("draw", 40, [])
    everything = drawn().to_dict()["deck"]
    position = drawn("0g:c2", ([], everything), then=[*MOVING, "g display"])
    assert (position.phase, position.to_dict()["players"][0]["hand"]) == ("steps", [])
    position.apply("end")
    assert position.turn == 1


def test_importing_the_package_loads_the_engine_alone():
    check = "import sys, spacemaze; print([m for m in ('numpy', 'fastapi', 'sqlalchemy', 'typer') if m in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "[]"


def test_an_action_equals_its_notation_and_a_view_can_be_a_key():
    position = drawn(then=MOVING)
    assert position.legal_actions()[0] == "end"
    assert {position.view(0): "seen"}[position.copy().view(0)] == "seen"


def test_a_position_prints_every_hand_and_a_view_only_its_own():
    position = drawn(hands=(["left"], ["slide"]))
    assert "hand [slide]" in str(position)
    assert ("hand [left]" in str(position.view(0)), "slide" in str(position.view(0))) == (True, False)


def test_chance_is_refused_when_a_player_is_to_act():
    with pytest.raises(IllegalAction, match="No roll or draw is due"):
        drawn().chance()
