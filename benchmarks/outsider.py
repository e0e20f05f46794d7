"""A rival that the network never met in training: the best single turn by a written count of everyone's distances."""

from spacemaze import Action, View
from spacemaze.bots.evaluation.distance_estimates import estimate_distances, forced_distance, open_distance
from spacemaze.bots.search.plans import Plan, next_code, no_plan, walks_from
from spacemaze.rules.actions.legal_actions import every_code
from spacemaze.rules.cells import apart
from spacemaze.rules.codes import END
from spacemaze.rules.position import state_of
from spacemaze.rules.state import OVER, STEPS, State


class Counter:
    def choose(self, view: View) -> Action:
        known = state_of(view)
        start = no_plan(known)
        plans = walks_from(start) if known.phase == STEPS else _turns(start)
        return Action(known.edition, next_code(max(plans, key=lambda plan: _lead(plan.state, known.turn))))


def _turns(start: Plan) -> list[Plan]:
    return [plan for code in every_code(start.state) if code != END for plan in walks_from(start.then(code))]


def _lead(state: State, seat: int) -> float:
    if state.phase == OVER:
        return float("inf")
    ways = estimate_distances(state, state.artifact())
    scores = [_score(state, team, ways) for team in range(state.players)]
    return scores.pop(seat) - 0.8 * max(scores)


def _score(state: State, seat: int, ways: int) -> float:
    score = 100 * state.tokens_of(seat) + 2 * min(state.hand_size(seat), state.edition.hand_limit)
    if state.carries(seat):
        return score + 50 - 10 * apart(state.artifact(), state.dock(seat))
    steps = [
        min(open_distance(ways, alien), forced_distance(ways, alien) + 2.5) for alien in range(3 * seat, 3 * seat + 3)
    ]
    return score + 25 - 5 * min(steps) - sum(steps)
