"""OpenSpiel's own ISMCTS bot plays a short race against a random player. If nobody wins in ten rounds, both get 0.

Usage: python examples/openspiel_ismcts.py [SIMULATIONS]
"""

import sys

from spacemaze.adapters import openspiel  # first, because it names the extra to install if OpenSpiel is missing

# isort: split
import numpy as np
from open_spiel.python.algorithms import ismcts, mcts

RACE = {"extends": "standard", "hand": {"start": 1}, "tokens": {"grab": 1, "win": 1}}  # the first grab wins

game = openspiel.load_game(players=2, edition=RACE, max_rounds=10)
rng = np.random.RandomState(1)
simulations = int(sys.argv[1]) if len(sys.argv) > 1 else 100
searcher = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 0.7, simulations, random_state=rng)

state = game.new_initial_state()
while not state.is_terminal():
    if state.is_chance_node():
        outcomes, odds = zip(*state.chance_outcomes(), strict=True)
        state.apply_action(rng.choice(outcomes, p=odds))
        continue
    player = state.current_player()
    action = searcher.step(state) if player == 0 else rng.choice(state.legal_actions())
    print(f"{('ISMCTS', 'random')[player]}: {state.action_to_string(player, action)}")
    state.apply_action(action)
print("returns:", state.returns())
