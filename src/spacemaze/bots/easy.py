"""`easy`: heads for the artifact and for home by the shortest way, and gives no thought to what rivals will do."""

from typing import Final

from mypy_extensions import i64

from spacemaze.bots.evaluation.distance_estimates import estimate_through_doors
from spacemaze.bots.search.plans import Plan, no_plan, walks_from
from spacemaze.rules.actions.legal_actions import every_code, plays_with
from spacemaze.rules.actions.play import paying_dice
from spacemaze.rules.bits import bit, each_bit, has_bit
from spacemaze.rules.cards.effects import effect_of
from spacemaze.rules.cells import apart
from spacemaze.rules.codes import MOVE, SKIP, die_code
from spacemaze.rules.dice import ACTION_DICE, die_colour, die_value
from spacemaze.rules.state import DISCARD, OVER, STEPS, State
from spacemaze.rules.turns import open_dice

# What each is worth.
_WIN: Final = 1_000_000
_TOKEN: Final = 2000
_CARRYING: Final = 1000
_CARRYING_FOR_NOTHING: Final = -600  # less than any team without the artifact, which is on its way to the next grab
_STEP_HOME: Final = 60
_STEP_OF_NEAREST: Final = 20
_STEP: Final = 7
_CARD: Final = 12


def easy_plan(known: State, seed: i64) -> Plan:
    start = no_plan(known)
    seat = known.turn
    if known.phase == DISCARD:
        codes = every_code(known)
        return start.then(codes[seed % len(codes)])
    if known.phase == STEPS:
        return _best(start, walks_from(start), seat)
    dice = open_dice(known, seat)
    moves: list[Plan] = []
    for die in each_bit(dice & ~ACTION_DICE):
        moves += walks_from(start.then(die_code(MOVE, die)))
    move = _best(start, moves, seat)
    play = _best(start, _plays(start, dice), seat)
    # A helpful card comes before the move that it helps, unless the move gets the artifact or a token by itself.
    if play is not start and (play.value >= move.value or move.value < start.value + _CARRYING // 2):
        return play
    if move is not start:
        return move
    spare = each_bit(dice & ACTION_DICE)
    return start.then(die_code(SKIP, spare[seed % len(spare)])) if spare else moves[0]


def _plays(start: Plan, dice: i64) -> list[Plan]:
    """Every way to play a card, each with the lowest die that will do."""
    plans: list[Plan] = []
    for card in start.state.edition.cards:
        tried: i64 = 0
        for die in sorted(each_bit(paying_dice(start.state, card, dice)), key=die_value):
            colour = die_colour(die) if effect_of(card).aim.by_colour else 0
            if not has_bit(tried, colour):
                tried |= bit(colour)
                for code in plays_with(start.state, card, die):
                    plans += walks_from(start.then(code))
    return plans


def _best(start: Plan, plans: list[Plan], seat: i64) -> Plan:
    """The first plan that makes the most progress, or `start` if none makes any."""
    best = start
    best.value = _progress(start.state, seat)
    for plan in plans:
        plan.value = _progress(plan.state, seat)
        if plan.value > best.value:
            best = plan
    return best


def _progress(state: State, seat: i64) -> i64:
    if state.phase == OVER:
        return _WIN
    progress = _TOKEN * state.tokens_of(seat) + _CARD * min(state.hand_size(seat), state.edition.hand_limit)
    if state.carries(seat):
        progress += _CARRYING if state.edition.delivery_tokens else _CARRYING_FOR_NOTHING
        return progress - _STEP_HOME * apart(state.artifact(), state.dock(seat))
    nearest: i64 = 99
    for alien in range(3 * seat, 3 * seat + 3):
        distance = estimate_through_doors(state, alien)
        nearest = min(nearest, distance)
        progress -= _STEP * distance
    return progress - _STEP_OF_NEAREST * nearest
