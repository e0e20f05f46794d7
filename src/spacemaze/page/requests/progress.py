"""What a player has earned."""

from typing import Annotated

from pydantic import Field, ValidationError

from spacemaze.page import hand_over as earlier
from spacemaze.page.bodies import Token, malformed
from spacemaze.page.host import Host
from spacemaze.page.progress import ladder, puzzles, stored
from spacemaze.page.progress.journey import Way
from spacemaze.page.progress.scores import rival_id, scores
from spacemaze.page.progress.stored import Attempt, Progress
from spacemaze.page.requests.registry import request
from spacemaze.page.rooms.room import Room
from spacemaze.page.shapes import Done, Earned, Ending, Rating, Score
from spacemaze.table import checks
from spacemaze.table.keys import PlayerId
from spacemaze.table.outcomes import Outcome
from spacemaze.table.rating import GAMES_TO_RANK

Id = Annotated[str, Field(pattern="^[a-z0-9_]{1,40}$")]
Day = Annotated[int, Field(ge=0, le=100_000)]  # the device's own date, in days since 1970

_DAYS_SHOWN = 31
_MOST_SCORES = 100


@request
async def progress(host: Host, today: Day) -> Earned:
    kept, outcomes = await stored.read(host), await host.store.outcomes(host.player)
    duels = ladder.duels(kept, outcomes, host.player).values()
    way = Way(kept, outcomes, host.player)
    return {
        "next_rival": ladder.next_rival(kept, duels),
        "beaten": list({duel.rival: None for duel in duels if duel.won}),
        "scores": await _with_present_names(host, scores(outcomes, host.player)),
        "lessons": kept.lessons,
        "puzzles": {puzzle: puzzles.solving(attempt) for puzzle, attempt in kept.puzzles.items()},
        "daily": {day: puzzles.solving(each) for day, each in kept.daily.items() if abs(day - today) < _DAYS_SHOWN},
        "streak": puzzles.streak(kept.daily, today),
        "rules": [
            {"id": rules_id, "revision": rules.revision, "edition": rules.edition}  # type: ignore[typeddict-item]
            for rules_id, rules in reversed(kept.rules.items())
        ],
        "next_step": way.next_step(),
        "stars": len(way.stars),
    }


@request
async def finish_lesson(host: Host, lesson: Id) -> Done:
    def add(kept: Progress) -> None:
        kept.lessons = list(dict.fromkeys([*kept.lessons, lesson]))

    await stored.update(host, add)
    return {}


@request
async def note_puzzle(host: Host, puzzle: Id | Day, step: puzzles.Step, token: Token) -> Done:
    """A numbered puzzle is named by its id, and a daily one by its day."""

    def note(kept: Progress) -> None:
        new = Attempt()
        attempt = (
            kept.daily.setdefault(puzzle, new) if isinstance(puzzle, int) else kept.puzzles.setdefault(puzzle, new)
        )
        puzzles.note(attempt, step, token)

    await stored.update(host, note)
    return {}


@request
async def ending(host: Host, room: Room) -> Ending:
    checks.over(await room.refresh())
    player, kept, outcomes = host.player, await stored.read(host), await host.store.outcomes(host.player)
    outcome = next((each for each in outcomes if each.table == room.table.id), None)
    if outcome is None:
        return {"ladder": None, "uncounted": None, "rating": None, "scores": [], "onward": None, "ends_chapter": None}
    duels, rivals = ladder.duels(kept, outcomes, player), set(map(rival_id, outcome.places))
    counted = outcome.table in duels
    way = Way(kept, outcomes, player)
    # Someone who keeps to the ladder is not led away from it.
    step = outcome.mission or (duels[outcome.table].rival if counted and way.stars else None)
    return {
        "ladder": ladder.move_by(outcome.table, kept, duels) if counted else None,
        "uncounted": outcome.uncounted if not (counted or step) and ladder.duel_in(outcome, player) else None,
        "rating": _rating(outcome, outcomes, player),
        "scores": await _with_present_names(host, [each for each in scores(outcomes, player) if each["id"] in rivals]),
        "onward": way.onward(step) if step else None,
        "ends_chapter": way.chapter_ended_by(step) if step else None,
    }


@request
async def hand_over(host: Host, file: bytes) -> Done:
    """Any part of what a browser of version 0.1 stored, as JSON."""
    try:
        remembered = earlier.Remembered.model_validate_json(file)
    except ValidationError as error:
        raise malformed(error.errors()[0]) from None
    await earlier.hand_over(host, remembered)
    return {}


def _rating(outcome: Outcome, outcomes: list[Outcome], player: PlayerId) -> Rating | None:
    place = outcome.place_of(player)
    if place is None or place.rating is None:
        return None
    games = sum(each.rated and each.at <= outcome.at for each in outcomes)
    return {"before": place.rating[0], "after": place.rating[1], "games_to_rank": max(GAMES_TO_RANK - games, 0)}


async def _with_present_names(host: Host, found: list[Score]) -> list[Score]:
    people = [score for score in found if score["name"] is not None][:_MOST_SCORES]
    names = await host.store.names([PlayerId(score["id"]) for score in people])
    for score in people:
        score["name"] = names.get(PlayerId(score["id"])) or score["name"]
    return [*people, *(score for score in found if score["name"] is None)]
