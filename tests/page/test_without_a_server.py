"""The page's requests need no server. Run as a script, this plays a game where none could be imported."""

import asyncio
import subprocess
import sys

BARRED = ("fastapi", "starlette", "sqlalchemy", "multiprocessing", "numpy", "uvicorn")


async def play_a_game():
    from spacemaze import View, bots
    from tests.page.in_memory import InMemory

    host = InMemory()
    table = {"seats": [{"name": "Ada"}, {"bot": "easy"}], "edition": "heist"}
    [key, _] = (await host.ask("make_table", table=table))["keys"]
    host.follow(key)

    async def click(*actions):
        await host.ask("play", key, version=host.states[-1]["version"], actions=list(actions))

    [opening] = host.states
    await click(f"move {opening['offers']['dice'][-1]}")
    assert any(host.states[-1]["offers"]["routes"].values())
    await host.ask("undo", key, version=host.states[-1]["version"])
    assert (host.states[-1]["board"], host.states[-1]["offers"]) == (opening["board"], opening["offers"])

    first = (await host.ask("hint", key))["plan"]["actions"][0]
    assert "board" in await host.ask("preview", key, action=first)
    await click(first)
    while host.states[-1]["status"] == "playing":
        await click(str(bots.create("easy", seed=1).choose(View.from_dict(await host.ask("own_view", key)))))

    record = await host.ask("record")
    replay = await host.ask("replay", at=len(record["actions"]))
    assert record["actions"][1] == first
    assert replay["frames"][-1]["board"] == host.states[-1]["board"]
    print("won by", record["result"]["reason"])


def test_a_game_with_an_undo_a_hint_and_a_replay_needs_no_server_and_no_numpy(pytestconfig):
    played = subprocess.run(
        [sys.executable, "-m", "tests.page.test_without_a_server"], cwd=pytestconfig.rootpath, capture_output=True
    )
    assert played.stdout.strip() == b"won by tokens", played.stderr.decode()


if __name__ == "__main__":
    sys.modules.update(dict.fromkeys(BARRED))
    asyncio.run(play_a_game())
