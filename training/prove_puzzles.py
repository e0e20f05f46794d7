"""Proves every stored puzzle with the solver: `python -m training.prove_puzzles`."""

import sys
from typing import Any

from spacemaze import View
from spacemaze.coach.solver import solve
from training.mine_daily import DAYS, prove
from training.puzzles import DAILY, PUZZLES, read


def holds(puzzle: dict[str, Any], day: int | None = None) -> bool:
    """Whether the solver gives its grade and its solution, and a daily puzzle suits its day."""
    view = View.from_dict(puzzle["view"])
    proof = solve(view) if day is None else prove(view, puzzle["kind"], DAYS[day].dice)
    if proof is None or (day is not None and not DAYS[day].suits(proof)):
        return False
    return proof.grade == puzzle["grade"] and puzzle["solution"] in proof.solutions


def main() -> None:
    failed: list[str] = []
    for day, path in [(None, PUZZLES), *enumerate(DAILY)]:
        puzzles = read(path)
        wrong = [puzzle["id"] for puzzle in puzzles if not holds(puzzle, day)]
        print(f"{path.name}: {len(puzzles) - len(wrong)} of {len(puzzles)} proved.", flush=True)
        failed += wrong
    if failed:
        sys.exit(f"Not proved: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
