"""The search's short cuts, each against the long way round."""

import random

import pytest

from spacemaze import Position
from spacemaze.bots.evaluation.board import BoardEvaluator, ended, value_of
from spacemaze.bots.evaluation.distance_estimates import FAR, estimate_distances, open_distance
from spacemaze.bots.evaluation.features import FEATURES_A_TEAM, GROUPS
from spacemaze.bots.evaluation.network import CERTAIN, LARGEST_WEIGHT, ONE, UNITS, WIN, chance
from spacemaze.bots.evaluation.round_features import trained_evaluator
from spacemaze.bots.evaluation.weight_files import WEIGHTS
from spacemaze.bots.search.plans import next_code, no_plan, walks_from
from spacemaze.bots.search.turn_search import EVERY_TURN, TurnSearch
from spacemaze.rules.actions.legal_actions import every_code
from spacemaze.rules.cells import UFO
from spacemaze.rules.codes import END
from spacemaze.rules.formats.notation import read
from spacemaze.rules.position import state_of
from spacemaze.rules.state import OVER, PICK, STEPS
from tests.bots.games import SWITCHED, choices, edition
from tests.support.positions import drawn
from training.weight_files import read_weights

DELIVERIES = {
    "from the gate": {"aliens": "0g:c2 0o:b2 0p:c3 1o:c3 1p:c4:display", "carrier": "0g"},
    "after a robbery": {"aliens": "0g:c1 0o:c2 0p:b2 1g:c3 1o:c1", "carrier": "1o", "hands": (["beam", "spin"], [])},
    "off a display": {"aliens": "0g:c1 0o:c2 1o:c1:display", "carrier": "1o", "hands": (["dash"], [])},
}


def states(players, phase, every=1, **changes):
    position = Position.new(players, edition(**changes), random.Random(players))
    found = [state_of(position).copy() for _ in choices(position, ["easy"] * players, 1, last_round=6)]
    return [state for state in found if state.phase == phase][::every]


def outcome(state):
    return state.places, state.on_displays, state.carrier, state.tokens, state.hand_size(state.turn)


def every_outcome(plan):
    longer = [plan.then(code) for code in every_code(plan.state) if code != END]
    return {outcome(plan.state)}.union(*map(every_outcome, longer))


def assert_fresh_values(state):
    evaluator = trained_evaluator(state)
    search = TurnSearch(evaluator, state, EVERY_TURN).run()
    assert [plan.value for plan in search.plans] == [
        value_of(evaluator, plan.state if plan.state.phase == OVER else ended(plan.state), state.turn)
        for plan in search.plans
    ]
    assert TurnSearch(evaluator, state, 0).run().best.codes() == search.best.codes()


def outcomes_agree(state):
    return {outcome(plan.state) for plan in walks_from(no_plan(state))} == every_outcome(no_plan(state))


@pytest.mark.parametrize("limit", [1, 2, 4])
def test_walks_reach_all_that_any_order_of_steps_can(limit):
    for state in states(3, STEPS, aliens_per_tile=limit):
        assert outcomes_agree(state)


@pytest.mark.parametrize("rules", SWITCHED.values(), ids=SWITCHED)
@pytest.mark.parametrize("layout", DELIVERIES.values(), ids=DELIVERIES)
def test_the_short_cuts_hold_under_each_switch(rules, layout):
    state = state_of(drawn(edition=edition(rules=rules), pool="g1 g1 o1 o1 p1 p1 ggoo goop", **layout))
    for die in ("move ggoo", "move goop"):
        assert outcomes_agree(no_plan(state).then(read(state.edition, die)).state)
    assert_fresh_values(state)


def test_the_next_step_of_a_plan_keeps_its_end_in_reach():
    state = state_of(drawn("0g:c2 0o:c2 0p:c3 1g:c2", carrier="0g", then=["move ggop"]))
    for plan in walks_from(no_plan(state))[1::7]:
        rest = walks_from(no_plan(no_plan(state).then(next_code(plan)).state))
        assert outcome(plan.state) in {outcome(later.state) for later in rest}


def test_ways_count_the_steps_through_open_passages_and_tiles_with_room():
    for state in states(4, PICK, every=3, aliens_per_tile=2):
        distances = estimate_distances(state, state.artifact())
        for alien in range(12):
            on_ufo = state.place(alien) == UFO
            cells, steps = 1 << (state.dock(alien // 3) if on_ufo else state.place(alien)), int(on_ufo)
            while steps < FAR and not cells >> state.artifact() & 1:
                cells |= state.maze.beyond(cells, alien % 3) & ~state.full
                steps += 1
            assert open_distance(distances, alien) == steps


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_packed_network_gives_what_plain_sums_give(players):
    rows = read_weights((WEIGHTS / f"standard-{players}.gz").read_bytes()).tolist()
    assert len(rows) == players * FEATURES_A_TEAM
    assert max(max(map(abs, row)) for row in rows) <= LARGEST_WEIGHT
    for state in states(players, PICK):
        noted = []
        value = BoardEvaluator(trained_evaluator(state), state, 1, noted).value(state)
        units = [max(0, sum(unit)) for unit in zip(*(rows[feature] for feature in noted), strict=True)]
        assert value == sum(units[: UNITS // 2]) - sum(units[UNITS // 2 :])


def test_tables_give_each_feature_a_row_of_its_own():
    firsts_and_lasts = [(table.at(0, 0, 0, 0), table.at(*(size - 1 for size in table.shape))) for table in GROUPS]
    assert [first for first, _ in firsts_and_lasts] == [0] + [last + 1 for _, last in firsts_and_lasts[:-1]]


@pytest.mark.parametrize("players", [2, 4])
def test_a_search_values_each_turn_as_a_fresh_look_would(players):
    for state in states(players, PICK, every=2 * players + 1):
        assert_fresh_values(state)


def test_a_token_is_worth_having_however_far_the_goal():
    far = edition(tokens={"grab": 0, "delivery": 1, "win": 50})
    before, after = (state_of(drawn(edition=far, tokens=(tokens, 10))) for tokens in (10, 11))
    evaluator = trained_evaluator(before)
    assert value_of(evaluator, after, 0) > value_of(evaluator, before, 0) + ONE // 4


def test_a_chance_runs_from_next_to_nothing_to_certain():
    assert [chance(0), chance(WIN)] == [CERTAIN // 2, CERTAIN]
    assert 0 < chance(-WIN) < chance(-ONE) < chance(ONE) < chance(WIN - 1) < CERTAIN
