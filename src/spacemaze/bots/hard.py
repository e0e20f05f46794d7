"""`hard`: plays out its most promising turns, and spends its work where the choice is still in doubt.

One candidate leads. The challenger with the best hope of beating it gets the next play-out, and takes the lead if it is
still ahead once it has had as many. So there is an answer at any moment: at first, the network's own.

This module is never compiled: a C compiler may fuse floating-point operations, and so change a choice.
"""

import math
import time
from dataclasses import dataclass

from spacemaze.bots.deadline import until_the_deadline
from spacemaze.bots.evaluation.network import CERTAIN, WIN, chance
from spacemaze.bots.evaluation.round_features import Evaluator
from spacemaze.bots.search.candidates import candidates
from spacemaze.bots.search.plans import Plan
from spacemaze.bots.search.playouts import Playouts
from spacemaze.bots.search.turn_search import EVERY_TURN, TurnSearch
from spacemaze.rules.dice import feet_of
from spacemaze.rules.state import PICK, State

_BOARDS = 600_000  # the work of one pick by every seat, at an effort of 1: a round takes as long at any table
_MOST_PLAYOUTS = 100  # of one candidate
_HOPE = 2.0  # standard deviations
_CAUTION = 0.5


@dataclass(frozen=True)
class _Errors:
    """In the difference between two turns' chances, as standard deviations."""

    network: float
    playout: float
    negligible: float


class Trial:
    """A candidate turn, its play-outs so far, and how it compares with the leader."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.guess = int(chance(plan.value)) / CERTAIN
        self.results: list[float] = []
        self.lead = 0.0
        self.doubt = 0.0

    def play_out(self, playouts: Playouts) -> None:
        self.results.append(playouts.chance_after(self.plan, len(self.results)) / CERTAIN)

    def compare(self, leader: "Trial", errors: _Errors) -> None:
        """Weighs the network's guess and the play-outs that the two share, each by its precision."""
        leads = [own - other for own, other in zip(self.results, leader.results, strict=False)]
        mean = math.fsum(leads) / max(len(leads), 1)
        scatter = 2 * errors.playout * errors.playout + math.fsum([(lead - mean) * (lead - mean) for lead in leads])
        of_guess = 1 / (errors.network * errors.network)
        of_playouts = len(leads) * (len(leads) + 1) / scatter
        self.lead = (of_guess * (self.guess - leader.guess) + of_playouts * mean) / (of_guess + of_playouts)
        self.doubt = 1 / math.sqrt(of_guess + of_playouts)

    def hope(self) -> float:
        return self.lead + _HOPE * self.doubt if len(self.results) < _MOST_PLAYOUTS else 0.0

    def assured(self) -> float:
        return self.lead - _CAUTION * self.doubt


def hard_plan(evaluator: Evaluator, known: State, seed: int, effort: float, seconds: float) -> Plan:
    of_work, of_time = _shares(known)
    deadline = time.monotonic() + seconds * of_time
    search = TurnSearch(evaluator, known, EVERY_TURN).run()
    if search.best.value == WIN or effort == 0:
        return search.best
    plans = candidates(evaluator, known, search.plans)
    boards = _BOARDS / int(known.players) * effort * of_work
    return run_trials(plans, Playouts(evaluator, known, seed, deadline), boards)[0].plan


def run_trials(plans: list[Plan], playouts: Playouts, boards: float) -> list[Trial]:
    """Plays them out until the work is done. The one to play comes first."""
    leader, *challengers = [Trial(plan) for plan in plans]
    errors = _errors(leader.guess, playouts.meet_a_roll)
    for challenger in challengers:
        challenger.compare(leader, errors)
    with until_the_deadline():
        while challengers and playouts.boards < boards:
            challenger = max(challengers, key=Trial.hope)
            if challenger.hope() < errors.negligible:
                break
            if len(leader.results) == len(challenger.results):
                leader.play_out(playouts)
            challenger.play_out(playouts)
            challenger.compare(leader, errors)
            if challenger.lead > 0 and len(challenger.results) == len(leader.results):
                challengers[challengers.index(challenger)], leader = leader, challenger
                for other in challengers:
                    other.compare(leader, errors)
    leader.lead = leader.doubt = 0.0
    return sorted([leader, *challengers], key=lambda trial: -trial.assured())


def _shares(known: State) -> tuple[float, float]:
    """Of a pick's work, and of the deadline. The steps' choices are narrower, and a whole turn should fit in it."""
    if known.phase == PICK:
        return 1.0, 0.5
    feet = sum(int(feet_of(known.feet, colour)) for colour in range(3))
    return (0.25, 0.12) if feet > 3 else (0.1, 0.05)


def _errors(guess: float, over_a_roll: bool) -> _Errors:
    """As measured in self-play. The network errs most within a round, and least when the game is nearly decided."""
    at_stake = max(guess * (1 - guess), 0.02)
    network, playout = (0.08, 0.6) if over_a_roll else (0.28, 0.3)
    return _Errors(network * at_stake, playout * at_stake, 0.02 * at_stake)
