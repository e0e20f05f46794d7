"""What the page asks of one table. See docs/page-protocol.md."""

import time
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field
from starlette.responses import Response

from spacemaze import scene
from spacemaze.server.answers import answer
from spacemaze.server.bodies import Body, Line, Notation, check_length
from spacemaze.server.calls import AnyCall, KeyedCall
from spacemaze.store import company, logs
from spacemaze.table import checks, opening, play, seating, undo
from spacemaze.table.events import Event
from spacemaze.table.keys import digest, new_key, new_table_id
from spacemaze.table.refusals import Invalid, NotFound
from spacemaze.table.state import Table

router = APIRouter(include_in_schema=False)
_AT = "/ui/tables/{id}"


class AtVersion(Body):
    version: int


class Click(AtVersion):
    actions: list[Notation] = Field(min_length=1, max_length=play.MOST_IN_A_CLICK)


class Agreement(Body):
    agree: bool


class Guest(Body):
    name: Line = ""


class BotChoice(Body):
    bot: str


class Remark(Body):
    text: Line


class RematchChoice(Body):
    same_maze: bool = False


@router.post(f"{_AT}/play")
async def click(call: KeyedCall, body: Click) -> Response:
    return await call.acknowledge(lambda table: play.play(table, call.key, body.version, body.actions))


@router.get(f"{_AT}/offers")
async def offers(call: AnyCall) -> Response:
    table, seat = await call.glance()
    checks.started(table)
    offered = await call.house.study.compute(call.visitor.client, lambda: scene.offers(table.position.view(seat)))
    return answer({"version": table.version, **offered})


@router.get(f"{_AT}/preview")
async def preview(call: KeyedCall, action: Annotated[Notation, Query()]) -> Response:
    table, _ = await call.glance()
    view = table.position.view(checks.player(table, call.key))
    checks.started(table)
    return answer({"version": table.version, **scene.preview(view, action)})


@router.post(f"{_AT}/undo")
async def take_back(call: KeyedCall, body: AtVersion) -> Response:
    return await call.acknowledge(lambda table: undo.undo(table, call.key, body.version))


@router.post(f"{_AT}/undo/answer")
async def answer_takeback(call: KeyedCall, body: Agreement) -> Response:
    return await call.acknowledge(lambda table: undo.answer(table, call.key, body.agree))


@router.post(f"{_AT}/sit")
async def sit(call: AnyCall, body: Guest) -> Response:
    name, key = check_length("name", body.name, call.house.limits.name_length), new_key()
    table = await call.change(lambda table: seating.sit(table, name, digest(key)))
    return answer({"version": table.version, "seat": table.seat_of(digest(key)), "key": key})


@router.post(f"{_AT}/start")
async def start(call: KeyedCall) -> Response:
    return await call.acknowledge(lambda table: seating.start(table, call.key))


@router.post(_AT + "/seats/{seat}/bot")
async def give_to_bot(call: KeyedCall, seat: int, body: BotChoice) -> Response:
    room = call.room
    await room.refresh_company()

    def decide(table: Table) -> list[Event]:
        present = room.audience.here | room.audience.elsewhere
        return seating.give_to_bot(table, call.key, seat, body.bot, present, room.idle_seat)

    return await call.acknowledge(decide)


@router.post(_AT + "/seats/{seat}/return")
async def come_back(call: KeyedCall, seat: int) -> Response:
    return await call.acknowledge(lambda table: seating.come_back(table, call.key, seat))


@router.post(_AT + "/seats/{seat}/free")
async def free(call: KeyedCall, seat: int) -> Response:
    return await call.acknowledge(lambda table: seating.free(table, call.key, seat))


@router.post(_AT + "/seats/{seat}/key")
async def replace_key(call: KeyedCall, seat: int) -> Response:
    key = new_key()
    table = await call.change(lambda table: seating.replace_key(table, call.key, seat, digest(key)))
    return answer({"version": table.version, "key": key})


@router.post(f"{_AT}/resign")
async def resign(call: KeyedCall) -> Response:
    return await call.acknowledge(lambda table: seating.resign(table, call.key))


@router.post(f"{_AT}/chat")
async def chat(call: KeyedCall, body: Remark) -> Response:
    house, table = call.house, await call.room.refresh()
    seat = checks.player(table, call.key)
    text = check_length("chat", body.text, house.limits.chat_length)
    if not text:
        raise Invalid("chat_empty", "There is nothing to say.")
    house.rates.chat.take(call.visitor.client)
    await house.storage.run(company.say, table.id, seat, table.seats[seat].name or "", text, time.time())
    await call.room.refresh_company()
    return answer({"version": table.version})


@router.post(f"{_AT}/rematch")
async def rematch(call: KeyedCall, body: RematchChoice) -> Response:
    house, next_id = call.house, new_table_id()
    table = await call.room.refresh()
    if opening.rematch(table, call.key, next_id):
        sequel = logs.Write(*opening.next_table(table, next_id, body.same_maze, await house.storage.now()))
        house.check_new_table(sequel.table, call.visitor.client)
        table = await call.change(lambda now: opening.confirm_rematch(now, table, call.key, next_id), sequel)
        if table.rematch == next_id:
            house.admit(sequel.table, call.visitor.client)
    return answer({"version": table.version, "id": table.rematch})


@router.delete(_AT)
@router.delete(f"{_AT}/")
async def delete(call: KeyedCall) -> Response:
    table = await call.room.refresh()
    checks.host(table, call.key)
    await call.house.storage.run(logs.remove_table, table.id)
    # Finding its table gone, the room tells its listeners.
    with suppress(NotFound):
        await call.room.refresh()
    return answer({"version": table.version})
