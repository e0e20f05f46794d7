import json
from functools import cache
from random import Random

import pytest

from spacemaze import Position, analyse, coach
from spacemaze.coach import advised_turns, analysis
from spacemaze.coach.chances import NOTABLE
from spacemaze.coach.reason_codes import PARAMS
from spacemaze.missions.journey import missions
from spacemaze.rules.position import state_of
from spacemaze.rules.steps import BOARD
from spacemaze.scene.boards import board
from spacemaze.scene.threats import move_to
from tests.coach.claims import is_true
from tests.coach.layouts import layout, record_of
from training.bot_games import play
from training.hinted_games import follow_hints

ADA, NOVA = {"name": "Ada"}, {"bot": "easy"}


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


def test_a_hint_is_the_best_turn_of_the_analysis_that_it_had_the_time_for():
    for position in moments(2, "pick", 3):
        view = position.view(position.turn)
        assert coach.hint(view, seconds=0)["plan"]["actions"][0] == str(analyse(view, effort=0)[0].actions[0])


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


@pytest.mark.parametrize(
    ("rivals", "weak"),
    [
        ("random", True),
        ("easy corvus", True),
        ("lynx", False),
        ("easy master", False),
        ("easy Boris", False),
        ("", False),
    ],
)
def test_hints_go_forward_only_if_every_rival_is_a_bot_below_lynx(rivals, weak):
    seats = [ADA, *({"name" if rival.istitle() else "bot": rival} for rival in rivals.split())]
    assert advised_turns.faces_weak_rivals(seats, 0) == weak


def delivers(plan):
    return any(entry["kind"] == "board" for entry in plan["entries"])


def test_a_delivery_that_waits_against_a_strong_rival_is_offered_with_its_cost_and_made_against_a_weak_one():
    view = layout("0g:c1 1o:c4", carrier="0g").view(0)
    careful, forward = (coach.hint(view, 0, [ADA, rival]) for rival in ({"bot": "lynx"}, NOVA))
    assert (delivers(careful["plan"]), delivers(careful["delivery"]["plan"])) == (False, True)
    assert careful["delivery"]["chance"] < careful["delivery"]["by_waiting"]
    assert (forward["reason"]["code"], forward["delivery"]) == ("delivers", None)


def test_even_against_a_weak_rival_a_hint_makes_no_delivery_that_gives_the_game_away():
    data = layout("0g:c1 1o:c3 1p:c3", carrier="0g", pool="g1 g6 oopp oopp o2 o5 p3 p5").to_dict()
    data["players"][1]["tokens"] = 2
    hint = coach.hint(Position.from_dict(data).view(0), seats=[ADA, NOVA])
    assert not delivers(hint["plan"])
    assert hint["delivery"]["chance"] < hint["delivery"]["by_waiting"]


def test_with_no_cards_a_hint_sends_nobody_to_a_display():
    for seed in range(5):
        rng = Random(seed)
        position = missions()["baton"].opening().sample(rng)
        position.apply(position.chance(rng))
        position.apply(next(action for action in position.legal_actions() if str(action).startswith("move")))
        assert not any("display" in action for action in coach.hint(position.view(0), 0)["plan"]["actions"])


def test_a_hint_does_not_wait_for_a_gain_too_small_to_tell(monkeypatch):
    monkeypatch.setattr(analysis.Analysis, "chance", lambda *_: 0.5)
    hint = coach.hint(layout("0g:c1 1o:c4", carrier="0g").view(0), seconds=0)
    assert (hint["reason"]["code"], hint["delivery"]) == ("delivers", None)


@pytest.fixture(
    scope="module",
    params=[("easy", "standard"), ("pavo easy", "raid"), ("easy random easy", "standard"), ("lynx", "standard")],
    ids=str,
)
def followed(request):
    """A game in which seat 0 followed every hint, and its hints. The search is short, and so wavers the more."""
    rivals, edition = request.param
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(coach.hints, "HINT_EFFORT", 1.0)
        patch.setattr(analysis, "_TURNS_PLAYED_OUT", 1)
        record, hints = follow_hints(rivals.split(), 0, Random(1), edition, rounds=10)
    return list(record.replay()), record.actions, hints


def test_each_hint_s_reason_is_true(followed):
    positions, _, hints = followed
    checked = set()
    for at, hint in hints.items():
        verdict = is_true(*hint["reason"].values(), 0, board(positions[at].view(0)), hint["plan"]["board"])
        assert verdict is not False, hint
        checked |= {hint["reason"]["code"]} if verdict else set()
    assert len(checked) >= 4


def test_a_hint_that_passes_up_a_delivery_offers_it_and_says_what_it_would_cost(followed):
    positions, _, hints = followed
    for at, hint in hints.items():
        if offered := hint["delivery"]:
            assert (delivers(offered["plan"]), delivers(hint["plan"])) == (True, False)
            assert offered["by_waiting"] - offered["chance"] >= NOTABLE - 0.0001
        elif positions[at].phase == "pick" and move_to(state_of(positions[at]), 0, BOARD):
            assert delivers(hint["plan"])


def walks_back(states, actions):
    """Seat 0's walks to a cell where that alien has stood this turn, since the artifact last changed hands."""
    stood = set()
    for before, after, action in zip(states, states[1:], actions, strict=False):
        if action.startswith(("move", "dash")) or before.carrier != after.carrier:
            stood = set()
        for alien in range(3) if action[1] == " " and before.turn == 0 else ():
            if before.place(alien) != after.place(alien) and before.carrier == after.carrier:
                stood.add((alien, before.place(alien)))
                if (alien, after.place(alien)) in stood:
                    yield action


def test_no_alien_walks_out_and_back_in_a_turn_even_across_a_draw(followed):
    positions, actions, _ = followed
    assert list(walks_back([*map(state_of, positions)], actions)) == []


def test_a_walk_out_and_back_would_be_seen():
    record = record_of(layout("0o:c2"), ["move oopp", "o c3", "o c2", "end"])
    assert list(walks_back([*map(state_of, record.replay())], record.actions)) == ["o c2"]
