"""`master`: searches as `hard` does, and then tests the best few turns against several replies each.

A play-out misses whatever `medium` would miss, for either side. So on each deal of the unseen cards the rest of the
round is searched as a tree, and the turns that fare worst are dropped in stages. That takes two players.
"""

import time

from spacemaze.bots.deadline import until_the_deadline
from spacemaze.bots.evaluation.network import CERTAIN, WIN
from spacemaze.bots.evaluation.round_features import Evaluator
from spacemaze.bots.hard import Trial, run_trials
from spacemaze.bots.search.candidates import candidates
from spacemaze.bots.search.lookahead import Lookahead
from spacemaze.bots.search.plans import Plan, next_code
from spacemaze.bots.search.turn_search import EVERY_TURN, TurnSearch
from spacemaze.rules.dice import feet_of
from spacemaze.rules.state import PICK, State

_BOARDS = 1_200_000  # the work of one pick by every seat, at an effort of 1
_FEWEST_FOR_TREES = 50_000  # less work does more as play-outs
_FOR_PLAYOUTS = 0.25  # of the work, where trees follow
_STAGES = (10, 6, 3, 2)  # the turns still in the running
_MOST_DEALS = 10  # in a stage
_TRUST = 5  # the play-outs' verdict counts for so many deals


def master_plan(evaluator: Evaluator, known: State, seed: int, effort: float, seconds: float) -> Plan:
    of_work, of_time = _shares(known)
    lookahead = Lookahead(evaluator, known, seed, time.monotonic() + seconds * of_time)
    search = TurnSearch(evaluator, known, EVERY_TURN).run()
    if search.best.value == WIN or effort == 0:
        return search.best
    plans = candidates(evaluator, known, search.plans)
    boards = _BOARDS / int(known.players) * effort * of_work
    if not lookahead.branches or boards < _FEWEST_FOR_TREES:
        return run_trials(plans, lookahead, boards)[0].plan
    return _best_against_replies(run_trials(plans, lookahead, boards * _FOR_PLAYOUTS), lookahead, boards)


def _best_against_replies(trials: list[Trial], lookahead: Lookahead, boards: float) -> Plan:
    totals = {trial.plan: _TRUST * trial.lead * CERTAIN for trial in trials}
    deal = 0
    with until_the_deadline():
        for stage, count in enumerate(_STAGES):
            totals = {plan: totals[plan] for plan in sorted(totals, key=lambda plan: -totals[plan])[:count]}
            if len({next_code(plan) for plan in totals}) == 1:
                break
            last_deal = deal + _MOST_DEALS
            enough = lookahead.boards + (boards - lookahead.boards) / (len(_STAGES) - stage)
            while deal < last_deal and lookahead.boards < enough:
                totals = {plan: total + lookahead.best_chance_after(plan, deal) for plan, total in totals.items()}
                deal += 1
    return max(totals, key=totals.__getitem__)


def _shares(known: State) -> tuple[float, float]:
    """Of a pick's work, and of the deadline."""
    if known.phase == PICK:
        return 1.0, 0.65
    feet = sum(int(feet_of(known.feet, colour)) for colour in range(3))
    return (0.35, 0.25) if feet > 3 else (0.15, 0.2)
