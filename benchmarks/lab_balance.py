"""Writes a report on each built-in edition at each table size, and prints the tables of docs/balance.md.

Usage: python benchmarks/lab_balance.py FOLDER [GAMES IN EACH STUDY]
"""

import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from spacemaze.rules.editions.loading import BUILT_IN


def report(folder: Path, edition: str, players: int, games: str) -> dict:
    page = folder / f"{edition}-{players}.html"
    options = ["--edition", edition, "--players", str(players), "--games", games, "--report", str(page), "--json"]
    answer = subprocess.run(
        [sys.executable, "-m", "spacemaze", "simulate", *options], stdout=subprocess.PIPE, check=True
    )
    return json.loads(answer.stdout) | {"link": f"[{edition}, {players}]({folder.name}/{page.name})"}


def figure(estimate: dict | None, scale: int = 100, digits: int = 0) -> str:
    if estimate is None or estimate["high"] is None:
        return "too few games"
    value, low, high = (f"{scale * estimate[key]:.{digits}f}" for key in ("value", "low", "high"))
    return f"{value} ({low}–{high})"


def print_table(results: list[dict], rows: dict[str, Callable[[dict], object]]) -> None:
    print("| | " + " | ".join(result["link"] for result in results) + " |\n|---" + "|--:" * len(results) + "|")
    for name, cell in rows.items():
        print(f"| {name} | " + " | ".join(str(cell(result)) for result in results) + " |")
    print()


def seat_wins(seat: int) -> Callable[[dict], str]:
    return lambda result: figure(result["seat_win_rates"][seat]) if seat < len(result["bots"]) else ""


def card_played(card: str) -> Callable[[dict], str]:
    return lambda result: figure(result["cards"][card]["played"])


if __name__ == "__main__":
    folder, games = Path(sys.argv[1]), sys.argv[2] if len(sys.argv) > 2 else "3000"
    folder.mkdir(parents=True, exist_ok=True)
    results = [report(folder, edition, players, games) for edition in BUILT_IN for players in (2, 3, 4)]
    print_table(
        results,
        {
            "unfinished": lambda result: result["unfinished"],
            "median rounds": lambda result: figure(result["median"], 1),
            **{f"wins by seat {seat}, %": seat_wins(seat) for seat in range(4)},
            "robberies a game": lambda result: figure(result["robberies"], 1, 1),
            "wins from behind, %": lambda result: figure(result["comeback_rate"]),
            "the layout's part, %": lambda result: figure(result["layout_share"]),
            "wins by one `medium` among `easy`, %": lambda result: figure(result["skill"]["win_rate"]),
        },
    )
    cards = results[0]["cards"]
    by_use = sorted(cards, key=lambda card: -cards[card]["played"]["value"])
    print_table(results, {f"`{card}`": card_played(card) for card in by_use})
