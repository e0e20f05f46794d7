"""What `hard` thinks of a position or a turn, for hints, reviews and puzzles.

A chance here is a share of 1: the chances of all seats add up to it. It comes from the network, and is not calibrated.
"""

from collections.abc import Sequence
from random import Random
from statistics import fmean

from spacemaze.bots.levels import acting_state, create
from spacemaze.bots.luck import turn_luck
from spacemaze.bots.network import chance
from spacemaze.bots.outlook import value_of
from spacemaze.bots.plans import Plan, no_plan
from spacemaze.bots.playouts import Playouts
from spacemaze.bots.prospects import Judge, trained_judge
from spacemaze.bots.survey import best_plan
from spacemaze.rules.actions import Action
from spacemaze.rules.codes import DRAW_CARD, kind_of
from spacemaze.rules.notation import UNREADABLE, read
from spacemaze.rules.play import is_legal
from spacemaze.rules.position import Position, View, state_of
from spacemaze.rules.reasons import why_not
from spacemaze.rules.refusals import refusal
from spacemaze.rules.state import OVER, STEPS, State

_DEALS = 8  # over which a view's chances are averaged


def best_turn(view: View, seed: int = 0, seconds: float | None = None, effort: float = 1.0) -> list[Action]:
    """The rest of the turn, as `hard` would play it. Steps after a `display` are planned without seeing its card."""
    bot = create("hard", seed, seconds, effort)
    known = acting_state(view)
    plan = no_plan(known).then(bot.choose_code(known))
    while plan.state.phase == STEPS:
        plan = plan.then(bot.choose_code(plan.state))
    return [Action(known.edition, code) for code in plan.codes()]


def turn_chances(view: View, turns: Sequence[Sequence[Action | str]], seed: int = 0, playouts: int = 16) -> list[float]:
    """The acting seat's chance after each of these turns, by play-outs that all meet the same cards and dice.

    A turn's draws are passed over, since its player could not know them, and its `end` may be left out. With no
    play-outs the network alone answers.
    """
    known = acting_state(view)
    judge = trained_judge(known)
    player = Playouts(judge, known, turn_luck(known, seed % 2**60))
    found = []
    for turn in turns:
        plan = _plan(known, turn)
        ends = [player.end_of(plan, number) for number in range(playouts)]
        ends = ends or [player.dealt(plan, Random(number)) for number in range(_DEALS)]
        found.append(fmean(_shares(judge, end)[known.turn] for end in ends))
    return found


def chances(game: Position | View) -> list[float]:
    """Each seat's chance by the network alone. A turn in hand is taken to end as well as it can."""
    positions = [game] if isinstance(game, Position) else [game.sample(Random(deal)) for deal in range(_DEALS)]
    shares = []
    for position in positions:
        if position.phase == "draw":
            position = position.copy()
            position.apply(position.chance(Random(0)))
        state = state_of(position)
        judge = trained_judge(state)
        shares.append(_shares(judge, best_plan(judge, state).state if state.phase == STEPS else state))
    return [fmean(seat) for seat in zip(*shares, strict=True)]


def _shares(judge: Judge, state: State) -> list[float]:
    if state.phase == OVER:
        return [float(seat == state.turn) for seat in range(state.players)]
    own = [int(chance(value_of(judge, state, seat))) for seat in range(state.players)]
    return [each / sum(own) for each in own]


def _plan(known: State, turn: Sequence[Action | str]) -> Plan:
    plan = no_plan(known)
    for action in turn:
        code = read(known.edition, str(action))
        if code == UNREADABLE:
            raise refusal("not_an_action", text=str(action))
        if kind_of(code) == DRAW_CARD:
            continue
        if plan.before is not None and plan.state.phase != STEPS:
            raise ValueError(f"The turn is over before {action}.")
        if not is_legal(plan.state, code):
            raise why_not(plan.state, code)
        plan = plan.then(code)
    if plan.before is None and known.phase != STEPS:
        raise ValueError("A turn needs at least one action.")
    return plan
