"""One turn or roll of a record, judged: what it did to the chances, what of that was luck, and what choice."""

from collections.abc import Sequence
from typing import NamedTuple

from spacemaze.coach.chances import chances, luck_of_draw, luck_of_roll
from spacemaze.coach.losses import weigh
from spacemaze.rules.position import Position, state_of


class Verdict(NamedTuple):
    """On the actions from moment `at` to moment `end`. A roll has no `seat`."""

    at: int
    end: int
    seat: int | None
    before: list[float]
    after: list[float]
    luck: list[float]
    loss: float
    better: list[str]  # a whole turn from `at`; empty if nothing was lost


def judge_next(position: Position, actions: Sequence[str], at: int, effort: float) -> Verdict:
    """Judges the turn or roll that begins at moment `at`, and plays it on `position`. `effort` is as `hard`'s."""
    before = chances(state_of(position))
    if position.phase in ("roll", "draw"):  # a draw comes first only where a record opens with it
        seat = None if position.phase == "roll" else position.turn
        luck = _chance_acts(position, actions[at])
        return Verdict(at, at + 1, seat, before, chances(state_of(position)), luck, 0.0, [])

    seat, end = position.turn, at
    luck = [0.0] * len(before)
    choices: list[tuple[float, list[str]]] = []
    while end < len(actions) and (end == at or position.phase in ("steps", "draw")):
        if position.phase == "draw":
            luck = [sum(parts) for parts in zip(luck, _chance_acts(position, actions[end]), strict=True)]
            end += 1
            continue
        # What follows a draw is a new choice, as the player has seen one more card.
        view, began = position.view(seat), end
        while end < len(actions) and (end == began or position.phase == "steps"):
            position.apply(actions[end])
            end += 1
        loss, better = weigh(view, actions[began:end], effort)
        if better:
            choices.append((loss, [action for action in actions[at:began] if not action.startswith("draw ")] + better))
    better = max(choices)[1] if choices else []
    return Verdict(at, end, seat, before, chances(state_of(position)), luck, sum(loss for loss, _ in choices), better)


def _chance_acts(position: Position, action: str) -> list[float]:
    rolling, before = position.phase == "roll", state_of(position).copy()
    position.apply(action)
    return luck_of_roll(before, state_of(position)) if rolling else luck_of_draw(before, state_of(position))
