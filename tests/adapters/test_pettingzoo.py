import pickle
import zlib
from copy import deepcopy
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from spacemaze import IllegalAction, InvalidPosition, Position, bots
from spacemaze.adapters import pettingzoo_v0

RACE = {"extends": "heist", "cards": {}, "tokens": {"win": 1}}
CROWDED = {"extends": "standard", "hand": {"start": 8, "limit": 1}, "aliens_per_tile": 1, "move_die": ["gggoooop"]}


def started(*arguments, seed=1, **options):
    env = pettingzoo_v0.raw_env(*arguments, **options)
    env.reset(seed=seed)
    return env


def legal(env):
    return np.flatnonzero(env.observe(env.agent_selection)["action_mask"])


@pytest.mark.filterwarnings("error", "ignore:Action mask numpy array is all zeros")  # a game's end has no actions
@pytest.mark.parametrize(("players", "edition"), [(2, "standard"), (3, RACE), (4, CROWDED), (2, "raid")])
def test_pettingzoos_own_tests_pass(players, edition):
    api_test(pettingzoo_v0.env(players, edition, max_rounds=3), num_cycles=100)
    seed_test(lambda: pettingzoo_v0.env(players, edition, max_rounds=2), num_cycles=50)


@pytest.mark.parametrize(("players", "edition"), [(2, "heist"), (4, CROWDED)])
def test_the_mask_holds_exactly_the_engines_legal_actions(players, edition):
    env, rng = started(players, edition, max_rounds=2), Random(1)
    while not any(env.truncations.values()):
        names = [str(action) for action in env.view(env.agent_selection).legal_actions()]
        assert sorted(map(env.action_name, legal(env))) == sorted(names)
        env.step(env.action_number(rng.choice(names)))


def test_action_numbers_and_observations_keep_their_meaning_in_version_0():
    env = started(2, "standard")
    names = [env.action_name(number) for number in range(env.action_space("player_0").n)]
    assert len(set(names)) == len(names) == 7342
    assert zlib.crc32("\n".join(names).encode()) == 2184883868
    assert env.observation_space("player_0")["observation"].shape == (947,)


def test_an_observation_says_where_the_pieces_are():
    env = started(2, "standard")
    pool = env.view("player_0").to_dict()["pool"]
    die = next(die for die in pool if len(die) == 4 and "g" in die)
    for action in (f"move {die}", "g enter"):
        env.step(env.action_number(action))
    parts = env.observation_parts(env.observe("player_1")["observation"])
    assert parts["aliens"].argmax(axis=2).tolist() == [[10, 25, 25], [25, 25, 25]]  # c1, and the UFO
    assert (parts["seat"].tolist(), parts["turn"].tolist()) == ([0, 1], [1, 0])
    assert (8 * parts["steps"]).tolist() == [die.count("g") - 1, die.count("o"), die.count("p")]
    assert (2 * parts["pool"].sum(), 40 * parts["deck_size"][0]) == pytest.approx((7, 32))
    a5 = env.view("player_1").to_dict()["tiles"][0][:4]
    assert "".join("ryb"[door] for door in parts["doors"][4].argmax(axis=1)) == a5
    assert parts["passages"][12].sum(axis=1).tolist() == [2, 2, 2, 2]  # each of the hub's is open to two colours


def test_a_rivals_hand_changes_nothing_that_a_seat_observes():
    env = started(3, "standard")
    before = {agent: env.observe(agent) for agent in env.agents}
    game = env._position.to_dict()
    hand = game["players"][0]["hand"]
    other = next(card for card in game["deck"] if card not in hand)
    game["deck"].remove(other)
    game["deck"].append(hand.pop())
    hand.append(other)
    env._position = Position.from_dict(game)
    for agent, seen in before.items():
        same = all(np.array_equal(seen[key], env.observe(agent)[key]) for key in seen)
        assert same == (agent != "player_0")


def play_out(env, choose):
    endings = {}
    for agent in env.agent_iter():
        _, reward, terminated, truncated, _ = env.last(observe=False)
        if terminated or truncated:
            endings[agent] = (reward, terminated, truncated)
        env.step(None if agent in endings else choose(agent))
    return sorted(endings.values())


def test_the_round_limit_is_a_truncation_with_no_reward():
    env = started(2, RACE, max_rounds=1)
    assert play_out(env, lambda agent: legal(env)[0]) == [(0, False, True)] * 2


def test_a_win_is_a_termination_whose_rewards_add_up_to_zero():
    env, bot = started(3, {"extends": "standard", "tokens": {"grab": 1, "win": 1}}), bots.create("easy", seed=1)
    endings = play_out(env, lambda agent: env.action_number(bot.choose(env.view(agent))))
    assert endings == [(-0.5, True, False), (-0.5, True, False), (1, True, False)]


def test_an_illegal_action_is_refused_by_the_raw_game_and_loses_the_wrapped_one():
    raw, wrapped = started(render_mode="ansi"), pettingzoo_v0.env()
    before = raw.render()
    for action in (raw.action_number("end"), -1, 10**6, "end", None):
        with pytest.raises(IllegalAction):
            raw.step(action)
    assert raw.render() == before
    assert "hand [4 cards]" in before
    wrapped.reset(seed=1)
    wrapped.step(raw.action_number("end"))
    assert wrapped.rewards == {"player_0": -1, "player_1": 0}


def next_maze(env):
    env.reset()
    return tuple(env.view("player_0").to_dict()["tiles"])


@pytest.mark.parametrize("was_reset", [False, True])
def test_copies_of_an_environment_with_no_seed_deal_different_games(was_reset):
    env = pettingzoo_v0.env()
    if was_reset:
        env.reset()
    copies = [env, deepcopy(env), deepcopy(env), *(pickle.loads(pickle.dumps(env)) for _ in range(2))]
    assert len(set(map(next_maze, copies))) == len(copies)


def test_a_seed_repeats_its_game_and_those_after_it():
    one, other = started(seed=5), started(seed=5)
    assert one.view("player_0") == other.view("player_0")
    mazes = [next_maze(one), next_maze(one)]
    assert mazes == [next_maze(other), next_maze(other)]
    assert mazes[0] != mazes[1]


@pytest.mark.parametrize("seed", [1, None])
def test_a_copy_goes_on_as_the_original_does(seed):
    env = started(2, CROWDED, seed=seed)
    copies = [env, deepcopy(env), pickle.loads(pickle.dumps(env))]
    for one in copies:
        for _ in range(30):
            one.step(legal(one)[0])
    assert env.view("player_0") == copies[1].view("player_0") == copies[2].view("player_0")


@pytest.mark.parametrize("option", [{"players": 5}, {"edition": "standard.toml"}, {"max_rounds": 0}])
def test_a_game_that_cannot_be_set_up_is_refused_at_once(option):
    with pytest.raises(InvalidPosition, match=next(iter(option))):
        pettingzoo_v0.env(**option)
