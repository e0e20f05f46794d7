"""The routes that outside programs rely on."""

import time
from difflib import get_close_matches
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from starlette.responses import Response

from spacemaze.server import bodies, messages
from spacemaze.server.answers import answer
from spacemaze.server.calls import AnyCall, Call, KeyedCall, hand_over, house_of, visitor_of
from spacemaze.server.settings import Limits
from spacemaze.store import logs
from spacemaze.table import checks, opening, play
from spacemaze.table.events import Options
from spacemaze.table.refusals import Invalid
from spacemaze.table.state import Table

_LONGEST_WAIT = 25
# A program that has its news needs a moment to think before it asks again.
_THINKING_TIME = 10

_MEANINGS = {
    400: "The request cannot be read.",
    401: "A key is needed, or this one does not fit.",
    403: "Not allowed now, or not from this origin.",
    404: "There is no such table.",
    409: "`version` is not the current one.",
    413: "The request is too large or too deep.",
    422: "The request is malformed, or against the rules.",
    429: "A rate limit was reached.",
    503: "The database cannot be used just now.",
}


def _refusals(*statuses: int) -> dict[int | str, dict[str, Any]]:
    return {status: {"model": bodies.RefusalAnswer, "description": _MEANINGS[status]} for status in statuses}


router = APIRouter(responses=_refusals(400, 403, 413, 429, 503))
_AT_A_TABLE = _refusals(401, 404, 422)
_NEEDS_KEY: dict[str, Any] = {"security": [{"key": []}]}
_MAY_HAVE_KEY: dict[str, Any] = {"security": [{"key": []}, {}]}
_ANY_READER: dict[str, Any] = {"responses": _AT_A_TABLE, "openapi_extra": _MAY_HAVE_KEY}


@router.post(
    "/api/tables/{id}/actions",
    response_model=bodies.TableAnswer,
    responses=_AT_A_TABLE | _refusals(409),
    openapi_extra=_NEEDS_KEY,
)
async def act(call: KeyedCall, body: bodies.ActionRequest) -> Response:
    """Makes an action, and any roll or draw that follows it. Answers once they are stored."""
    table = await call.change(lambda table: play.play(table, call.key, body.version, [body.action]))
    return _table_answer(call, table, table.seat_of(call.key))


@router.get("/api/tables/{id}", response_model=bodies.TableAnswer, **_ANY_READER)
async def read_table(
    request: Request,
    call: AnyCall,
    after: Annotated[int | None, Query(description=f"Wait, up to {_LONGEST_WAIT} s, for a later version.")] = None,
) -> Response:
    """The table, with the view of the key's seat, or without a key a spectator's."""
    table, seat = await call.look()
    # Misspelt, it would turn a program's wait into a busy loop.
    if after is None and get_close_matches("after", [name.lower()[:40] for name in request.query_params]):
        raise Invalid("malformed", "The parameter that waits is spelt 'after'.", field="after")
    if after is not None:
        give_up = time.monotonic() + _LONGEST_WAIT
        while table.version <= after and time.monotonic() < give_up and not call.house.closing:
            with call.house.rates.holding_open(call.visitor.client):
                _count_as_connected(call, seat, give_up)
                await call.room.wait_for_change(give_up - time.monotonic())
            table, seat = await call.look()
        _count_as_connected(call, seat, time.monotonic())
    return _table_answer(call, table, seat)


@router.get("/api/tables/{id}/actions", response_model=bodies.ActionsAnswer, **_ANY_READER)
async def list_actions(call: AnyCall) -> Response:
    """All that the key's seat may do now: nothing, unless it is that seat's turn."""
    table, seat = await call.look()
    actions = table.position.view(seat).legal_actions() if play.may_act(table, seat) else ()
    return answer({"version": table.version, "actions": [str(action) for action in actions]})


@router.get("/api/tables/{id}/record", response_model=bodies.RecordAnswer, **_ANY_READER)
async def read_record(call: AnyCall) -> Response:
    """The opening position and every action, once the game is over."""
    table, _ = await call.look()
    checks.over(table)
    return answer((await call.record(table)).to_dict())


@router.post("/api/tables", status_code=201, response_model=bodies.NewTableAnswer, responses=_refusals(422))
async def make_table(request: Request, body: bodies.TableRequest) -> Response:
    """Makes a table. With no seat left open, the game has begun and the first roll is made."""
    house, visitor = house_of(request), visitor_of(request)
    position = opening.set_up(len(body.seats), body.edition, body.docks)
    wanted = [seat.wanted(house.limits.name_length) for seat in body.seats]
    options = Options(
        hands=body.hands,
        turn_seconds=_checked_turn_seconds(body.turn_seconds, house.limits),
        hints=opening.usual_hints(wanted) if body.hints is None else tuple(sorted(set(body.hints))),
    )
    new = opening.open_table(position, wanted, options, await house.storage.now(), visitor.keyring)
    return await hand_over(house, visitor, new)


@router.head("/healthz", include_in_schema=False)
@router.get("/healthz", response_model=bodies.HealthAnswer)
async def check_health(request: Request) -> Response:
    """Whether the server can reach its database."""
    await house_of(request).storage.run(logs.ping)
    return answer({"status": "ok"})


def _table_answer(call: Call, table: Table, seat: int | None) -> Response:
    return answer(messages.table_answer(table, seat, call.house.storage.clock()))


def _count_as_connected(call: Call, seat: int | None, until: float) -> None:
    if seat is not None:
        call.room.audience.programs[seat] = until + _THINKING_TIME
        call.room.count_heads()


def _checked_turn_seconds(seconds: int | None, limits: Limits) -> int | None:
    least, most = limits.shortest_turn_seconds, limits.longest_turn_seconds
    if seconds is not None and not least <= seconds <= most:
        raise Invalid("bad_time_limit", f"turn_seconds: must be from {least} to {most}.", least=least, most=most)
    return seconds
