"""Live tables beside one client that asks for replays and reviews of the longest games.

python benchmarks/load_long.py [--tables 1000] [--seconds 20]
"""

import asyncio
import gc
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from load import TRIALS, Pace, Target, alternately, compare, keep_pace, run_parts, serving
from load_tables import store_longest_games, store_tables

from spacemaze.page.frames import MOMENTS_A_PIECE
from spacemaze.page.limits import Limits
from spacemaze.store.database import sqlite_url


async def study(server: Target, games: Iterator[str], done: Counter[str]) -> None:
    """With no pause, and each game for the first time. Parsing the answers would delay this process's tables."""

    async def ask(game: str, request: str, **body: object) -> bytes:
        async with server.session.post(f"{server.url}/ui/tables/{game}/{request}", json=body) as answer:
            answer.raise_for_status()
            return await answer.read()

    async def review(game: str) -> None:
        while b'"review":null' in await ask(game, "review"):
            await asyncio.sleep(0.5)
        done["whole reviews"] += 1

    async def replay(game: str) -> None:
        async with server.session.ws_connect(f"{server.url}/ui/tables/{game}/socket", max_msg_size=0) as socket:
            await socket.send_json({})
            await socket.receive()
        done["games opened"] += 1
        for at in random.sample(range(0, Limits.actions_per_table, MOMENTS_A_PIECE), 20):
            await ask(game, "replay", at=at)
            done["pieces of replay"] += 1

    async def each_game(ask_for) -> None:
        for game in games:
            await ask_for(game)
        raise AssertionError("Too few games were stored.")

    await asyncio.gather(each_game(replay), each_game(review))


async def long_games(folder: Path, count: int, seconds: float) -> None:
    database, done = sqlite_url(folder / "long.db"), Counter[str]()
    tables = store_tables(database, [random.randint(1, 14) for _ in range(count)])
    games = iter(store_longest_games(database, int(TRIALS * seconds)))
    async with serving(database) as server:
        await server.seat(tables)
        gc.freeze()

        async def alone() -> Pace:
            return await keep_pace("alone", server, tables, seconds)

        async def beside_the_client() -> Pace:
            client = asyncio.create_task(study(server, games, done))
            pace = await keep_pace("beside the client", server, tables, seconds)
            assert client.cancel(), client.result()
            await server.until_workers_rest()
            return pace

        without, with_it = await alternately(alone, beside_the_client)
    compare("99%, in ms", [pace.p99 for pace in without], [pace.p99 for pace in with_it])
    # Workers stay once they have started, so only the first trial is without them.
    print(
        f"memory: {without[0].megabytes:.0f} MB before the client, and at most {max(p.megabytes for p in with_it):.0f}"
    )
    print("the client got:", ", ".join(f"{number} {what}" for what, number in done.items()))


if __name__ == "__main__":
    run_parts(__doc__, [long_games], seconds=20)
