"""What the page asks in order to learn from a game, and the files that it hands in. See docs/page-protocol.md."""

import gzip
from typing import Any

from fastapi import APIRouter, Request
from pydantic import Field
from starlette.responses import Response

from spacemaze import scene
from spacemaze.record_file import read_record
from spacemaze.rules.edition_file import read_edition, write_edition
from spacemaze.rules.edition_table import load_edition
from spacemaze.rules.position import View
from spacemaze.server.answers import answer
from spacemaze.server.bodies import Body, Notation
from spacemaze.server.calls import AnyCall, KeyedCall, hand_over, house_of, visitor_of
from spacemaze.server.wire import encode
from spacemaze.table import afterwards, checks, play
from spacemaze.table.opening import NewTable
from spacemaze.table.refusals import TooLarge

router = APIRouter(include_in_schema=False)


class Fork(Body):
    at: int
    seat: int
    bot: str


class WholeEdition(Body):
    edition: dict[str, Any]


class Scratch(Body):
    view: dict[str, Any]
    actions: list[Notation] = Field(max_length=60)
    draws: list[Notation] = Field([], max_length=60)
    preview: Notation | None = None


@router.get("/ui/tables/{id}/hint")
async def hint(call: KeyedCall) -> Response:
    table = await call.room.refresh()
    found = await call.house.study.hint(call.visitor.client, play.view_for_hint(table, call.key))
    return answer({"version": table.version, **found})


@router.get("/ui/tables/{id}/replay")
async def replay(request: Request, call: AnyCall) -> Response:
    table, seat = await call.look()
    checks.started(table)
    record = await call.record(table)
    packed = "gzip" in request.headers.get("accept-encoding", "")

    def frames() -> bytes:
        content = encode(afterwards.replay(table, record, seat))
        return gzip.compress(content, compresslevel=5) if packed else content

    headers = {"cache-control": "no-store"} | ({"content-encoding": "gzip"} if packed else {})
    return Response(await call.house.study.compute(call.visitor.client, frames), 200, headers, "application/json")


@router.post("/ui/tables/{id}/review")
async def review(call: AnyCall) -> Response:
    checks.over((await call.look())[0])
    return answer(await call.house.study.review(call.visitor.client, call.room))


@router.post("/ui/tables/{id}/fork")
async def fork(call: AnyCall, body: Fork) -> Response:
    house, visitor = call.house, call.visitor
    table, _ = await call.look()
    checks.over(table)
    record, now = await call.record(table), await house.storage.now()
    new = await house.study.compute(
        visitor.client, lambda: afterwards.fork(table, record, body.at, body.seat, body.bot, now, visitor.keyring)
    )
    return await hand_over(house, visitor, new)


@router.post("/ui/records")
async def open_record(request: Request) -> Response:
    house, visitor, data = house_of(request), visitor_of(request), await request.body()
    limit, now = house.limits.actions_per_table, await house.storage.now()

    def bring_in() -> NewTable:
        record = read_record(data)
        # A game is stopped only after the click that takes it to the limit.
        if len(record.actions) > limit + play.MOST_IN_A_CLICK * 2:
            raise TooLarge("record_too_long", f"This server takes games of up to {limit} actions.", limit=limit)
        return afterwards.bring_in(record, now, visitor.keyring)

    return await hand_over(house, visitor, await house.study.compute(visitor.client, bring_in))


@router.post("/ui/editions")
async def open_edition(request: Request) -> Response:
    data = await request.body()
    edition = await house_of(request).study.compute(visitor_of(request).client, lambda: read_edition(data))
    return answer({"edition": edition.table()})


@router.post("/ui/editions/file")
async def edition_as_file(request: Request, body: WholeEdition) -> Response:
    def work() -> str:
        return write_edition(load_edition(body.edition))

    return answer({"text": await house_of(request).study.compute(visitor_of(request).client, work)})


@router.post("/ui/sandbox")
async def sandbox(request: Request, body: Scratch) -> Response:
    def work() -> dict[str, Any]:
        return scene.sandbox(View.from_dict(body.view), body.actions, body.draws, body.preview)

    return answer(await house_of(request).study.compute(visitor_of(request).client, work))
