from random import Random

import numpy as np
import pytest

from spacemaze import Position
from spacemaze.bots.evaluation.weight_files import trained_on
from spacemaze.coach import chances as module
from spacemaze.coach.chances import chances
from spacemaze.rules.editions.loading import load_edition
from spacemaze.rules.position import state_of
from training import fit_chance


def chances_with(tokens, goal=3, name="standard"):
    edition = load_edition(name).to_dict() | {"tokens": {"grab": 0, "delivery": 1, "win": goal}}
    data = Position.new(len(tokens), edition, Random(1)).to_dict()
    for player, count in zip(data["players"], tokens, strict=True):
        player["tokens"] = count
    return chances(state_of(Position.from_dict(data)))


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("goal", [3, 10])
@pytest.mark.parametrize("name", ["standard", "raid"])
def test_each_token_raises_a_seat_s_chance_however_far_the_goal(players, goal, name):
    rising = [chances_with([tokens] + [0] * (players - 1), goal, name)[0] for tokens in range(goal)]
    assert rising == sorted(set(rising))
    assert rising[0] == pytest.approx(1 / players, abs=0.2)


def test_raid_has_weights_of_its_own_which_an_edition_like_it_shares(monkeypatch):
    even = {"2": dict.fromkeys(module.FEATURES, 0.0)}
    weights = module._weights() | {"raid": even}
    monkeypatch.setattr(module, "_weights", lambda: weights)
    assert chances_with([2, 0], name="raid") == [0.5, 0.5] != chances_with([2, 0])
    rules = [{"after_delivery": "all_home"}, {"carrying_team_draws": False}]
    rules += [{"after_delivery": "clear_hub"}, {"boarding_steps": 1}, {"hub_doors": "open"}, {"rob_on_display": False}]
    editions = [load_edition({"extends": "standard", "rules": each}) for each in rules]
    assert [trained_on(edition) for edition in editions] == ["raid"] * 2 + ["standard"] * 4


def test_each_stored_set_of_weights_is_fitted_on_the_editions_that_use_it():
    assert set(module._weights()) == set(fit_chance.FITTED_ON)
    for name, shares in fit_chance.FITTED_ON.items():
        assert {trained_on(load_edition(fit_chance.EDITIONS[edition])) for edition in shares} == {name}


def made_up_games(weights, count):
    """Games of one moment, whose winners are drawn with the chances that these weights give."""
    rng = np.random.default_rng(1)
    moments = rng.normal(size=(count, 1, 3, len(weights)))
    return [(one, rng.choice(3, p=fit_chance.forecast((one, 0), weights)[0][0])) for one in moments]


def test_the_fit_finds_the_weights_that_made_the_games():
    weights = np.array([1.0, 0.5, -2.0])
    assert fit_chance.fit(made_up_games(weights, 4000)) == pytest.approx(weights, abs=0.15)


def test_the_check_tells_true_chances_from_overconfident_ones():
    weights = np.array([0.5, 0.5, -1.0])
    games = made_up_games(weights, 4000)
    true, bold = (
        float(fit_chance.scores([fit_chance.forecast(game, factor * weights) for game in games]).split(" | ")[1])
        for factor in (1, 3)
    )
    assert true < 2 < 8 < bold
