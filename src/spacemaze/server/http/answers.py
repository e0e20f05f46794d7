"""Answers and refusals as HTTP."""

from collections.abc import Mapping

from starlette.responses import Response

from spacemaze.server.http.json_bodies import encode
from spacemaze.table import refusals
from spacemaze.table.refusals import Refusal

STATUS: dict[type[Refusal], int] = {
    refusals.Malformed: 400,
    refusals.BadKey: 401,
    refusals.Forbidden: 403,
    refusals.NotFound: 404,
    refusals.Conflict: 409,
    refusals.TooLarge: 413,
    refusals.Invalid: 422,
    refusals.TooMany: 429,
    refusals.Unavailable: 503,
}


def answer(content: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    # An answer may hold a hand or a key, so nothing on the way may keep it.
    return Response(encode(content), status, {"cache-control": "no-store", **(headers or {})}, "application/json")


def refuse(refusal: Refusal) -> Response:
    headers = {}
    if isinstance(refusal, refusals.BadKey):
        headers["www-authenticate"] = "Bearer"
    if isinstance(refusal, refusals.TooMany) and "retry_after" in refusal.params:
        headers["retry-after"] = str(refusal.params["retry_after"])
    return answer(refusal.to_dict(), STATUS[type(refusal)], headers)
