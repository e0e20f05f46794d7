"""Both adapters play by an edition's switches."""

from random import Random

import numpy as np
import pytest

from spacemaze import Position, bots
from spacemaze.adapters import openspiel, pettingzoo_v0
from spacemaze.rules.editions.loading import load_edition

SWITCHES = [
    {"after_delivery": "clear_hub"},
    {"after_delivery": "all_home"},
    {"carrying_team_draws": False},
    {"boarding_steps": 1},
    {"hub_doors": "open"},
    {"rob_on_display": False},
]
SHORT = {"move_die": ["gggooopp"], "tokens": {"win": 1}}
EDITIONS = [{"extends": "raid", **SHORT}, *({"extends": "standard", "rules": rules, **SHORT} for rules in SWITCHES)]

each_edition = pytest.mark.parametrize("edition", EDITIONS, ids=lambda edition: str(edition.get("rules", "raid")))


def by_the_engine(view, edition):
    """The legal actions of a position that the engine has laid out by itself."""
    data = view.sample(Random(1)).to_dict()
    assert data["edition"] == load_edition(edition).to_dict()
    return sorted(map(str, Position.from_dict(data).legal_actions()))


def choice(view):
    """Seat 1 stays at home, so that seat 0 soon delivers."""
    return view.legal_actions()[0] if view.seat else bots.create("easy", seed=1).choose(view)


def advance_chance(state, rng):
    while state.is_chance_node():
        outcomes, odds = zip(*state.chance_outcomes(), strict=True)
        state.apply_action(rng.choices(outcomes, odds)[0])


@each_edition
def test_pettingzoo_offers_the_engines_actions_until_a_delivery_wins(edition):
    env = pettingzoo_v0.raw_env(2, edition)
    env.reset(seed=1)
    while not any([*env.terminations.values(), *env.truncations.values()]):
        view, seen = env.view(env.agent_selection), env.observe(env.agent_selection)
        assert env.observation_space(env.agent_selection).contains(seen)
        assert sorted(map(env.action_name, np.flatnonzero(seen["action_mask"]))) == by_the_engine(view, edition)
        env.step(env.action_number(choice(view)))
    assert sorted(env.rewards.values()) == [-1, 1]


@each_edition
def test_openspiel_offers_the_engines_actions_until_a_delivery_wins(edition):
    game, rng = openspiel.load_game(2, edition), Random(1)
    state = game.new_initial_state()
    advance_chance(state, rng)
    while not state.is_terminal():
        view = state.view(state.current_player())
        assert sorted(map(state.action_to_string, state.legal_actions())) == by_the_engine(view, edition)
        state.apply_action(game.action_number(choice(view)))
        advance_chance(state, rng)
    assert sorted(state.returns()) == [-1, 1]


def test_an_open_hub_shows_in_both_observations():
    edition = {"extends": "standard", "rules": {"hub_doors": "open"}}
    env, state = pettingzoo_v0.raw_env(2, edition), openspiel.load_game(2, edition).new_initial_state()
    env.reset(seed=1)
    advance_chance(state, Random(1))
    for tensor in (env.observe("player_0")["observation"], np.array(state.observation_tensor(0))):
        assert env.observation_parts(tensor)["passages"][12].all()


def test_the_longest_rounds_are_within_openspiels_bound():
    """Every die gives eight steps, and no turn ends while a step is left."""
    sprint = {"title": "Sprint", "cost": 1, "count": 400, "effect": "dash", "steps": 8}
    cards = {card: {"count": 0} for card in load_edition("raid").card_by_id} | {"sprint": sprint}
    edition = {"extends": "raid", "cards": cards, "move_die": ["gggooopp"], "hand": {"start": 50, "limit": 50}}
    game, rng = openspiel.load_game(4, edition, max_rounds=3), Random(1)
    state = game.new_initial_state()
    advance_chance(state, rng)
    set_up = state.move_number()
    while not state.is_terminal():
        names = {state.action_to_string(action): action for action in state.legal_actions()}
        state.apply_action(names[min(names, key=lambda name: (name == "end", "skip" in name, rng.random()))])
        advance_chance(state, rng)
    a_round = game.max_game_length() - openspiel.load_game(4, edition, max_rounds=2).max_game_length()
    assert set_up <= game.max_game_length() - 3 * a_round
    assert 4 * 3 * 4 < (state.move_number() - set_up) / 3 <= a_round
