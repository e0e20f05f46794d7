import pickle
from collections import Counter
from random import Random

import numpy as np
import pyspiel
import pytest
from open_spiel.python import observation
from open_spiel.python.algorithms import generate_playthrough, ismcts, mcts

from spacemaze import IllegalAction, Position, bots
from spacemaze.adapters import openspiel

NO_CARDS = {"extends": "heist", "name": "Без карт (a=b, c)", "cards": {}}
ABSENT = {card: {"count": 0} for card in ("left", "right", "half", "warp", "spin", "swap")}
FEW_CARDS = {"extends": "standard", "cards": ABSENT, "hand": {"start": 3, "limit": 3}, "move_die": ["gop", "gop", "gg"]}


def advance(state, rng):
    if state.is_chance_node():
        outcomes, odds = zip(*state.chance_outcomes(), strict=True)
        state.apply_action(rng.choices(outcomes, odds)[0])
    else:
        state.apply_action(rng.choice(state.legal_actions()))


def first_choice(game, seed=1):
    state, rng = game.new_initial_state(), Random(seed)
    while state.is_chance_node():
        advance(state, rng)
    return state


def odds_by_name(state):
    return {state.action_to_string(outcome): odds for outcome, odds in state.chance_outcomes()}


@pytest.mark.parametrize(("players", "edition"), [(2, "standard"), (3, NO_CARDS), (4, FEW_CARDS), (2, "raid")])
def test_openspiels_own_test_passes(players, edition):
    pyspiel.random_sim_test(openspiel.load_game(players, edition, 3), num_sims=2, serialize=True, verbose=False)


def test_openspiels_own_playthrough_is_written_and_replays():
    name = "python_spacemaze_v0(edition=raid,max_rounds=1)"
    text = generate_playthrough.playthrough(name, None, seed=1)
    assert "IsTerminal() = True" in text
    assert 'PrivateObservationString(1) = "player 1\\nhand ' in text
    actions = [int(line.split()[1]) for line in text.splitlines() if line.startswith("action: ")]
    assert generate_playthrough.playthrough(name, actions) == text


def test_a_private_observation_is_the_hand_and_nothing_that_is_public():
    game = openspiel.load_game()
    state, own = first_choice(game), pyspiel.PrivateInfoType.SINGLE_PLAYER
    whole = observation.make_observation(game)
    private, recalled = (
        observation.make_observation(
            game, pyspiel.IIGObservationType(public_info=False, perfect_recall=recall, private_info=own)
        )
        for recall in (False, True)
    )
    hand = state.view(1).to_dict()["players"][1]["hand"]
    assert private.string_from(state, 1) == f"player 1\nhand {' '.join(hand)}"
    assert sorted(recalled.string_from(state, 1).partition("\nreceived ")[2].split()) == hand
    for observer in (whole, private):
        observer.set_from(state, 1)
    assert [name for name, part in private.dict.items() if part.any()] == ["seat", "hand"]
    assert private.dict["hand"].tolist() == whole.dict["hand"].tolist()


def test_the_game_is_loaded_by_its_name_and_survives_pickling():
    game = pickle.loads(pickle.dumps(pyspiel.load_game("python_spacemaze_v0(players=3,edition=heist)")))
    state = first_choice(game)
    assert [player["dock"] for player in state.view(None).to_dict()["players"]] == ["a1", "a5", "e5"]
    assert pickle.loads(pickle.dumps(state)).legal_actions() == state.legal_actions()


def test_each_tile_card_and_die_is_a_chance_node_of_its_own_with_its_true_odds():
    state, rng, nodes = openspiel.load_game(2, FEW_CARDS).new_initial_state(), Random(1), []
    while state.is_chance_node():
        nodes.append(odds_by_name(state))
        advance(state, rng)
    assert [next(iter(node)).split()[0] for node in nodes] == ["tile"] * 24 + ["card"] * 6 + ["die"] * 8
    assert [nodes[0][f"tile {lie}"] for lie in ("rrrr", "yryr", "rryr")] == pytest.approx([1 / 24, 1 / 48, 1 / 96])
    assert nodes[24] == pytest.approx({"card beam": 5 / 13, "card dash": 5 / 13, "card slide": 3 / 13})
    assert nodes[31] == pytest.approx({f"die o{value}": 1 / 6 for value in range(1, 7)})
    assert nodes[33] == pytest.approx({"die gg": 1 / 3, "die gop": 2 / 3})

    # The engine accepts the position, and it is the one that chance made.
    game = Position.from_dict(state._play.position.to_dict()).to_dict()
    made = [state.action_to_string(pyspiel.PlayerId.CHANCE, outcome).split()[1] for outcome in state.history()]
    assert game["tiles"][4].split()[0] == made[0]
    assert [player["hand"] for player in game["players"]] == [sorted(made[24:30:2]), sorted(made[25:30:2])]
    assert game["pool"] == sorted(made[30:])


def test_an_outcome_or_an_action_that_cannot_be_is_refused():
    game = openspiel.load_game()
    state = game.new_initial_state()
    state.apply_action(0)
    with pytest.raises(IllegalAction):
        state.apply_action(0)
    with pytest.raises(IllegalAction):
        first_choice(game).apply_action(game.action_number("end"))


def test_a_rivals_card_changes_nothing_that_a_player_or_the_public_observes():
    game = openspiel.load_game()
    state, twin = first_choice(game), game.new_initial_state()
    for number, outcome in enumerate(state.history()):
        is_to_seat_1 = number == 31
        twin.apply_action(
            next(other for other in twin.legal_actions() if other != outcome) if is_to_seat_1 else outcome
        )
    for look in ("information_state_string", "observation_string", "observation_tensor"):
        assert getattr(state, look)(0) == getattr(twin, look)(0)
        assert getattr(state, look)(1) != getattr(twin, look)(1)
    public = observation.make_observation(game, pyspiel.IIGObservationType(True, True, pyspiel.PrivateInfoType.NONE))
    assert public.string_from(state, 1) == public.string_from(twin, 1)
    mine, twins = (one.resample_from_infostate(0, lambda: 0.25) for one in (state, twin))
    assert mine.information_state_string(1) == twins.information_state_string(1)
    assert mine.history() == []


def test_a_resampled_game_agrees_with_all_that_the_player_has_seen_a_reshuffle_included():
    state, rng = first_choice(openspiel.load_game(2, FEW_CARDS, 60)), Random(1)
    hands, reshuffles = set(), 0
    while not state.is_terminal():
        before = state.view(0).to_dict()
        advance(state, rng)
        reshuffled = before["deck"] < state.view(0).to_dict()["deck"]
        if reshuffled or rng.random() < 0.05:
            other = state.resample_from_infostate(0, rng.random)
            game = Position.from_dict(other._play.position.to_dict()).to_dict()
            assert other.information_state_string(0) == state.information_state_string(0)
            assert not reshuffled or game["deck"] == before["discard"]
            hands.add(other.view(1) == state.view(1))
        reshuffles += reshuffled
    assert reshuffles > 1
    assert hands == {True, False}


def test_the_round_limit_is_an_end_with_zero_returns():
    state = openspiel.load_game(3, max_rounds=1).new_initial_state()
    while not state.is_terminal():
        state.apply_action(state.legal_actions()[0])
    assert (state.returns(), state.view(None).round, state.legal_actions()) == ([0, 0, 0], 2, [])


def test_a_built_in_bot_can_play_and_the_winner_takes_from_the_rest():
    game, bot = openspiel.load_game(3, {"extends": "standard", "tokens": {"grab": 1, "win": 1}}), bots.create("easy", 1)
    state, rng = first_choice(game), Random(1)
    while not state.is_terminal():
        if state.is_chance_node():
            advance(state, rng)
        else:
            state.apply_action(game.action_number(bot.choose(state.view(state.current_player()))))
    assert Counter(state.returns()) == {1: 1, -0.5: 2}
    assert state.returns()[state.view(None).winner] == 1


def test_openspiels_own_ismcts_bot_plays_a_game():
    game, rng, generator = openspiel.load_game(2, FEW_CARDS, 2), Random(1), np.random.RandomState(1)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, generator), 1.0, 12, random_state=generator)
    state, choices = first_choice(game), 0
    while not state.is_terminal():
        if state.is_chance_node():
            advance(state, rng)
        else:
            action = bot.step(state)
            assert action in state.legal_actions()
            state.apply_action(action)
            choices += 1
    assert choices >= 12
