"""A player's wins and losses against each bot and each person."""

from collections.abc import Iterable

from spacemaze.page.shapes import Score
from spacemaze.table.keys import PlayerId
from spacemaze.table.outcomes import WON, Outcome, Place


def rival_id(place: Place) -> str:
    """A guest or a program is known only by name. The quotes keep it apart from a bot's."""
    return place.player or place.bot or f'"{place.name}"'


def scores(outcomes: Iterable[Outcome], player: PlayerId) -> list[Score]:
    """A win is against everyone else at the table, and a loss only against the winner. The latest rival is first."""
    found: dict[str, Score] = {}
    for outcome in sorted(outcomes, key=lambda each: -each.at):
        own = outcome.place_of(player)
        if own is None or outcome.uncounted in ("mission", "stopped", "forked"):
            continue
        won = own.rank == WON
        rivals = {rival_id(place): place for place in outcome.places if place is not own and (won or place.rank == WON)}
        for rival, place in rivals.items():
            score = found.setdefault(rival, {"id": rival, "name": place.name, "won": 0, "lost": 0})
            score["won" if won else "lost"] += 1
    return list(found.values())
