"""Learning from a game: hints, lessons and puzzles, the replay and the review."""

from functools import partial
from typing import Annotated, Any

from pydantic import Field

from spacemaze import coach
from spacemaze.coach.lessons import Task, progress
from spacemaze.page.bodies import Notation
from spacemaze.page.editions import edition_shown
from spacemaze.page.frames import frames
from spacemaze.page.host import Host
from spacemaze.page.requests.registry import request
from spacemaze.page.rooms.room import Room
from spacemaze.page.shapes import HintAt, LessonState, ReplayPiece, ReviewProgress
from spacemaze.rules.editions.loading import is_edited
from spacemaze.rules.position import View, state_of
from spacemaze.scene import sandbox as scene_sandbox
from spacemaze.scene.shapes import Preview, SandboxState
from spacemaze.table import checks, missions, play
from spacemaze.table.keys import player_of

Some = Annotated[list[Notation], Field(max_length=60)]
Tasks = Annotated[list[Task], Field(max_length=8)]


@request
async def hint(host: Host, room: Room) -> HintAt:
    table = await room.refresh()
    view = play.view_for_hint(table, host.key)
    seats = [seat.public() for seat in table.seats]
    found = await host.workers.hint(host.client, lambda seconds: partial(coach.hint, view, seconds, seats))
    # Stored first, so that no hint is seen that has not been counted.
    await host.change(room, missions.note_hint)
    return {"version": table.version, **found}


@request
async def own_view(host: Host, room: Room) -> dict[str, Any]:
    """For the analysis board to start from."""
    table = await room.refresh()
    seat = checks.seated(table, host.key)
    checks.started(table)
    return table.position.view(seat).to_dict()


@request
async def sandbox(host: Host, view: dict[str, Any], actions: Some, draws: Some) -> SandboxState:
    """It takes no key, and stores nothing."""
    return await host.work(lambda: scene_sandbox.sandbox(View.from_dict(view), actions, draws))


@request
async def lesson(host: Host, view: dict[str, Any], actions: Some, draws: Some, tasks: Tasks) -> LessonState:
    state = await sandbox(host, view, actions, draws)
    return {**state, "progress": await host.work(lambda: progress(View.from_dict(view), actions, draws, tasks))}


@request
async def sandbox_preview(host: Host, view: dict[str, Any], actions: Some, draws: Some, action: Notation) -> Preview:
    return await host.work(lambda: scene_sandbox.sandbox_preview(View.from_dict(view), actions, draws, action))


@request
async def replay(host: Host, room: Room, at: Annotated[int, Field(ge=0)] = 0) -> ReplayPiece:
    """The piece of the game that holds moment `at`. While the game is running, only as the key's seat saw it."""
    table = await room.refresh()
    seat = checks.lone_viewer(table, host.key)
    checks.started(table)
    played_here = table.origin != "opened"
    record = await room.record(host.client, table)
    shown = range(len(table.seats)) if table.status == "over" else [] if seat is None else [seat]
    start, piece = await host.long_work(partial(frames, record, at, shown))
    return {
        "status": table.status,
        "result": table.result,
        "seats": [seat.public() for seat in table.seats],
        "edition": edition_shown(state_of(table.opening).edition),
        "edited": is_edited(state_of(table.opening).edition),
        "head_start": table.head_start,
        "mine": table.seats_of(host.key) if played_here else [],
        "own": table.seat_of(player_of(host.key) or host.key) if played_here else None,
        "last": len(record.actions),
        "start": start,
        "frames": piece,
    }


@request
async def review(host: Host, room: Room) -> ReviewProgress:
    checks.over(await room.refresh())
    return await host.rooms.reviews.progress(host.client, room)


@request
async def highlights(host: Host, room: Room) -> coach.Highlights:
    table = await room.refresh()
    checks.over(table)
    return await host.long_work(partial(coach.highlights, await room.record(host.client, table)))


@request
async def record(host: Host, room: Room) -> dict[str, Any]:
    table = await room.refresh()
    checks.viewer(table, host.key)
    checks.over(table)
    return (await room.record(host.client, table)).to_dict()
