"""Fits the review's chance to win, then checks it on other games: `python -m training.fit_chance`.

Run it whenever the bots' weights change. It prints the tables of docs/coach.md.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, special

from spacemaze.coach.chances import FEATURES, features
from spacemaze.rules.editions.loading import load_edition
from spacemaze.rules.position import state_of
from training.bot_games import play

WEIGHTS = Path(__file__).parent.parent / "src/spacemaze/coach/chances.json"
PLAYERS = (2, 3, 4)
BINS = 10
EDITIONS = {
    "standard": "standard",
    "heist": "heist",
    "six tokens to win": load_edition("standard").to_dict() | {"tokens": {"grab": 0, "delivery": 1, "win": 6}},
}

Array = NDArray[np.float64]
Game = tuple[Array, int]  # the features by moment, seat and feature; and the winner
Forecast = tuple[Array, Array]  # of one game, by moment and seat: the chances, and 1 for the winner


def games(bot: str, players: int, edition: str, count: int, purpose: str) -> Iterator[Game]:
    """The moments that a review's graph shows. A game that does not end is left out."""
    rng = Random(f"{purpose} {bot} {players} {edition}")
    for _ in range(count):
        record = play([bot] * players, rng, EDITIONS[edition])
        if (winner := record.final().winner) is not None:
            shown = [position for position in record.replay() if position.phase in ("roll", "pick", "discard")]
            yield np.array([features(state_of(position)) for position in shown]), winner


def fit(played: list[Game]) -> Array:
    """The weights under which the real winners were likeliest."""
    seen = np.concatenate([moments for moments, _ in played])
    of_winners = np.concatenate([moments[:, winner] for moments, winner in played]).mean(axis=0)

    def surprise(weights: Array) -> tuple[float, Array]:
        scores = seen @ weights
        expected = np.einsum("ms,msk->k", special.softmax(scores, axis=1), seen) / len(seen)
        return special.logsumexp(scores, axis=1).mean() - of_winners @ weights, expected - of_winners

    weights: Array = optimize.minimize(surprise, np.zeros(len(FEATURES)), jac=True).x
    return weights.round(4)


def forecast(game: Game, weights: Array) -> Forecast:
    moments, winner = game
    chances = special.softmax(moments @ weights, axis=1)
    return chances, np.broadcast_to(np.arange(chances.shape[1]) == winner, chances.shape).astype(float)


def bins(forecasts: list[Forecast]) -> Array:
    """By game and by tenth of the scale: how many chances were given, their sum, and how many came true."""
    rows = []
    for chances, won in forecasts:
        tenth = np.minimum(chances.ravel() * BINS, BINS - 1).astype(int)
        rows.append([np.bincount(tenth, part, BINS) for part in (None, chances.ravel(), won.ravel())])
    return np.array(rows)


def calibration_rows(forecasts: list[Forecast]) -> Iterator[str]:
    by_game = bins(forecasts)
    count, given, won = by_game.sum(axis=0)
    # The moments of one game share its winner, so the error is reckoned over games.
    error = np.sqrt(((by_game[:, 2] - by_game[:, 0] * won / count) ** 2).sum(axis=0)) / count
    for tenth in range(BINS):
        shares = f"{given[tenth] / count[tenth]:.1%} | {won[tenth] / count[tenth]:.1%} ± {196 * error[tenth]:.1f}"
        yield f"| {10 * tenth} to {10 * tenth + 10}% | {count[tenth]:,.0f} | {shares} |"


def scores(forecasts: list[Forecast]) -> str:
    """The games, the mean gap between a tenth's chance and its wins, and the Brier score beside that of even odds."""
    count, given, won = bins(forecasts).sum(axis=0)
    brier = np.concatenate([((chances - wins) ** 2).sum(axis=1) for chances, wins in forecasts]).mean()
    even = np.concatenate([np.full(len(chances), 1 - 1 / chances.shape[1]) for chances, _ in forecasts]).mean()
    return f"{len(forecasts):,} | {100 * np.abs(given - won).sum() / count.sum():.1f} | {brier:.3f} | {even:.3f}"


def check(weights: dict[int, Array], count: int) -> None:
    def forecasts(bot: str, players: int, edition: str, number: int) -> list[Forecast]:
        return [forecast(game, weights[players]) for game in games(bot, players, edition, number, "check")]

    standard = {players: forecasts("medium", players, "standard", count) for players in PLAYERS}
    print("| chance given | times | on average | won, with 95% margin |\n|---|--:|--:|--:|")
    print(*calibration_rows([one for players in PLAYERS for one in standard[players]]), sep="\n")
    print("\n| bots | edition | players | games | mean gap, points | Brier score | of even odds |")
    print("|---|---|---|--:|--:|--:|--:|")
    for players in PLAYERS:
        print(f"| `medium` | standard | {players} | {scores(standard[players])} |", flush=True)
    for bot, edition in (("medium", "heist"), ("medium", "six tokens to win"), ("easy", "standard")):
        others = [one for players in PLAYERS for one in forecasts(bot, players, edition, count // 5)]
        print(f"| `{bot}` | {edition} | 2 to 4 | {scores(others)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500, help="standard games for each size of table, at least 50")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    if options.games < 50:
        parser.error("fewer than 50 games leave some tenths of the scale empty")
    shares = {"standard": options.games, "heist": options.games // 5, "six tokens to win": options.games // 3}
    weights = {
        players: fit([game for name, count in shares.items() for game in games("medium", players, name, count, "fit")])
        for players in PLAYERS
    }
    named = {players: dict(zip(FEATURES, weights[players].tolist(), strict=True)) for players in PLAYERS}
    options.out.write_text(json.dumps(named, indent=2) + "\n", encoding="utf-8")
    check(weights, options.games)


if __name__ == "__main__":
    main()
