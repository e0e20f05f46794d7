"""The page's own requests: `POST /ui/NAME`, and `POST /ui/tables/ID/NAME` for those about a table."""

import gzip
from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from spacemaze.page import requests
from spacemaze.server.http.answers import answer
from spacemaze.server.routes.calls import Call, TableCall

_WORTH_PACKING = 20_000  # bytes


async def _answer(asked: requests.Request, request: Request) -> Response:
    call = (
        await TableCall.to(request, request.path_params["id"]) if asked.at_a_table else await Call(request).identify()
    )
    body = await request.body() if asked.takes_a_file else request.scope.get("json", {})
    response = answer(await asked.answer(call, body))
    if len(response.body) < _WORTH_PACKING or "gzip" not in request.headers.get("accept-encoding", ""):
        return response
    packed = gzip.compress(response.body, compresslevel=1)
    return Response(packed, 200, {"cache-control": "no-store", "content-encoding": "gzip"}, response.media_type)


def _path(name: str, asked: requests.Request) -> str:
    return f"/ui/tables/{{id}}/{name}" if asked.at_a_table else f"/ui/{name}"


ROUTES = [
    Route(_path(name, asked), partial(_answer, asked), methods=["POST"], name=name, include_in_schema=False)
    for name, asked in requests.REQUESTS.items()
]
TAKE_FILES = [_path(name, asked) for name, asked in requests.REQUESTS.items() if asked.takes_a_file]
