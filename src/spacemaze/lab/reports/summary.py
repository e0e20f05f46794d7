"""What `simulate` tells of a match, as JSON and for the terminal. It needs no extra."""

import math
from typing import Any

from rich.console import Group
from rich.table import Table
from rich.text import Text

from spacemaze.estimates import Estimate
from spacemaze.lab.reports import wording
from spacemaze.lab.reports.wording import PERCENT, ROUNDS
from spacemaze.lab.stats.tally import Tally


def estimate_json(estimate: Estimate | None) -> dict[str, Any] | None:
    """As JSON, which has no infinity."""
    return estimate and {key: None if math.isinf(value) else value for key, value in estimate._asdict().items()}


def as_json(tally: Tally) -> dict[str, Any]:
    match, median = tally.match, tally.lengths.median()
    places = range(match.seats)
    return {
        "edition": match.edition.name,
        "bots": match.names,
        "seed": match.seed,
        "max_rounds": match.max_rounds,
        "games": tally.ratio("unfinished").bottom,
        "unfinished": tally.ratio("unfinished").top,
        "wins": [tally.ratio("bot", bot).top for bot in places],
        "median_rounds": median and (int(median.value) if median.value.is_integer() else median.value),
        "win_rates": [estimate_json(tally.ratio("bot", bot).share()) for bot in places],
        "seat_win_rates": [estimate_json(tally.ratio("seat", seat).share()) for seat in places],
        "unfinished_rate": estimate_json(tally.ratio("unfinished").share()),
        "median": estimate_json(median),
        "comeback_rate": estimate_json(tally.ratio("comebacks").share()),
        "cards": {
            card: {use: estimate_json(tally.ratio(use, card).share()) for use in ("played", "discarded", "left")}
            for card in match.edition.card_by_id
        },
    }


def for_terminal(tally: Tally) -> Group:
    match, unfinished = tally.match, tally.ratio("unfinished")
    # Between copies of one bot, only the seat can matter.
    kind = "bot" if len(set(match.names)) > 1 else "seat"
    rows = []
    for place in range(match.seats):
        wins = tally.ratio(kind, place)
        share = wins.share()
        name = wording.bot_name(match, place) if kind == "bot" else f"{place}{'' if place else ' (plays first)'}"
        rows.append([name, f"{wins.top:,}", wording.value(share, PERCENT), wording.interval(share, PERCENT)])
    return Group(
        Text(f"{match.title}: {wording.setting(match, unfinished.bottom)}\n"),
        grid([kind.title(), "Wins", "Of finished games", "95% interval"], rows),
        Text(f"\nUnfinished after {wording.counted(match.max_rounds, 'round')}: {unfinished.top:,}"),
        Text(f"Median rounds: {median_rounds(tally)}"),
    )


def median_was_cut_off(tally: Tally) -> bool:
    unfinished = tally.ratio("unfinished")
    return 2 * unfinished.top >= unfinished.bottom > 0


def median_rounds(tally: Tally) -> str:
    unfinished = tally.ratio("unfinished")
    if median_was_cut_off(tally):
        return f"not known, as {unfinished.top:,} of {wording.counted(unfinished.bottom, 'game')} were stopped"
    return wording.in_full(tally.lengths.median(), ROUNDS)


def grid(headings: list[str], rows: list[list[str]]) -> Table:
    """Every cell is shown as it is, and never read as markup."""
    laid_out = Table(box=None, pad_edge=False)
    for number, heading in enumerate(headings):
        laid_out.add_column(Text(heading), justify="right" if number else "left", overflow="fold")
    for row in rows:
        laid_out.add_row(*map(Text, row))
    return laid_out
