"""One turn or roll of a record, judged: what it did to the chances, what of that was luck, and what choice."""

from collections.abc import Sequence
from typing import NamedTuple

from spacemaze.coach.chances import chances, luck_of_draw, luck_of_roll
from spacemaze.coach.losses import weigh
from spacemaze.rules.position import Position, View, state_of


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

    @property
    def whose(self) -> int:
        """The seat whose turn it was, or that the roll favoured most."""
        return self.luck.index(max(self.luck)) if self.seat is None else self.seat

    @property
    def swing(self) -> float:
        return self.after[self.whose] - self.before[self.whose]


def judge_next(position: Position, actions: Sequence[str], at: int, effort: float) -> Verdict:
    """Judges the turn or roll that `actions` begin with, at moment `at`, and plays it. `effort` is as `hard`'s."""
    before = chances(state_of(position))
    if position.phase in ("roll", "draw"):  # a draw comes first only where a record opens with it
        seat = None if position.phase == "roll" else position.turn
        luck = _chance_acts(position, actions[0])
        return Verdict(at, at + 1, seat, before, chances(state_of(position)), luck, 0.0, [])

    seat, end = position.turn, 0
    luck = [0.0] * len(before)
    choices: list[tuple[View, int, int]] = []
    while end < len(actions) and (end == 0 or position.phase in ("steps", "draw")):
        if position.phase == "draw":
            luck = [sum(parts) for parts in zip(luck, _chance_acts(position, actions[end]), strict=True)]
            end += 1
            continue
        # What follows a draw is a new choice, as the player has seen one more card.
        view, began = position.view(seat), end
        while end < len(actions) and (end == began or position.phase == "steps"):
            position.apply(actions[end])
            end += 1
        choices.append((view, began, end))
    return Verdict(at, at + end, seat, before, chances(state_of(position)), luck, *_blame(choices, actions, effort))


def _blame(choices: list[tuple[View, int, int]], actions: Sequence[str], effort: float) -> tuple[float, list[str]]:
    """What a turn's choices lost together, and the turn with the worst of them mended. They share the effort."""
    total, worst, mended = 0.0, 0.0, []
    for view, began, end in choices:
        loss, better = weigh(view, actions[began:end], effort / len(choices))
        total += loss
        if loss > worst:
            kept = [action for action in actions[choices[0][1] : began] if not action.startswith("draw ")]
            worst, mended = loss, kept + better
    return total, mended


def _chance_acts(position: Position, action: str) -> list[float]:
    rolling, before = position.phase == "roll", state_of(position).copy()
    position.apply(action)
    return luck_of_roll(before, state_of(position)) if rolling else luck_of_draw(before, state_of(position))
