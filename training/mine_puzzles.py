"""Mines the puzzles from games between bots: `python -m training.mine_puzzles`. See docs/coach.md."""

import argparse
import hashlib
import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from spacemaze import View
from spacemaze.coach.solver import Proof, solve
from spacemaze.scene.sandbox import plan
from training.bot_games import play

PUZZLES = Path(__file__).parent.parent / "src/spacemaze/web/puzzles.json"
BOTS = ("easy", "medium")  # they keep different cards
MOST_CARDS = 5  # a larger hand makes a puzzle longer to read, and no better


class Grade(NamedTuple):
    dice: int
    puzzles: int
    candidates: int  # to choose them from. Those of three dice are rare, and slow to prove
    most_solutions: int


GRADES = {
    1: Grade(dice=1, puzzles=10, candidates=120, most_solutions=2),
    2: Grade(dice=1, puzzles=12, candidates=300, most_solutions=2),
    3: Grade(dice=2, puzzles=24, candidates=4000, most_solutions=10),
    4: Grade(dice=3, puzzles=14, candidates=80, most_solutions=12),
    5: Grade(dice=3, puzzles=12, candidates=80, most_solutions=1),
}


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


def mine(grades: list[int], seed: int) -> list[Candidate]:
    """Plays until each of these grades has its candidates."""
    rng = Random(seed)
    found: list[Candidate] = []
    lacking = Counter({number: GRADES[number].candidates for number in grades})
    game = 0
    while +lacking:
        game += 1
        used_round = 0  # two moments of one round are nearly one puzzle
        record = play(rng.choices(BOTS, k=2 + game % 3), rng)
        for view in (position.view(position.turn) for position in record.replay() if position.phase == "pick"):
            hand = view.to_dict()["players"][view.turn]["hand"]
            if +lacking and view.round > used_round and len(hand) <= MOST_CARDS:
                proof = solve(view, most_dice=GRADES[max(+lacking)].dice)
                if proof is not None and lacking[proof.grade] > 0 and _is_fair(proof):
                    found.append(Candidate(view, proof))
                    lacking[proof.grade] -= 1
                    used_round = view.round
        print(f"{game} games; lacking, by grade: {dict(+lacking)}", flush=True)
    return found


def varied(candidates: list[Candidate]) -> list[Candidate]:
    """Takes, again and again, the candidate whose traits its grade has shown least."""
    chosen: list[Candidate] = []
    for number, grade in GRADES.items():
        left = [(candidate, candidate.traits()) for candidate in candidates if candidate.proof.grade == number]
        shown: Counter[str] = Counter()
        for _ in range(min(grade.puzzles, len(left))):
            best, traits = max(left, key=lambda pair: sum(1 / (1 + shown[trait]) ** 2 for trait in sorted(pair[1])))
            chosen.append(best)
            shown.update(traits)
            left.remove((best, traits))
    return chosen


def proved_again() -> list[Candidate]:
    """The stored puzzles, graded by today's rules. One that can no longer be solved is dropped."""
    views = [View.from_dict(puzzle["view"]) for puzzle in json.loads(PUZZLES.read_text(encoding="utf-8"))["puzzles"]]
    return [Candidate(view, proof) for view in views if (proof := solve(view)) is not None]


def _is_fair(proof: Proof) -> bool:
    """Few solutions, and no dash that is played only because boarding needs a turn with steps."""
    idle_dash = proof.solutions[0][-2].startswith("dash")
    return len(proof.solutions) <= GRADES[proof.grade].most_solutions and not idle_dash


def _deed(entry: dict[str, Any], seat: int | None) -> str:
    name: str = entry.get("card", entry["kind"])
    return f"{name} a rival" if entry.get("owner", seat) != seat else name


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--grades", type=int, nargs="*", choices=GRADES, default=list(GRADES), help="to mine anew")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=PUZZLES)
    options = parser.parse_args()
    kept = [puzzle for puzzle in proved_again() if puzzle.proof.grade not in options.grades]
    puzzles = sorted(kept + varied(mine(options.grades, options.seed)), key=Candidate.difficulty)
    lines = ",\n".join(json.dumps(puzzle.to_dict(), separators=(",", ":")) for puzzle in puzzles)
    options.out.write_text(f'{{"puzzles":[\n{lines}\n]}}\n', encoding="utf-8")
    print(f"Wrote {len(puzzles)} puzzles to {options.out}.")


if __name__ == "__main__":
    main()
