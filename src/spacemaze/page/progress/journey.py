"""How far a player has come on the journey. It is all read from their lessons, puzzles and results."""

from collections.abc import Sequence

from spacemaze.missions import journey
from spacemaze.page.progress import ladder
from spacemaze.page.progress.stored import Progress
from spacemaze.page.shapes import MapStep, Step
from spacemaze.table.keys import PlayerId
from spacemaze.table.outcomes import Outcome


def shown(step: journey.Step) -> Step:
    return {"id": step.id, "kind": step.kind, "chapter": step.chapter}


class Way:
    """One player's."""

    def __init__(self, progress: Progress, outcomes: Sequence[Outcome], player: PlayerId) -> None:
        self._steps = list(journey.steps().values())
        # By mission and number. Each may come from another game.
        self.stars = {(each.mission, star) for each in outcomes if each.mission for star in each.stars}
        done = {
            "lesson": set(progress.lessons),
            "puzzle": {puzzle for puzzle, attempt in progress.puzzles.items() if attempt.settled},
            "mission": {mission for mission, _ in self.stars},
            "duel": {duel.rival for duel in ladder.duels(progress, outcomes, player).values() if duel.won},
        }
        self._done = {step.id for step in self._steps if step.id in done[step.kind]}

    def next_step(self) -> Step | None:
        """It follows the farthest mission that is done, so one that was passed by does not hold the player back."""
        return self._first_open(self._past_the_last("mission"))

    def onward(self, step_id: str) -> Step | None:
        return self._first_open(list(journey.steps()).index(step_id) + 1, but=step_id)

    def map(self) -> list[MapStep]:
        return [
            {
                **shown(step),
                "done": step.id in self._done,
                "stars": [(step.id, star) in self.stars for star in range(_stars_in(step))],
                "onward": self.onward(step.id),
            }
            for step in self._steps
        ]

    def _first_open(self, start: int, but: str = "") -> Step | None:
        """Whoever has beaten a rival is spared the lessons and duels that lead up to it."""
        spared = {step.id for step in self._steps[: self._past_the_last("duel")] if step.kind in ("lesson", "duel")}
        passed = self._done | spared | {but}
        return next((shown(step) for step in self._steps[start:] + self._steps[:start] if step.id not in passed), None)

    def _past_the_last(self, kind: journey.Kind) -> int:
        done = (number for number, step in enumerate(self._steps, 1) if step.kind == kind and step.id in self._done)
        return max(done, default=0)


def _stars_in(step: journey.Step) -> int:
    return 1 + len(step.mission.stars) if step.mission else 0
