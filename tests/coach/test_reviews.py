import json
import pickle
from dataclasses import replace
from random import Random

import pytest

from spacemaze import Position, coach
from spacemaze.coach import reviews
from spacemaze.coach.summary import NOTABLE
from spacemaze.coach.verdicts import judge_next
from spacemaze.records.record import Record
from spacemaze.rules.editions.loading import load_edition
from tests.coach.layouts import layout
from training.bot_games import play

STANDARD = load_edition("standard").to_dict()


@pytest.fixture(autouse=True, scope="module")
def short_search():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reviews, "_FIRST_EFFORT", 0.0)
        patch.setattr(reviews, "_SECOND_EFFORT", 0.0)
        yield


@pytest.fixture(scope="module")
def game():
    return play(["medium", "random"], Random(1))


@pytest.fixture(scope="module")
def review(game):
    return coach.review(game)


def record_of(position, actions):
    return Record([{"name": "Ada"}, {"bot": "easy"}], {"winner": None, "reason": "stopped"}, position, actions)


def check_shape(record, review):
    """What the page relies on."""
    assert json.loads(json.dumps(review, allow_nan=False)) == review
    moments = [point["at"] for point in review["chances"]]
    assert moments == sorted(set(moments))
    assert (moments[0], moments[-1]) == (0, len(record.actions))
    assert all(sum(point["chances"]) == pytest.approx(1, abs=0.001) for point in review["chances"])
    assert len(review["seats"]) == len(record.opening.to_dict()["players"])
    assert sum(seat["luck"] for seat in review["seats"]) == pytest.approx(0, abs=0.001)
    assert [turn["at"] for turn in review["turns"]] == sorted({turn["at"] for turn in review["turns"]})
    graph = {point["at"]: point["chances"] for point in review["chances"]}
    for turn in review["turns"]:
        seat = turn["gainer"]
        assert turn["swing"] == pytest.approx(graph[turn["end"]][seat] - graph[turn["at"]][seat], abs=0.001)
        assert (turn["seat"] is None) == record.actions[turn["at"]].startswith("roll")
        assert turn["loss"] >= (NOTABLE if turn["better"] else 0)
        if turn["better"]:
            check_is_a_whole_turn(record.position_at(turn["at"]), turn["better"]["actions"])


def check_is_a_whole_turn(position, actions):
    for action in actions:
        position.apply(action)
        if position.phase == "draw":
            position.apply(position.chance(Random(1)))
    assert position.phase != "steps"


def test_the_graph_has_a_point_after_each_roll_and_turn_and_ends_with_the_winner(game, review):
    check_shape(game, review)
    between_turns = [at for at, position in enumerate(game.replay()) if position.phase not in ("steps", "draw")]
    assert [point["at"] for point in review["chances"]] == between_turns
    assert review["chances"][-1]["chances"] == [1, 0]
    assert 1 <= len(review["turns"]) <= 8


def test_a_player_who_acts_at_random_is_found_to_have_lost_more_by_choice(review):
    assert review["seats"][1]["loss"] > review["seats"][0]["loss"] + 0.1
    assert any(turn["better"] and turn["seat"] == 1 for turn in review["turns"])


def test_the_pieces_pickle_can_be_done_again_and_count_up_to_the_total(game):
    record = replace(game, actions=game.actions[:30])
    job = coach.ReviewJob(record)
    total, progress = job.total, [job.done]
    while job.review is None:
        piece = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(job.next_piece()))()))
        assert job.next_piece()() == piece
        job.add(piece)
        progress.append(job.done)
    assert progress == sorted(set(progress))
    assert (progress[0], progress[-1], job.total) == (0, total, total)
    assert job.review == coach.review(record)


def test_a_missed_win_is_a_loss_by_choice_and_the_win_is_shown():
    position = layout("0g:c3 1o:c3 1p:c3", carrier="0g", tokens=2)
    (turn,) = coach.review(record_of(position, ["move oopp", "end"]))["turns"]
    assert turn["better"]["actions"] == ["move ggop", "g c2", "g c1", "g board"]
    assert turn["loss"] > NOTABLE
    assert turn["luck"] == 0


def test_a_turn_that_the_record_cuts_short_is_not_blamed_for_what_was_left_to_do():
    position = layout("0g:c3 1o:c3", carrier="0g", tokens=2)
    assert coach.review(record_of(position, ["move ggop", "g c2"]))["seats"][0]["loss"] == 0
    assert coach.review(record_of(position, ["move ggop", "g c2", "end"]))["seats"][0]["loss"] > 0


def test_what_a_choice_lost_does_not_depend_on_the_rivals_cards():
    position = layout("0o:c2 1g:c4", hand="beam dash")
    verdicts = [judge_next(position.view(0).sample(Random(seed)), ["skip g1"], 0, effort=0.005) for seed in range(4)]
    assert len({tuple(verdict.before) for verdict in verdicts}) > 1
    assert len({(verdict.loss, tuple(verdict.better)) for verdict in verdicts}) == 1
    assert verdicts[0].loss > 0


def test_the_card_that_comes_is_luck_which_evens_out_and_never_a_loss():
    position = layout("0o:c2")
    deck = position.to_dict()["deck"]
    verdicts = {
        card: judge_next(position.copy(), ["move ggop", "o display", f"draw {card}"], 0, effort=0) for card in set(deck)
    }
    assert len({verdict.loss for verdict in verdicts.values()}) == 1
    assert len({verdict.luck[0] for verdict in verdicts.values()}) > 1
    assert sum(verdicts[card].luck[0] for card in deck) == pytest.approx(0, abs=1e-9)


def test_a_roll_that_lets_the_carrier_get_home_is_its_team_s_luck():
    position = layout("0g:c3 1o:c3 1p:c3", carrier="0g", pool="", phase="roll")
    good, bad = (
        judge_next(position.copy(), [roll], 0, effort=0)
        for roll in ("roll g1 g1 ggoo ggoo o1 o1 p1 p1", "roll g1 g1 o1 o1 oopp oopp p1 p1")
    )
    assert good.luck[0] > 0 > bad.luck[0]
    assert (good.seat, good.loss) == (None, 0)


@pytest.mark.parametrize("phase", ["pick", "steps", "draw", "over"])
@pytest.mark.parametrize("length", [0, 1, 7])
def test_a_record_may_open_and_stop_at_any_moment(phase, length):
    whole = record_of(
        layout("0g:c3 0o:a1", carrier="0g", tokens=2),
        ["move ggop", "o display", "draw spin", "g c2", "g c1", "g board"],
    )
    at, opening = next((at, one) for at, one in enumerate(whole.replay()) if one.phase == phase)
    record = record_of(opening, whole.actions[at : at + length])
    check_shape(record, coach.review(record))


def test_a_discard_is_a_turn_of_its_own():
    position = layout(hand="beam beam dash half left slide spin swap warp", pool="", phase="discard")
    record = record_of(position, ["discard dash", "discard beam"])
    review = coach.review(record)
    check_shape(record, review)
    assert [point["at"] for point in review["chances"]] == [0, 1, 2]


@pytest.mark.parametrize(
    ("players", "edition"),
    [
        (3, "heist"),
        (4, STANDARD | {"cards": {}, "aliens_per_tile": 1}),
        (2, STANDARD | {"tokens": {"grab": 1, "delivery": 0, "win": 99}, "move_die": ["g", "op"]}),
    ],
    ids=["heist", "no cards, and no room", "a far goal"],
)
def test_any_edition_can_be_reviewed(players, edition):
    record = play(["easy"] * players, Random(1), edition, rounds=1)
    check_shape(record, coach.review(record))


def test_a_long_game_in_which_nobody_moves_is_reviewed_in_many_pieces():
    rng = Random(1)
    opening = Position.new(2, STANDARD | {"cards": {}, "move_die": ["g"]}, rng)
    position, actions = opening.copy(), []
    while position.round <= 30:
        actions.append(str(position.chance(rng) if position.phase == "roll" else position.legal_actions()[0]))
        position.apply(actions[-1])
    record = record_of(opening, actions)
    assert coach.ReviewJob(record).total > len(actions) / 30
    check_shape(record, coach.review(record))
