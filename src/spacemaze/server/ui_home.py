"""What the page asks outside any one table. See docs/page-protocol.md."""

import io
from importlib.metadata import version
from urllib.parse import urlsplit

import segno
from fastapi import APIRouter, Request
from pydantic import Field
from starlette.responses import Response

from spacemaze import bots
from spacemaze.rules.edition_table import BUILT_IN, load_edition
from spacemaze.server.answers import answer
from spacemaze.server.bodies import Body
from spacemaze.server.calls import house_of, visitor_of
from spacemaze.server.origins import reach_of
from spacemaze.store import logs
from spacemaze.table.keys import is_table_id
from spacemaze.table.refusals import Malformed

VERSION = version("spacemaze")
_LONGEST_HOST = 260

router = APIRouter(include_in_schema=False)


class TableIds(Body):
    ids: list[str] = Field(max_length=3000)


@router.get("/ui/home")
async def home(request: Request) -> Response:
    house, keyring = house_of(request), visitor_of(request).keyring
    tables = []
    if keyring is not None:
        tables = [each.keys_from(keyring) for each in await house.storage.run(logs.listings_owned_by, keyring.owner)]
    url = _guest_url(request)
    limits = house.limits
    return answer(
        {
            "build": house.build,
            "version": VERSION,
            "bots": bots.NAMES,
            "languages": request.app.state.languages,
            "editions": {name: load_edition(name).table() for name in BUILT_IN},
            "limits": {"name": limits.name_length, "chat": limits.chat_length},
            "share": {"url": url, "reach": reach_of(urlsplit(url).netloc if url else _host(request))},
            "tables": tables,
        }
    )


@router.post("/ui/summaries")
async def summaries(request: Request, body: TableIds) -> Response:
    ids = [table_id for table_id in dict.fromkeys(body.ids) if is_table_id(table_id)]
    found = await house_of(request).storage.run(logs.listings, ids)
    return answer({"tables": [listing.summary for listing in found]})


@router.get("/ui/qr")
async def invitation_code(request: Request, table: str) -> Response:
    room = await house_of(request).room(table)
    base = _guest_url(request) or f"{request.scope['scheme']}://{_host(request)}/"
    picture = io.BytesIO()
    segno.make_qr(f"{base}#/t/{room.table.id}").save(picture, kind="svg", light="white", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml", headers={"cache-control": "no-store"})


def _guest_url(request: Request) -> str | None:
    settings = house_of(request).settings
    return settings.public_url or settings.network_url


def _host(request: Request) -> str:
    host = request.headers.get("host", "")
    if len(host) > _LONGEST_HOST:
        raise Malformed("bad_host", "The Host header is too long to be a host's name.")
    return host
