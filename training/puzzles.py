"""What the miners of puzzles share: a proved position, the choice of varied ones, and their files."""

import hashlib
import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from spacemaze import View
from spacemaze.coach.solver import Proof
from spacemaze.scene.sandbox import plan

WEB = Path(__file__).parent.parent / "src/spacemaze/web"
PUZZLES = WEB / "puzzles.json"
DAILY = [WEB / f"daily/{day}.json" for day in range(7)]  # from Monday
BOTS = ("easy", "medium")  # they keep different cards
MOST_CARDS = 5  # a larger hand makes a puzzle longer to read, and no better


@dataclass(frozen=True)
class Candidate:
    view: View
    proof: Proof

    def solution(self) -> list[str]:
        """The one to show: the shortest with the cards that most solutions use, as a player is likeliest to try."""
        hand = set(self.view.to_dict()["players"][self.view.turn]["hand"])
        cards = [hand & {action.split()[0] for action in solution} for solution in self.proof.solutions]
        return self.proof.solutions[cards.index(max(cards, key=cards.count))]

    def traits(self) -> set[str]:
        """What a player would notice about it. The set of puzzles should repeat these as little as it can."""
        entries = plan(self.view, self.solution())["entries"]
        deeds = [_deed(entry, self.view.seat) for entry in entries if entry["kind"] not in ("end", "board")]
        return {*deeds, " ".join(deeds), f"{len(self.view.to_dict()['players'])} players"}

    def difficulty(self) -> tuple[int, int, int]:
        return self.proof.grade, len(self.solution()), -len(self.proof.solutions)

    def to_dict(self) -> dict[str, Any]:
        view = self.view.to_dict()
        # Named by its content, so that a player's progress never passes to another puzzle.
        name = hashlib.sha256(json.dumps(view, sort_keys=True).encode()).hexdigest()[:8]
        return {"id": name, "grade": self.proof.grade, "view": view, "solution": self.solution()}


def varied(candidates: list[Candidate], count: int) -> list[Candidate]:
    """Takes, again and again, the candidate whose traits have been shown least."""
    chosen: list[Candidate] = []
    left = [(candidate, candidate.traits()) for candidate in candidates]
    shown: Counter[str] = Counter()
    for _ in range(min(count, len(left))):
        best, traits = max(left, key=lambda pair: sum(1 / (1 + shown[trait]) ** 2 for trait in sorted(pair[1])))
        chosen.append(best)
        shown.update(traits)
        left.remove((best, traits))
    return chosen


def has_idle_dash(proof: Proof) -> bool:
    """Whether a dash is played only because boarding needs a turn with steps."""
    *_, pick, last = ["", *proof.solutions[0]]
    return pick.startswith("dash") and last.endswith("board")


def read(path: Path) -> list[dict[str, Any]]:
    puzzles: list[dict[str, Any]] = json.loads(path.read_text(encoding="utf-8"))["puzzles"]
    return puzzles


def write(path: Path, puzzles: list[dict[str, Any]]) -> None:
    lines = ",\n".join(json.dumps(puzzle, separators=(",", ":")) for puzzle in puzzles)
    path.write_text(f'{{"puzzles":[\n{lines}\n]}}\n', encoding="utf-8")


def _deed(entry: dict[str, Any], seat: int | None) -> str:
    name: str = entry.get("card", entry["kind"])
    return f"{name} a rival" if entry.get("owner", seat) != seat else name
