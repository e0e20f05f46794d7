"""Whole turns: every way to spend some steps, each with the position that it leaves."""

from mypy_extensions import i64, mypyc_attr

from spacemaze.rules.actions.play import is_legal, perform
from spacemaze.rules.bits import bit, lowest_bit
from spacemaze.rules.cells import CELLS
from spacemaze.rules.codes import END, STEP, kind_of, step_code, where_of, which_of
from spacemaze.rules.dice import feet_of
from spacemaze.rules.edition import pile_size
from spacemaze.rules.state import DRAW, STEPS, State
from spacemaze.rules.steps import DISPLAY, GRAB, open_steps


@mypyc_attr(acyclic=True)
class Plan:
    """A turn so far: its last action, the plan before that, and where they lead. `end` is left unsaid."""

    def __init__(self, state: State, code: i64, before: "Plan | None") -> None:
        self.state = state
        self.code = code
        self.before = before
        self.value: i64 = 0

    def then(self, code: i64) -> "Plan":
        state = self.state.copy()
        perform(state, code)
        if state.phase == DRAW:
            # A card that nobody has seen adds to the size of a hand and to none of its kinds.
            state.deck = pile_size(state.deck) - 1
            state.add_to_hand(state.turn, 1)
            state.phase = STEPS
        return Plan(state, code, self)

    def codes(self) -> list[int]:
        codes: list[int] = []
        plan = self
        while plan.before is not None:
            codes.append(plan.code)
            plan = plan.before
        codes.reverse()
        return codes


def no_plan(state: State) -> Plan:
    return Plan(state, END, None)


def walks_from(start: Plan) -> list[Plan]:
    """Every position that the steps left can reach, the shortest plans first."""
    plans = [start]
    seen: set[int] = set()
    for plan in plans:
        if plan.state.phase != STEPS:
            continue
        waited = _colours_done(plan)
        for colour in range(3):
            steps = open_steps(plan.state, colour)
            if colour < waited:
                steps &= -bit(GRAB)
            before = plan.before
            if (
                before is not None
                and plan.code == step_code(colour, where_of(plan.code))
                and where_of(plan.code) < CELLS
            ):
                steps &= ~bit(before.state.place(3 * plan.state.turn + colour))
            while steps:
                longer = plan.then(step_code(colour, lowest_bit(steps)))
                steps &= steps - 1
                count = len(seen)
                seen.add((team_key(longer.state) << 2) | _colours_done(longer))
                if len(seen) > count:
                    plans.append(longer)
    return plans


def next_code(plan: Plan) -> i64:
    """The action to take now, on the way to a plan's end.

    The rest is planned afresh after each step. So that no step is then regretted and walked back, an alien bound for a
    display goes first, as its card may change the plan, and one with a foot to spare goes last.
    """
    codes = plan.codes()
    if not codes:
        return END
    if kind_of(codes[0]) != STEP:
        return codes[0]
    start = plan
    while start.before is not None:
        start = start.before
    urgency = [_urgency(plan.state, codes, colour) for colour in range(3)]
    ordered = sorted(codes, key=lambda code: urgency[which_of(code)])
    for code in ordered:
        if not is_legal(start.state, code):
            return codes[0]
        start = start.then(code)
    return ordered[0] if team_key(start.state) == team_key(plan.state) else codes[0]


def _urgency(end: State, codes: list[int], colour: i64) -> int:
    return 0 if step_code(colour, DISPLAY) in codes else 2 if feet_of(end.feet, colour) else 1


def team_key(state: State) -> i64:
    """Tells apart the positions that one turn's steps can reach."""
    team = 3 * state.turn
    key = (state.places >> (5 * team)) & 0x7FFF
    key = (key << 3) | ((state.on_displays >> team) & 7)
    key = (key << 4) | (state.carrier + 1)
    key = (key << 10) | state.hand_size(state.turn)  # an alien that drew a card may have been sent home since
    return (((key << 8) | state.tokens_of(state.turn)) << 12) | state.feet


def _colours_done(plan: Plan) -> i64:
    """Aliens walk in the order of their colours, as any other order leads to the same places.

    That stops being so when the artifact changes hands or a tile fills or empties, and then all may walk again.
    """
    before = plan.before
    if before is None or kind_of(plan.code) != STEP or where_of(plan.code) >= GRAB:
        return 0
    return which_of(plan.code) if before.state.full == plan.state.full else 0
