"""The public routes for players and the club."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from spacemaze.page.requests import players, seats
from spacemaze.page.requests.home import games_page
from spacemaze.server.http.answers import answer
from spacemaze.server.routes import api_shapes
from spacemaze.server.routes.api import AnyCall
from spacemaze.server.routes.api_shapes import AT_A_TABLE, NEEDS_KEY, refusals
from spacemaze.server.routes.calls import Call

_ALL = 10**6

router = APIRouter(responses=api_shapes.ANYWHERE)


@router.post("/api/players", status_code=201, response_model=api_shapes.NewPlayerAnswer, responses=refusals(422))
async def make_player(request: Request, body: api_shapes.PlayerRequest) -> Response:
    """Makes a player: a name with a secret key."""
    return answer(await players.make_player(Call(request), body.name), 201)


@router.get("/api/me", response_model=api_shapes.MeAnswer, responses=refusals(401), openapi_extra=NEEDS_KEY)
async def read_me(request: Request) -> Response:
    """The key's player, and their tables that are not over."""
    call = await Call(request).identify()
    player = players.signed_in(call)
    games = games_page(call, await call.player_listings(player["id"], 0, _ALL, over=False))["games"]
    tables = [
        {
            "id": game["id"],
            "status": game["status"],
            "seat": game["seat"],
            "your_turn": game["to_act"] is not None and game["to_act"] == game["seat"],
        }
        for game in games
    ]
    return answer({**player, "tables": tables})


@router.post(
    "/api/tables/{id}/sit",
    response_model=api_shapes.SitAnswer,
    responses=AT_A_TABLE | refusals(409),
    openapi_extra=NEEDS_KEY,
)
async def sit(call: AnyCall) -> Response:
    """Gives the key's player the first open seat, or says again which seat they have."""
    return answer({"seat": (await seats.sit(call))["seat"]})


@router.get("/api/club", response_model=api_shapes.ClubAnswer, responses=refusals(404))
async def read_club(request: Request) -> Response:
    """The listed tables and the standings, if the server was started with `--club`."""
    return answer(await players.club(Call(request)))
