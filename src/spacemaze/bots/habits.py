"""The rivals between `easy` and `medium`: they judge a turn as `medium` does, with the failings that people have."""

from typing import Final

from mypy_extensions import i64

from spacemaze.bots.evaluation.network import ONE, WIN
from spacemaze.bots.evaluation.round_features import trained_evaluator
from spacemaze.bots.search.plans import Plan
from spacemaze.bots.search.turn_search import EVERY_TURN, TurnSearch
from spacemaze.bots.seeds import mix
from spacemaze.rules.codes import PLAY, kind_of
from spacemaze.rules.state import State

AT_ONCE: Final = WIN // 4  # no other turn is that much better


class Habits:
    def __init__(self, sight: i64, eagerness: i64, expects_cards: bool) -> None:
        self.sight = sight  # of a hundred ways to play a card, how many it notices
        self.eagerness = eagerness  # what it adds to the value of a turn for a token
        self.expects_cards = expects_cards  # whether it allows for the cards in its rivals' hands


HABITS: Final = {
    "lepus": Habits(sight=32, eagerness=AT_ONCE, expects_cards=False),
    "pavo": Habits(sight=51, eagerness=AT_ONCE, expects_cards=False),
    "corvus": Habits(sight=66, eagerness=AT_ONCE, expects_cards=True),
    "lynx": Habits(sight=80, eagerness=2 * ONE, expects_cards=True),
    "ursa": Habits(sight=88, eagerness=9 * ONE // 10, expects_cards=True),
}


def habitual_plan(habits: Habits, known: State, seed: i64) -> Plan:
    seat = known.turn
    if not habits.expects_cards:
        known = known.with_cards([hand if other == seat else 0 for other, hand in enumerate(known.hands)], known.deck)
    search = TurnSearch(trained_evaluator(known), known, EVERY_TURN).run()
    best = search.best
    if best.value == WIN:
        return best
    most: i64 = -2 * WIN
    for plan in search.plans:
        tokens = plan.state.tokens_of(seat) - known.tokens_of(seat)
        appeal = plan.value + habits.eagerness * tokens
        if appeal > most and (tokens > 0 or _noticed(habits, plan, seed)):
            best, most = plan, appeal
    return best


def _noticed(habits: Habits, plan: Plan, seed: i64) -> bool:
    codes = plan.codes()
    return not codes or kind_of(codes[0]) != PLAY or mix(seed, codes[0]) % 100 < habits.sight
