"""Which of the hundreds of possible turns are worth playing out."""

from mypy_extensions import i64

from spacemaze.bots.evaluation.board import value_of
from spacemaze.bots.evaluation.network import ONE
from spacemaze.bots.evaluation.round_features import Evaluator
from spacemaze.bots.search.plans import Plan, no_plan
from spacemaze.rules.bits import each_bit
from spacemaze.rules.cards.effects import effect_of
from spacemaze.rules.codes import END, PLAY, card_of, die_of, kind_of, play_code, where_of, which_of
from spacemaze.rules.dice import dice_of_colour, die_colour
from spacemaze.rules.state import State
from spacemaze.rules.turns import open_dice

MOST_CANDIDATES = 32
_WITH_OTHER_DICE = 8  # so many of the best plays are also tried with each other die that pays for them
_SAMENESS = ONE // 50


def candidates(evaluator: Evaluator, known: State, plans: list[Plan]) -> list[Plan]:
    """The most promising of a search's plans, its best first."""
    best = varied(plans, _SAMENESS)
    twins = [twin for plan in best[:_WITH_OTHER_DICE] for twin in _with_other_dice(evaluator, known, plan)]
    return varied(best + twins, _SAMENESS)


def varied(plans: list[Plan], sameness: i64) -> list[Plan]:
    """Marks a turn down by `sameness` for each better one with the same move die or card.

    Near twins of the best turn would crowd out the different turn that the network has misjudged.
    """
    marks: dict[Plan, int] = {}
    seen: set[tuple[int, int]] = set()
    better: dict[int, int] = {}
    for plan in sorted(plans, key=lambda plan: -plan.value):
        family = _family(plan)
        if (family, plan.value) not in seen:
            seen.add((family, plan.value))
            marks[plan] = sameness * better.get(family, 0) - plan.value
            better[family] = better.get(family, 0) + 1
    return sorted(marks, key=marks.__getitem__)[:MOST_CANDIDATES]


def _family(plan: Plan) -> int:
    codes = plan.codes()
    first = codes[0] if codes else END
    return play_code(card_of(first), 0, 0, 0) if kind_of(first) == PLAY else first


def _with_other_dice(evaluator: Evaluator, known: State, plan: Plan) -> list[Plan]:
    first, *steps = plan.codes() or [END]
    if kind_of(first) != PLAY:
        return []
    card = known.edition.cards[card_of(first)]
    dice = open_dice(known, known.turn) & card.dice
    if effect_of(card).aim.by_colour:
        dice &= dice_of_colour(die_colour(die_of(first)))
    twins = []
    for die in each_bit(dice):
        twin = no_plan(known).then(play_code(card.number, die, which_of(first), where_of(first)))
        for step in steps:
            twin = twin.then(step)
        twin.value = value_of(evaluator, twin.state, known.turn)
        twins.append(twin)
    return twins
