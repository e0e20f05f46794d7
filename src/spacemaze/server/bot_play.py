"""Has a bot take its turn at a table, in good time and whatever goes wrong."""

import asyncio
import logging
import os
import time
from concurrent.futures import BrokenExecutor
from functools import partial

from spacemaze.server import metrics
from spacemaze.server.rates import Allowance
from spacemaze.server.room import Room
from spacemaze.server.settings import Settings
from spacemaze.server.workers import Lane
from spacemaze.table import play, seating
from spacemaze.table.bot_turn import think
from spacemaze.table.keys import digest
from spacemaze.table.state import Table

_THINKING_SECONDS = 0.9
# A bot thinks again after each card that it draws, with this share of the time.
_SECOND_THOUGHT = 0.3
# However many turns are waiting, they share this much, so that the last of them is not late.
_QUEUE_SECONDS = 1.0
# These have a lane of their own, so that the others never wait behind them.
_SLOW_BOTS = ("hard",)
_MOST_WORKERS = 8

logger = logging.getLogger(__name__)


class BotPlay:
    def __init__(self, settings: Settings, allowance: Allowance) -> None:
        size = settings.bot_workers or min(max((os.cpu_count() or 1) - 1, 1), _MOST_WORKERS)
        self._quick, self._slow = Lane(size), Lane(size)
        self._allowance = allowance
        self._limited = settings.rate_limits

    async def take_turn(self, room: Room) -> None:
        # A guest's table that was found after a restart has no sponsor yet, and pays for itself.
        sponsor = room.sponsor or (room.table.id if self._limited and room.table.owner is None else None)
        while wait := self._allowance.wait(sponsor):
            await asyncio.sleep(wait)
        table = room.table
        if not table.bot_to_act:
            return
        began = time.monotonic()
        actions, seconds = await self._choose(table)
        metrics.BOT_SECONDS.observe(time.monotonic() - began)
        self._allowance.spend(sponsor, seconds)
        await room.change(lambda now: play.play_for_bot(now, table.version, actions))

    def close(self) -> None:
        self._quick.stop()
        self._slow.stop()

    async def _choose(self, table: Table) -> tuple[list[str], float]:
        name = table.seats[table.position.turn].bot or seating.stand_in()
        # A worker that died is replaced. A bot that fails again gives way to a simpler one, so that the game goes on.
        for attempt in (name, name, "easy"):
            try:
                return await self._think(table, attempt)
            except Exception as error:
                metrics.BOT_FAILURES.inc()
                logger.warning("The bot %s failed at table %s.", attempt, table.id, exc_info=_worth_a_trace(error))
        return await self._think(table, "random")

    async def _think(self, table: Table, name: str) -> tuple[list[str], float]:
        seat = table.position.turn
        # The same seed for the whole game, so that taking a turn back does not fish for another reply.
        seed = int(digest(f"{table.host_key} {table.id} {seat}")[:8], 16)
        lane = self._slow if name in _SLOW_BOTS else self._quick
        async with lane.worker() as worker:
            seconds = min(_THINKING_SECONDS, _QUEUE_SECONDS / lane.crowding)
            seconds *= _SECOND_THOUGHT if table.mid_turn else 1
            began = time.monotonic()
            actions = await worker.run(partial(think, name, seed, table.position.view(seat), seconds))
            return actions, time.monotonic() - began


def _worth_a_trace(error: Exception) -> bool:
    return not isinstance(error, BrokenExecutor | TimeoutError)
