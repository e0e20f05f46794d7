"""Whole turns: every way to spend a die, each with the position that it leaves."""

from mypy_extensions import i64

from spacemaze.rules.cells import lowest
from spacemaze.rules.codes import step_code
from spacemaze.rules.play import perform
from spacemaze.rules.state import DRAW, STEPS, State
from spacemaze.rules.steps import open_steps


class Plan:
    """A turn so far: its last action, the plan before that, and where they lead."""

    def __init__(self, state: State, code: i64, before: "Plan | None") -> None:
        self.state = state
        self.code = code
        self.before = before

    def then(self, code: i64) -> "Plan":
        state = self.state.copy()
        perform(state, code)
        if state.phase == DRAW:
            # A card that nobody has seen adds to the size of a pile and to none of its kinds.
            state.deck -= 1
            state.add_to_hand(state.turn, 1)
            state.phase = STEPS
        return Plan(state, code, self)

    def codes(self) -> list[int]:
        return [] if self.before is None else [*self.before.codes(), self.code]


def walks_from(start: Plan) -> list[Plan]:
    """Every position that the steps left can reach, each by its shortest way, shortest first."""
    plans = [start]
    seen: set[tuple[int, int, int, int, int]] = set()
    for plan in plans:
        if plan.state.phase != STEPS:
            continue
        for colour in range(3):
            steps = open_steps(plan.state, colour)
            while steps:
                longer = plan.then(step_code(colour, lowest(steps)))
                steps &= steps - 1
                state = longer.state
                key = (
                    int(state.places),
                    int(state.on_displays),
                    int(state.carrier),
                    int(state.tokens),
                    int(state.feet),
                )
                if key not in seen:
                    seen.add(key)
                    plans.append(longer)
    return plans
