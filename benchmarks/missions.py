"""Bots play every mission in the player's seat. The same seeds give the same results on any machine.

    python -m benchmarks.missions [--games N] [--jobs J] [MISSION ...]

It prints the table of docs/journey.md. With no mission named, it then says which of the journey's aims are missed, and
fails if any is.
"""

import argparse
import statistics
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import groupby, pairwise
from random import Random
from typing import NamedTuple

from spacemaze import bots
from spacemaze.missions.journey import missions, steps
from spacemaze.missions.mission import Mission
from spacemaze.missions.terms import Tally, tally_after

SKILLED = ("lepus", "lynx", "medium")  # weak, middling and strong
PLAYERS = ("random", "easy", *SKILLED)
LAST_ROUND = 40  # a game that goes on longer counts as lost


class Game(NamedTuple):
    tally: Tally
    won: bool


class Row(NamedTuple):
    mission: str
    wins: dict[str, float]  # by bot
    stars: list[float]  # of the bot that earned each most often
    rounds: float  # the median, of the skilled bots' games

    @property
    def ease(self) -> float:
        return statistics.mean(self.wins[bot] for bot in SKILLED)


def play(mission: Mission, player: str, number: int) -> Game:
    rng = Random(f"{mission.id} {number}")
    position = mission.opening().sample(rng)
    opening, actions = position.copy(), []
    team = [bots.create(each.rival or player, rng.getrandbits(32)) for each in mission.teams]
    while position.winner is None and not mission.time_is_up(position) and position.round <= LAST_ROUND:
        by_chance = position.phase in ("roll", "draw")
        action = position.chance(rng) if by_chance else team[position.turn].choose(position.view(position.turn))
        position.apply(action)
        actions.append(str(action))
    return Game(tally_after(Tally(), opening, actions), mission.is_met(position))


def measure(mission_id: str, games: int) -> Row:
    mission = missions()[mission_id]
    played = {bot: [play(mission, bot, number) for number in range(games)] for bot in PLAYERS}
    earned = {bot: _shares_of_stars(mission, played[bot]) for bot in PLAYERS}
    return Row(
        mission_id,
        {bot: shares[0] for bot, shares in earned.items()},
        [max(shares) for shares in zip(*earned.values(), strict=True)],
        statistics.median(game.tally["round"] for bot in SKILLED for game in played[bot]),
    )


def _shares_of_stars(mission: Mission, games: list[Game]) -> list[float]:
    judged = [mission.judge(game.tally, met=game.won) for game in games]
    return [statistics.mean(star["mark"] == "earned" for star in stars) for stars in zip(*judged, strict=True)]


def missed_aims(rows: list[Row]) -> Iterator[str]:
    for row in rows:
        if not all(row.stars):
            yield f"No bot earns one of the stars of {row.mission}."
        if row.wins["random"] > 0.05:
            yield f"random wins {row.mission} in over 5% of games."
        if not 3 <= row.rounds <= 10:
            yield f"{row.mission} does not take 3 to 10 rounds."
    if rows[0].wins["lepus"] < 0.8:
        yield "lepus wins the first mission in under 80% of games."
    if not 0.2 <= rows[-1].wins["medium"] <= 0.6:
        yield "medium does not win the last mission in 20% to 60% of games."
    for (_, earlier), (chapter, later) in pairwise(ease_by_chapter(rows).items()):
        if later >= earlier:
            yield f"The chapter {chapter} is no harder than the one before."
    if statistics.median(row.rounds for row in rows) > 8:
        yield "The median mission takes over 8 rounds."


def ease_by_chapter(rows: list[Row]) -> dict[str, float]:
    chapters = groupby(rows, lambda row: steps()[row.mission].chapter)
    return {chapter: statistics.mean(row.ease for row in some) for chapter, some in chapters}


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("chosen", nargs="*", metavar="MISSION")
    parser.add_argument("--games", type=int, default=200, help="of each bot in each mission")
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    if unknown := set(options.chosen) - set(missions()):
        parser.error(f"there is no mission {min(unknown)}: choose from {', '.join(missions())}")

    print("| chapter | mission |", *(f"`{bot}` |" for bot in PLAYERS), "second star | third star | rounds |")
    print("|---|---|" + "--:|" * (len(PLAYERS) + 3))
    rows = []
    with ProcessPoolExecutor(options.jobs) as workers:
        for row in workers.map(partial(measure, games=options.games), options.chosen or missions()):
            shares = (f"{100 * share:.0f} |" for share in (*row.wins.values(), *row.stars[1:]))
            print(f"| {steps()[row.mission].chapter} | `{row.mission}` |", *shares, f"{row.rounds:g} |", flush=True)
            rows.append(row)
    print("\nWins of the skilled bots, by chapter:", *(f"{ease:.0%}" for ease in ease_by_chapter(rows).values()))
    print(f"The median mission takes {statistics.median(row.rounds for row in rows):g} rounds.")
    if not options.chosen and (missed := list(missed_aims(rows))):
        sys.exit("\n".join(missed))


if __name__ == "__main__":
    main()
