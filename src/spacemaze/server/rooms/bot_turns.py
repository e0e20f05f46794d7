"""Has a bot take its turn at a table, in good time and whatever goes wrong."""

import asyncio
import logging
import time
from functools import partial

from spacemaze.server import metrics
from spacemaze.server.http.rates import Allowance
from spacemaze.server.rooms.room import Room
from spacemaze.server.workers.pools import Pools
from spacemaze.table import play
from spacemaze.table.bot_turn import bot_to_play, thought
from spacemaze.table.checks import LADDER
from spacemaze.table.state import Table

# Even a turn that takes no thought has to be stored.
_LEAST_COST = 0.02
_SLOW_BOTS = LADDER[LADDER.index("hard") :]

logger = logging.getLogger(__name__)


class BotTurns:
    def __init__(self, pools: Pools, allowance: Allowance, limited: bool) -> None:
        self._pools = pools
        self._allowance = allowance
        self._limited = limited

    async def take_turn(self, room: Room) -> None:
        # A guest's table that was found after a restart has no sponsor yet, and pays for itself.
        sponsor = room.sponsor or (room.table.id if self._limited and room.table.owner is None else None)
        while wait := self._allowance.wait(sponsor):
            await asyncio.sleep(wait)
        began = time.monotonic()
        while (table := room.table).bot_to_act:
            actions, seconds = await self._choose(table)
            self._allowance.spend(sponsor, max(seconds, _LEAST_COST))
            after = await room.change(partial(play.play_for_bot, version=table.version, actions=actions))
            if not after.mid_turn:
                metrics.BOT_SECONDS.observe(time.monotonic() - began)
                return

    async def _choose(self, table: Table) -> tuple[list[str], float]:
        name = bot_to_play(table)
        # A bot that fails gives way to a simpler one, so that the game goes on.
        for attempt in (name, "easy"):
            try:
                return await self._think(table, attempt)
            except Exception:
                metrics.BOT_FAILURES.inc()
                logger.exception("The bot %s failed at table %s.", attempt, table.id)
        return await self._think(table, "random")

    async def _think(self, table: Table, name: str) -> tuple[list[str], float]:
        pool = self._pools.slow if name in _SLOW_BOTS else self._pools.quick
        # One turn queues once, however many cards it draws.
        return await pool.run(partial(thought, table, name), urgent=table.mid_turn)
