"""A bot's turn, thought out from its view alone. This is all that a worker process runs."""

import multiprocessing
import os
import random
import signal
import sys
import threading
import time

from spacemaze import bots
from spacemaze.rules.position import View
from spacemaze.table.turns import awaits_chance, turn_goes_on

_HURRIED_SECONDS = 0.02


def become_worker() -> None:
    """A worker gives way to the server, leaves Ctrl+C to it, and never outlives it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(5)
    threading.Thread(target=_leave_with_the_server, daemon=True).start()


def _leave_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


def think(name: str, seed: int, view: View, seconds: float) -> list[str]:
    """The bot's actions up to the end of its turn, or up to a card that it draws and has yet to see."""
    began = time.monotonic()
    bot = bots.create(name, seed=seed, seconds=seconds)
    # What a seat's own actions do depends on nothing that it cannot see, so any deal of the unseen cards will do.
    position = view.sample(random.Random(seed))
    seat, phase = position.turn, position.phase
    actions: list[str] = []
    while True:
        actions.append(str(bot.choose(position.view(seat))))
        position.apply(actions[-1])
        if awaits_chance(position) or not turn_goes_on(phase, seat, position):
            return actions
        # The deadline is for each choice. A bot that searched on past its first must not get it again and again.
        if time.monotonic() - began > seconds * 1.5:
            bot = bots.create(name, seed=seed, seconds=_HURRIED_SECONDS)
