"""What a rival could do with a move die that is still in the pool, were it that rival's turn. Cards are not counted."""

from collections.abc import Iterator

from mypy_extensions import i64

from spacemaze.rules import codes, steps
from spacemaze.rules.actions.play import is_legal, perform
from spacemaze.rules.bits import bit, each_bit, has_bit
from spacemaze.rules.cells import UFO, apart
from spacemaze.rules.dice import ACTION_DICE, feet_of
from spacemaze.rules.distances import distance
from spacemaze.rules.state import OVER, STEPS, State
from spacemaze.rules.turns import begin_steps, open_dice

Line = tuple[int, ...]  # the codes of some actions


def threat(state: State, seat: i64, deed: i64) -> tuple[int, Line] | None:
    """The first rival after `seat` that could do a deed, `steps.GRAB` or `steps.BOARD`, and how."""
    rival = state.next_seat(seat)
    while rival != seat:
        line = move_to(state, rival, deed)
        if line:
            return rival, line
        rival = state.next_seat(rival)
    return None


def move_to(state: State, seat: i64, deed: i64) -> Line:
    """A move die that this seat may still take, and the steps to a deed. Empty if no die would do."""
    if state.phase == OVER:
        return ()
    trial = state.copy()
    trial.turn = seat
    for die in each_bit(open_dice(state, seat) & ~ACTION_DICE):
        begin_steps(trial, state.edition.feet(die))
        for walk in walks_to(trial, deed):
            return (codes.die_code(codes.MOVE, die), *walk)
    return ()


def still_works(state: State, seat: i64, line: Line) -> bool:
    """Whether a line that `move_to` found in another position is legal here too. This is far quicker than to search."""
    die = codes.die_of(line[0])
    if state.phase == OVER or not has_bit(open_dice(state, seat), die):
        return False
    trial = state.copy()
    trial.turn = seat
    begin_steps(trial, state.edition.feet(die))
    for number in range(1, len(line)):
        if not is_legal(trial, line[number]):
            return False
        perform(trial, line[number])
    return True


def walks_to(start: State, deed: i64) -> Iterator[Line]:
    """The series of steps by which the acting seat's feet lead to a deed, the shortest first."""
    queue: list[tuple[Line, State]] = [((), start)] if may_reach(start, start.feet, deed) else []
    seen: set[tuple[int, int, int]] = set()
    for walk, state in queue:
        for colour in range(3):
            for step in each_bit(steps.open_steps(state, colour) & ~bit(steps.DISPLAY)):
                longer = (*walk, codes.step_code(colour, step))
                if step == deed:
                    yield longer
                    continue
                after = state.copy()
                steps.take_step(after, colour, step)
                key = (after.places, after.carrier, after.feet)
                if after.phase == STEPS and key not in seen:
                    seen.add(key)
                    if may_reach(after, after.feet, deed):
                        queue.append((longer, after))


def may_reach(state: State, feet: i64, deed: i64) -> bool:
    """False only if these feet are too few, even were the team never in its own way, and every hand-over free."""
    seat, artifact = state.turn, state.artifact()
    spare = feet_of(feet, 0) + feet_of(feet, 1) + feet_of(feet, 2)
    if deed == steps.BOARD:
        spare -= apart(artifact, state.dock(seat)) + steps.cost_of(state, deed)
    if state.carries(seat):
        return deed == steps.BOARD and spare >= 0
    if spare <= 0 or not steps.may_grab(state):
        return False
    roomy = state.copy()
    for alien in range(3 * seat, 3 * seat + 3):
        if state.place(alien) != UFO:
            roomy.full &= ~bit(state.place(alien))
    for colour in range(3):  # noqa: SIM110 - a generator would box them
        if distance(roomy, 3 * seat + colour, artifact) < min(spare, feet_of(feet, colour)):
            return True
    return False
