"""The journey's map, what a mission asks, and starting a mission or a duel."""

from spacemaze.bots.levels import LADDER
from spacemaze.missions.journey import missions
from spacemaze.missions.mission import Mission
from spacemaze.missions.terms import Tally
from spacemaze.page.bodies import Line, TableRequest, Token
from spacemaze.page.host import Host
from spacemaze.page.progress import stored
from spacemaze.page.progress.journey import Way, step_played
from spacemaze.page.requests.registry import request
from spacemaze.page.requests.tables import added, make_table, maker_now, own_seat
from spacemaze.page.shapes import Briefing, Journey, Made
from spacemaze.scene.boards import board
from spacemaze.table import opening
from spacemaze.table.keys import table_id_from
from spacemaze.table.listing import Listing
from spacemaze.table.refusals import NotFound


@request
async def journey(host: Host) -> Journey:
    way = Way(await stored.read(host), await host.store.outcomes(host.player), host.player)
    return {"steps": way.map(await _begun(host)), "next_step": way.next_step()}


@request
async def briefing(host: Host, mission: str) -> Briefing:
    found = _known(mission)
    return {
        "id": found.id,
        "rounds": found.rounds,
        "stars": found.judge(Tally()),
        "board": board(found.opening()),
        "rivals": [team.rival for team in found.teams if team.rival],
    }


@request
async def start_mission(host: Host, mission: str, token: Token, nameless: Line = "", afresh: bool = False) -> Made:
    """Unless `afresh`, it goes on with a game of it that the player has begun, on any device."""
    found, player = _known(mission), await host.kept_player()
    if not afresh and (table_id := (await _begun(host)).get(mission)):
        return {"id": table_id}
    person, maker = await own_seat(host, "", nameless), await maker_now(host)
    return await added(host, opening.open_mission(found, person, maker, table_id_from(f"{player} {token}")))


@request
async def start_duel(host: Host, rival: str, token: Token, nameless: Line = "") -> Made:
    """It goes on with a game against this rival that the player has begun, on any device."""
    if rival not in LADDER:
        raise NotFound("no_mission", "There is no such duel.")
    if table_id := (await _begun(host)).get(rival):
        return {"id": table_id}
    duel = TableRequest.model_validate({"seats": [{"me": True}, {"bot": rival}]})
    return await make_table(host, duel, token, nameless)


def _known(mission: str) -> Mission:
    if mission not in missions():
        raise NotFound("no_mission", "There is no such mission.")
    return missions()[mission]


async def _begun(host: Host) -> dict[str, str]:
    """The player's games that are not over, by their steps."""
    games = [game.summary for game in (await host.store.games(host.player, 0)).listings if isinstance(game, Listing)]
    return {step: game["id"] for game in reversed(games) if (step := step_played(game))}
