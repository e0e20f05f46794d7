"""The journey's map, and what a mission asks."""

from spacemaze.missions.terms import Tally
from spacemaze.page.host import Host
from spacemaze.page.progress import stored
from spacemaze.page.progress.journey import Way
from spacemaze.page.requests.registry import request
from spacemaze.page.shapes import Briefing, Journey
from spacemaze.scene.boards import board
from spacemaze.table.missions import known_mission


@request
async def journey(host: Host) -> Journey:
    way = Way(await stored.read(host), await host.store.outcomes(host.player), host.player)
    return {"steps": way.map(), "next_step": way.next_step()}


@request
async def briefing(host: Host, mission: str) -> Briefing:
    found = known_mission(mission)
    return {
        "id": found.id,
        "rounds": found.rounds,
        "stars": found.judge(Tally()),
        "board": board(found.opening()),
        "rivals": [team.rival for team in found.teams if team.rival],
    }
