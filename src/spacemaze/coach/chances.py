"""Each seat's chance to win from a whole position, and how much of a change in it was luck.

The bots' network values a position for each seat by itself. A multinomial logit, fitted by `training.fit_chance`, turns
those values into chances that add up to 1.
"""

import json
import math
from functools import cache
from importlib import resources
from random import Random

from spacemaze import COMPILED
from spacemaze.bots.evaluation.board import ended, value_of
from spacemaze.bots.evaluation.network import ONE
from spacemaze.bots.evaluation.round_features import trained_evaluator
from spacemaze.bots.search.turn_search import best_plan
from spacemaze.rules import turns
from spacemaze.rules.chance import random_roll
from spacemaze.rules.edition import pile_size
from spacemaze.rules.state import OVER, STEPS, State

FEATURES = ("log chance", "log odds", "far from the goal")

_PRIZES_SEEN = 3  # the network takes a farther goal for this near
_OTHER_ROLLS = 200 if COMPILED else 24


def chances(state: State) -> list[float]:
    """A turn in hand is taken to end as well as it can."""
    if state.phase == STEPS:
        state = best_plan(trained_evaluator(state), state).state
    if state.phase == OVER:
        return [float(seat == state.winner()) for seat in range(state.players)]
    weights = _weights()[str(state.players)]
    scores = [
        math.fsum(weights[name] * feature for name, feature in zip(FEATURES, row, strict=True))
        for row in features(state)
    ]
    odds = [math.exp(score - max(scores)) for score in scores]
    return [part / math.fsum(odds) for part in odds]


def features(state: State) -> list[tuple[float, float, float]]:
    """What the fit weighs, for each seat.

    A goal farther than the network can see makes the game a race, in which a lead counts by the square root of the
    way that is left.
    """
    evaluator, edition = trained_evaluator(state), state.edition
    prize = int(max(edition.delivery_tokens, edition.grab_tokens))
    lacking = [int(edition.winning_tokens - state.tokens_of(seat)) / prize for seat in range(state.players)]
    far = [math.sqrt(max(prizes / _PRIZES_SEEN, 1)) for prizes in lacking]
    log_odds = [int(value_of(evaluator, state, seat)) / ONE for seat in range(state.players)]
    return [
        (-math.log1p(math.exp(-odds)) / min(far), odds / min(far), way) for odds, way in zip(log_odds, far, strict=True)
    ]


def luck_of_roll(before: State, after: State) -> list[float]:
    """Each seat's chance after the real roll, less its mean chance after some others."""
    rng = Random(before.round)
    others = []
    for _ in range(_OTHER_ROLLS):
        other = before.copy()
        turns.roll(other, *random_roll(before, rng))
        others.append((1 / _OTHER_ROLLS, other))
    return _beyond_the_mean(after, others)


def luck_of_draw(before: State, after: State) -> list[float]:
    """Each seat's chance with the card that came, less its mean chance over the whole deck."""
    others = []
    for card in before.edition.cards:
        if card.is_in(before.deck):
            other = before.copy()
            turns.draw(other, card)
            others.append((int(card.copies_in(before.deck)) / int(pile_size(before.deck)), ended(other)))
    return _beyond_the_mean(ended(after), others)


def _beyond_the_mean(real: State, others: list[tuple[float, State]]) -> list[float]:
    luck = chances(real)
    for share, other in others:
        luck = [left - share * chance for left, chance in zip(luck, chances(other), strict=True)]
    return luck


@cache
def _weights() -> dict[str, dict[str, float]]:
    weights: dict[str, dict[str, float]] = json.loads(
        (resources.files("spacemaze.coach") / "chances.json").read_text(encoding="utf-8")
    )
    return weights
