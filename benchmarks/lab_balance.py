"""Writes a report on each built-in edition at each table size, and prints the figures of docs/balance.md."""

import argparse
import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from spacemaze.rules.editions.built_in import BUILT_IN


def report(folder: Path, edition: str, players: int, games: int, jobs: int | None) -> dict:
    page = folder / f"{edition}-{players}.html"
    options = ["--edition", edition, "--players", players, "--games", games, "--report", page, "--json"]
    options += ["--jobs", jobs] if jobs else []
    return json.loads(subprocess.check_output([sys.executable, "-m", "spacemaze", "simulate", *map(str, options)]))


def figure(estimate: dict | None, scale: int = 100, digits: int = 0) -> str:
    if estimate is None or estimate["high"] is None:
        return "too few games"
    value, low, high = (f"{scale * estimate[key]:.{digits}f}" for key in ("value", "low", "high"))
    return f"{value} ({low}–{high})"


def print_figures(results: list[dict], columns: dict[str, Callable[[dict], object]]) -> None:
    print("| edition, players | " + " | ".join(columns) + " |\n|---" + "|--:" * len(columns) + "|")
    for result in results:
        cells = " | ".join(str(cell(result)) for cell in columns.values())
        print(f"| `{result['edition']}`, {len(result['bots'])} | {cells} |")
    print()


def card_played(card: str) -> Callable[[dict], str]:
    return lambda result: f"{100 * result['cards'][card]['played']['value']:.0f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("editions", nargs="*", default=BUILT_IN)
    parser.add_argument("--games", type=int, default=3000, help="in each of a report's three studies")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--out", type=Path, default=Path("dist/balance"))
    given = parser.parse_args()
    given.out.mkdir(parents=True, exist_ok=True)
    results = [
        report(given.out, edition, players, given.games, given.jobs)
        for edition in given.editions
        for players in (2, 3, 4)
    ]
    print_figures(
        results,
        {
            "unfinished": lambda result: result["unfinished"],
            "median rounds": lambda result: figure(result["median"], 1),
            "wins by seat, %": lambda result: " · ".join(map(figure, result["seat_win_rates"])),
            "robberies a game": lambda result: figure(result["robberies"], 1, 1),
            "wins from behind, %": lambda result: figure(result["comeback_rate"]),
            "the layout's part, %": lambda result: figure(result["layout_share"]),
            "one `medium` among `easy` wins, %": lambda result: figure(result["skill"]["win_rate"]),
        },
    )
    print_figures(results, {f"`{card}`": card_played(card) for card in results[0]["cards"]})
