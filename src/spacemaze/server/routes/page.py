"""The page's own requests: `POST /ui/NAME`, and `POST /ui/tables/ID/NAME` for those about a table.

At a shared screen, `?seat=N` says which of the player's seats is meant.
"""

import gzip
import re
from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from spacemaze.page import requests
from spacemaze.server.http.answers import answer
from spacemaze.server.routes.calls import Call
from spacemaze.server.routes.online import ONLINE
from spacemaze.table.keys import SharedSeat, player_of

SERVED = requests.REQUESTS | ONLINE

_WORTH_PACKING = 6_000  # bytes
_COOKIE = "spacemaze_key"
_COOKIE_SECONDS = 400 * 86_400  # as long as a browser will keep one


async def _answer(asked: requests.Request, request: Request) -> Response:
    call = Call(request)
    room = await call.rooms.room(request.path_params["id"]) if asked.at_a_table else None
    await call.identify(room, for_page=True)
    if (player := player_of(call.key)) and (seat := request.query_params.get("seat", "")) in ("0", "1", "2", "3"):
        call.key = SharedSeat(player, int(seat))
    body = await request.body() if asked.takes_a_file else request.scope.get("json", {})
    response = answer(await asked.answer(call, room, body))
    if len(response.body) < _WORTH_PACKING or "gzip" not in request.headers.get("accept-encoding", ""):
        return response
    packed = gzip.compress(response.body, compresslevel=1)
    return Response(packed, 200, {"cache-control": "no-store", "content-encoding": "gzip"}, response.media_type)


async def _key(request: Request) -> Response:
    """Safari wipes a site's storage after a week with no visit, but not a cookie that its server set.

    Given a key, this sets the cookie, and given none it gives the key back. No other route reads the cookie.
    """
    sent = request.headers.get("authorization", "").removeprefix("Bearer ")
    key = next((key for key in (sent, request.cookies.get(_COOKIE, "")) if re.fullmatch("[0-9a-f]{32}", key)), None)
    response = answer({"key": key})
    if key and request.headers.get("origin", "").startswith("https://"):
        # With no path of its own it gets this route's folder, under whatever prefix the game has.
        response.set_cookie(_COOKIE, key, _COOKIE_SECONDS, path=None, secure=True, httponly=True, samesite="strict")
    return response


def _path(name: str, asked: requests.Request) -> str:
    return f"/ui/tables/{{id}}/{name}" if asked.at_a_table else f"/ui/{name}"


ROUTES = [
    Route(_path(name, asked), partial(_answer, asked), methods=["POST"], name=name, include_in_schema=False)
    for name, asked in sorted(SERVED.items(), key=lambda item: item[0] != "play")
] + [Route("/ui/key", _key, methods=["POST"], include_in_schema=False)]
TAKE_FILES = [_path(name, asked) for name, asked in SERVED.items() if asked.takes_a_file]
