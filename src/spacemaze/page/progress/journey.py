"""How far a player has come on the journey. It is all read from their lessons, puzzles and results."""

from collections.abc import Container, Sequence

from spacemaze.missions import journey
from spacemaze.page.progress import ladder
from spacemaze.page.progress.stored import Progress
from spacemaze.page.shapes import MapStep, Step
from spacemaze.table.keys import PlayerId
from spacemaze.table.listing import Summary
from spacemaze.table.outcomes import Outcome


def shown(step: journey.Step) -> Step:
    return {"id": step.id, "kind": step.kind, "chapter": step.chapter}


def step_played(game: Summary) -> str | None:
    """The mission or the duel that a game is, wherever it was begun."""
    if "mission" in game:
        return game["mission"]
    rivals = [seat.get("bot") for seat in game["seats"] if "name" not in seat]
    usual = (game["edition"], game["origin"], len(game["seats"]), len(rivals)) == ("standard", "played", 2, 1)
    return rivals[0] if usual and not (game.get("edited") or game.get("head_start")) else None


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

    def chapter_ended_by(self, step_id: str) -> str | None:
        """If it is a chapter's last step, and that chapter's missions are done."""
        chapter = journey.steps()[step_id].chapter
        *earlier, last = [step for step in self._steps if step.chapter == chapter]
        complete = all(step.id in self._done for step in earlier if step.kind == "mission")
        return chapter if complete and last.id == step_id else None

    def map(self, begun: Container[str]) -> list[MapStep]:
        return [
            {
                **shown(step),
                "done": step.id in self._done,
                "begun": step.id in begun,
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
