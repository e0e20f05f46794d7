"""`hard`: plays out its most promising turns, and spends its work where the choice is still in doubt.

This module is never compiled, so its floating point is Python's own on every machine.
"""

import math
import time
from collections import Counter

from spacemaze.bots.network import CERTAIN, ONE, WIN, chance
from spacemaze.bots.outlook import value_of
from spacemaze.bots.plans import Plan, no_plan
from spacemaze.bots.playouts import Playouts
from spacemaze.bots.prospects import Judge
from spacemaze.bots.survey import Survey
from spacemaze.rules.cells import each
from spacemaze.rules.codes import PLAY, card_of, die_of, kind_of, play_code, where_of, which_of
from spacemaze.rules.effects import effect_of
from spacemaze.rules.play import is_legal
from spacemaze.rules.state import PICK, State


class P:
    CANDIDATES = 40
    SAMENESS = 0.02
    AHEAD = 1
    DOUBT = 0.2
    NOISE = 0.3
    Z = 2.0
    MOST = 200
    EPS = 0.004


class Trial:
    """A candidate turn and its play-outs so far."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.guess = chance(plan.value) / CERTAIN
        self.results: list[float] = []
        self.lead = 0.0
        self.doubt = 0.0

    def play_out(self, playouts: Playouts) -> None:
        self.results.append(playouts.chance_after(self.plan, len(self.results)) / CERTAIN)

    def compare(self, leader: "Trial", scale: float) -> None:
        leads = [own - other for own, other in zip(self.results, leader.results, strict=False)]
        count = len(leads)
        mean = math.fsum(leads) / count if count else 0.0
        noise = (2 * (P.NOISE * scale) ** 2 + math.fsum([(lead - mean) ** 2 for lead in leads])) / (count + 1)
        by_guess, by_playouts = 1 / (P.DOUBT * scale) ** 2, count / noise
        self.lead = (by_guess * (self.guess - leader.guess) + by_playouts * mean) / (by_guess + by_playouts)
        self.doubt = 1 / math.sqrt(by_guess + by_playouts)


def hard_plan(judge: Judge, known: State, luck: int, effort: float, began: float, seconds: float) -> Plan:
    share = 1.0 if known.phase == PICK else 0.25
    boards, deadline = 150_000 * effort * share, began + seconds * share
    survey = Survey(judge, known, True).run()
    if survey.best.value == WIN:
        return survey.best
    leader, *rivals = [Trial(plan) for plan in _candidates(judge, known, survey.plans)]
    playouts = Playouts(judge, known, luck, P.AHEAD)
    scale = max(leader.guess * (1 - leader.guess), 0.02)
    for other in rivals:
        other.compare(leader, scale)
    while playouts.boards < boards and time.monotonic() < deadline:
        open_ = [rival for rival in rivals if len(rival.results) < P.MOST]
        rival = max(open_, key=lambda rival: rival.lead + P.Z * rival.doubt, default=None)
        if rival is None or rival.lead + P.Z * rival.doubt < P.EPS * scale:
            break
        if len(leader.results) <= len(rival.results):
            leader.play_out(playouts)
            continue
        rival.play_out(playouts)
        rival.compare(leader, scale)
        if rival.lead > 0 and len(rival.results) >= len(leader.results):
            rivals[rivals.index(rival)] = leader
            leader = rival
            for other in rivals:
                other.compare(leader, scale)
    leader.compare(leader, scale)
    leader.doubt = 0
    return max([leader, *rivals], key=lambda trial: trial.lead - 0.5 * trial.doubt).plan


def _candidates(judge: Judge, known: State, plans: list[Plan]) -> list[Plan]:
    plans = _varied(plans)
    if known.phase != PICK:
        return plans
    start = no_plan(known)
    more = []
    for plan in plans[:8]:
        code, *steps = plan.codes()
        if kind_of(code) != PLAY:
            continue
        card = known.edition.cards[card_of(code)]
        for die in each(card.dice):
            other = play_code(card.number, die, which_of(code), where_of(code))
            if (
                die != die_of(code)
                and is_legal(known, other)
                and (not effect_of(card).by_colour or die // 6 == die_of(code) // 6)
            ):
                twin = start.then(other)
                for step in steps:
                    twin = twin.then(step)
                twin.value = value_of(judge, twin.state, known.turn)
                more.append(twin)
    return _varied(plans + more)


def _varied(plans: list[Plan]) -> list[Plan]:
    ranked: list[tuple[float, Plan]] = []
    seen = set()
    counts: Counter[int] = Counter()
    for plan in sorted(plans, key=lambda plan: -plan.value):
        codes = plan.codes()
        first = codes[0] if codes else -1
        family = -2 - card_of(first) if codes and kind_of(first) == PLAY else first
        if (family, plan.value) not in seen:
            seen.add((family, plan.value))
            ranked.append((P.SAMENESS * ONE * counts[family] - int(plan.value), plan))
            counts[family] += 1
    return [plan for _, plan in sorted(ranked, key=lambda pair: pair[0])[: P.CANDIDATES]]
