"""The estimates that need Student's t: averages, how much the layout decides, and differences between editions."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from spacemaze.estimates import RISK, Estimate, Ratio
from spacemaze.extras import needing
from spacemaze.lab.match import GAMES_A_LAYOUT
from spacemaze.lab.stats.tally import Measure, Tally

with needing("lab", "A report, a comparison or a sweep"):
    from scipy.special import stdtrit

FEWEST_DEALS = 10  # with fewer, no difference is called real
_FEWEST_LAYOUTS = 5


class Difference(NamedTuple):
    measure: Measure
    first: Tally
    second: Tally
    gap: Estimate  # second minus first, with an interval that is widened for the number of comparisons

    @property
    def real(self) -> bool:
        return not self.gap.low <= 0 <= self.gap.high


def estimate(tally: Tally, measure: Measure) -> Estimate | None:
    ratio = tally.ratio(*measure)
    return ratio.share() if measure.is_share else average(ratio)


def average(ratio: Ratio) -> Estimate | None:
    if not ratio.deals:
        return None
    margin = _margin(float(ratio.variance()), ratio.deals, RISK) if ratio.deals > 1 else math.inf
    value, margin = float(ratio.value), max(margin, _margin_if_unseen(ratio.bottom, RISK))
    return Estimate(value, max(value - margin, 0), value + margin, ratio.games)


def agreement(tally: Tally) -> Estimate | None:
    """How often two games on one layout are won by the same seat."""
    pairs = tally.ratio("agreement")
    found = average(pairs)
    if found is None or pairs.deals < _FEWEST_LAYOUTS:
        return found and found._replace(low=0, high=math.inf)
    # A few layouts can happen to agree more closely than independent games do in the long run.
    likely = max(found.value, 1 / tally.match.seats)
    margin = max(found.high - found.value, _margin(likely * (1 - likely) / (pairs.bottom / 2), pairs.deals, RISK))
    # The spread between layouts is skewed, as any variance is, so the upper bound is set on a logarithmic scale.
    # That starts from the least agreement that there can be, when the seats share a layout's games evenly.
    spread = likely - (GAMES_A_LAYOUT / tally.match.seats - 1) / (GAMES_A_LAYOUT - 1)
    high = likely + spread * math.expm1(min(margin / spread, 10))
    return found._replace(low=max(found.value - margin, 0), high=min(high, 1))


def layout_share(tally: Tally) -> Estimate | None:
    """How much of the variance in who wins lies between layouts. It is the excess of `agreement` over chance."""
    found, chance = agreement(tally), 1 / tally.match.seats
    if found is None:
        return None
    value, low, high = (max((share - chance) / (1 - chance), 0) for share in found[:3])
    return Estimate(value, low, high, found.games)


def differences(tallies: Sequence[Tally]) -> list[Difference]:
    """Each later match against the first, deal by deal.

    The risk is shared out among all the comparisons (Bonferroni), so between equal editions the chance of calling any
    difference real is at most `RISK`.
    """
    first, *others = tallies
    pairs = [(measure, second) for second in others for measure in _compared(first, second)]
    return [Difference(measure, first, second, _gap(measure, first, second, len(pairs))) for measure, second in pairs]


def _compared(first: Tally, second: Tally) -> list[Measure]:
    match = first.match
    places = range(1 if match.seats == 2 else match.seats)  # of two, one's gain is the other's loss
    measures = [
        *(Measure(kind) for kind in ("rounds", "unfinished", "robberies", "comebacks")),
        *(Measure("seat", seat) for seat in places),
        *(Measure("bot", bot) for bot in places if len(set(match.names)) > 1),
        *(Measure("played", card) for card in match.edition.card_by_id),
    ]
    return [measure for measure in measures if first.ratio(*measure).deals and second.ratio(*measure).deals]


def _gap(measure: Measure, first: Tally, second: Tally, comparisons: int) -> Estimate:
    one, other = first.ratio(*measure), second.ratio(*measure)
    deals, gap = min(one.deals, other.deals), float(other.value - one.value)
    margin = math.inf
    if deals >= FEWEST_DEALS:
        variance = one.variance() + other.variance() - 2 * second.with_first[measure].covariance(one, other)
        margin = _margin(max(float(variance), 0), deals, RISK / comparisons)
    margin = max(margin, _margin_if_unseen(min(one.bottom, other.bottom), RISK / comparisons))
    return Estimate(gap, gap - margin, gap + margin, min(one.games, other.games))


def _margin_if_unseen(trials: int, risk: float) -> float:
    """An event that never happened shows no spread, but could still be this common."""
    return 1 - math.pow(risk, 1 / trials)


def _margin(variance: float, deals: int, risk: float) -> float:
    return float(stdtrit(deals - 1, 1 - risk / 2)) * math.sqrt(variance)
