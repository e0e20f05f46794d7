"""`easy`: heads for the artifact and for home by the shortest way, and gives no thought to what rivals will do."""

from typing import Final

from mypy_extensions import i64

from spacemaze.bots.luck import stirred
from spacemaze.bots.plans import Plan, walks_from
from spacemaze.rules.cells import UFO, each, holds, neighbours, only
from spacemaze.rules.codes import END, MOVE, SKIP, die_code
from spacemaze.rules.dice import ACTION_DICE, FIRST_MOVE_DIE, die_colour, die_value
from spacemaze.rules.effects import effect_of
from spacemaze.rules.listing import every_code, plays_with
from spacemaze.rules.play import paying_dice
from spacemaze.rules.state import DISCARD, OVER, STEPS, State
from spacemaze.rules.turns import open_dice

_WIN: Final = 1_000_000
_TOKEN: Final = 2000
_CARRYING: Final = 1000
_CARD: Final = 12


def easy_turn(known: State, luck: i64) -> i64:
    start = Plan(known, END, None)
    if known.phase == DISCARD:
        codes = every_code(known)
        return codes[luck % len(codes)]
    if known.phase == STEPS:
        codes = _best(walks_from(start), known.turn).codes()
        return codes[0] if codes else END
    seat = known.turn
    dice = open_dice(known, seat)
    moves: list[Plan] = []
    for die in each(dice & ~ACTION_DICE):
        moves += walks_from(start.then(die_code(MOVE, die)))
    plays: list[Plan] = []
    for card in known.edition.cards:
        paying = sorted(each(paying_dice(known, card, dice)), key=die_value)
        colours: i64 = 0
        for die in paying:
            colour = die_colour(die) if effect_of(card).by_colour else 0
            if not holds(colours, colour):
                colours |= only(colour)
                for code in plays_with(known, card, die):
                    plays += walks_from(start.then(code))
    now = _progress(known, seat)
    move = _best(moves, seat) if moves else None
    play = _best(plays, seat) if plays else None
    moving = _progress(move.state, seat) - now if move else 0
    playing = _progress(play.state, seat) - now if play else 0
    if play and playing > 0 and (playing >= moving or moving < _CARRYING // 2):
        return play.codes()[0]
    if move and (moving > 0 or not dice & ACTION_DICE):
        return move.codes()[0]
    spare = each(dice & ACTION_DICE)
    return die_code(SKIP, spare[stirred(luck, FIRST_MOVE_DIE) % len(spare)])


def _best(plans: list[Plan], seat: i64) -> Plan:
    best = plans[0]
    most = _progress(best.state, seat)
    for plan in plans:
        progress = _progress(plan.state, seat)
        if progress > most:
            best, most = plan, progress
    return best


def _progress(state: State, seat: i64) -> i64:
    if state.phase == OVER:
        return _WIN
    progress = _TOKEN * state.tokens_of(seat) + _CARD * min(state.hand_size(seat), state.edition.hand_limit)
    if state.carrier // 3 == seat:
        return progress + _CARRYING - 60 * _apart(state.artifact(), state.dock(seat))
    nearest: i64 = 99
    for alien in range(3 * seat, 3 * seat + 3):
        way = _way(state, alien)
        nearest = min(nearest, way)
        progress -= 7 * way
    return progress - 20 * nearest


def _apart(cell: i64, other: i64) -> i64:
    steps: i64 = 0
    cells = only(cell)
    while not holds(cells, other):
        cells |= neighbours(cells)
        steps += 1
    return steps


def _way(state: State, alien: i64) -> i64:
    """Steps to the artifact, where a shut passage counts as three."""
    place = state.place(alien)
    steps: i64 = 1 if place == UFO else 0
    cells = only(state.dock(alien // 3) if place == UFO else place)
    one_ago: i64 = 0
    two_ago: i64 = 0
    while not holds(cells, state.artifact()):
        cells, one_ago, two_ago = cells | state.maze.beyond(cells, alien % 3) | neighbours(two_ago), cells, one_ago
        steps += 1
    return steps
