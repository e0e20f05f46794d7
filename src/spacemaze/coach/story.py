"""A game's story in a few true lines, for the screen at its end. It takes no search, so it is ready at once."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from typing_extensions import TypedDict

from spacemaze.coach.chances import Chances, chances, luck_of_roll, point
from spacemaze.records.record import Record
from spacemaze.rules.position import state_of
from spacemaze.rules.state import DRAW, NOBODY, ROLL, STEPS, State
from spacemaze.scene.shapes import Reason

# Each line's parameters. `before` and `after` are whole percentages.
PARAMS: dict[str, tuple[str, ...]] = {
    "turning_point": ("seat", "round", "before", "after"),
    "took_lead": ("seat", "round"),
    "led_throughout": ("seat",),
    "comeback": ("seat", "n"),
    "robber": ("seat", "n", "total"),
    "robberies": ("n",),
    "no_robbery": (),
    "relay": ("seat", "round", "n"),
    "lucky_dice": ("seat", "n", "unlucky"),
    "even_dice": (),
}

_MOST_POINTS = 500
_TURNING = 0.1  # of a chance, in one turn
_COMEBACK = 2  # tokens
_LUCKY = 0.08  # of a chance, over all the rolls
_ROLLS_TO_TELL = 3


class Highlights(TypedDict):
    chances: list[Chances]
    lines: list[Reason]


class _Point(NamedTuple):
    at: int
    state: State
    chances: list[float]


def highlights(record: Record) -> Highlights:
    states = [state_of(position) for position in record.replay()]
    last = len(states) - 1
    moments = [at for at, state in enumerate(states) if state.phase not in (STEPS, DRAW) or at in (0, last)]
    stride = math.ceil(len(moments) / _MOST_POINTS)
    graph = [_Point(at, states[at], chances(states[at])) for at in [*moments[:-1:stride], last]]
    winner = (record.result or {}).get("winner")
    # A thinned graph cannot tell what one turn or roll did.
    whole = graph if stride == 1 else []
    turning = [*_turning_point(whole, winner)] or _lead(whole, winner)
    lines = [*turning, *_comeback(states), *_robberies(states), *_relay(states), *_dice(whole)]
    return {"chances": [point(each.at, each.chances) for each in graph], "lines": lines}


def _line(code: str, **params: int) -> Reason:
    return {"code": code, "params": {name: params[name] for name in PARAMS[code]}}


def _turning_point(graph: list[_Point], winner: int | None) -> Iterator[Reason]:
    """The greatest rise from under even odds that was never undone: the winner's, or with none, anyone's."""
    rises = []
    for seat in range(len(graph[0].chances) if graph else 0):
        lowest_since = 1.0
        for after, before in pairwise(reversed(graph)):
            was, now = before.chances[seat], after.chances[seat]
            lowest_since = min(lowest_since, now)
            if winner in (None, seat) and was < min(0.5, lowest_since) and now - was >= _TURNING:
                rises.append((now - was, seat, before.state.round, was, now))
    if rises:
        _, seat, number, was, now = max(rises)
        yield _line("turning_point", seat=seat, round=number, before=round(100 * was), after=round(100 * now))


def _lead(graph: list[_Point], winner: int | None) -> Iterator[Reason]:
    """From which round on the winner's chance was always the best."""
    if winner is None or not graph:
        return
    behind = [each for each in graph if each.chances[winner] < max(each.chances)]
    since = behind[-1] if behind else graph[0]
    if since is graph[-1]:  # the game was resigned by the seat that led
        return
    if since.state.round > graph[0].state.round:
        yield _line("took_lead", seat=winner, round=since.state.round)
    elif graph[-1].state.round > since.state.round:
        yield _line("led_throughout", seat=winner)


def _comeback(states: list[State]) -> Iterator[Reason]:
    """Of a seat that won on the board, and not by a resignation."""
    winner = states[-1].winner()
    if winner != NOBODY:
        scores = {state.tokens: state for state in states}.values()
        behind = max(each.tokens_of(seat) - each.tokens_of(winner) for each in scores for seat in range(each.players))
        if behind >= _COMEBACK:
            yield _line("comeback", seat=winner, n=behind)


def _robberies(states: list[State]) -> Iterator[Reason]:
    changes = [(before.carrier, after.carrier) for before, after in pairwise(states)]
    thieves = Counter(now // 3 for was, now in changes if NOBODY not in (was, now) and was // 3 != now // 3)
    most = [*thieves.most_common(2), (NOBODY, 0), (NOBODY, 0)]
    if most[0][1] > most[1][1]:
        yield _line("robber", seat=most[0][0], n=most[0][1], total=thieves.total())
    elif thieves:
        yield _line("robberies", n=thieves.total())
    elif any(was != NOBODY == now for was, now in changes):
        yield _line("no_robbery")


def _relay(states: list[State]) -> Iterator[Reason]:
    """The most steps that two or more aliens walked with the artifact, before their team lost or delivered it."""
    runs: list[list[State]] = [[]]  # of each, the state before each step
    for before, after in pairwise(states):
        if before.carrier // 3 != after.carrier // 3:
            runs.append([])
        elif before.phase == STEPS and before.artifact() != after.artifact():
            runs[-1].append(before)
    relays = [run for run in runs if len({state.carrier for state in run}) > 1]
    if longest := max(relays, key=len, default=None):
        yield _line("relay", seat=longest[0].turn, round=longest[0].round, n=len(longest))


def _dice(graph: list[_Point]) -> Iterator[Reason]:
    rolls = [(before, after) for before, after in pairwise(graph) if before.state.phase == ROLL]
    if len(rolls) < _ROLLS_TO_TELL:
        return
    lucks = [luck_of_roll(before.state, before.chances, after.chances) for before, after in rolls]
    by_seat = list(zip(*lucks, strict=True))
    totals = [math.fsum(of_seat) for of_seat in by_seat]
    seat = totals.index(max(totals))
    lucky, unlucky = sum(luck > 0 for luck in by_seat[seat]), sum(luck < 0 for luck in by_seat[seat])
    if totals[seat] >= _LUCKY and lucky > unlucky:
        yield _line("lucky_dice", seat=seat, n=lucky, unlucky=unlucky)
    elif max(map(abs, totals)) < _LUCKY:
        yield _line("even_dice")
