"""A real server in a process of its own, and tables that start from a prepared position."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, Self, TypeVar

from spacemaze import Position
from spacemaze.page.bodies import SeatRequest
from spacemaze.store import clock, logs, schema
from spacemaze.store.database import sqlite_url
from spacemaze.store.migrate import open_database
from spacemaze.table.events import Moment, Options, Seat
from spacemaze.table.opening import Maker, open_table

T = TypeVar("T")

# Only a failing test ever waits this long.
PATIENCE = int(os.environ.get("SPACEMAZE_TEST_PATIENCE", "90"))
COMMAND = [sys.executable, "-m", "spacemaze"]


def wait_for(condition: Callable[[], T | None], what: str = "the condition") -> T:
    give_up = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < give_up, f"Gave up waiting for {what}."
        time.sleep(0.02)
    return found


def environment(folder: Path, extra: Mapping[str, str] | None = None) -> dict[str, str]:
    """Nothing of the developer's own settings or games."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("SPACEMAZE_")}
    ours = {"SPACEMAZE_DATA": str(folder / "data"), "SPACEMAZE_RATE_LIMITS": "off", "SPACEMAZE_NO_BROWSER": "1"}
    return inherited | ours | dict(extra or {})


def run(folder: Path, *arguments: str, env: Mapping[str, str] | None = None) -> subprocess.CompletedProcess[str]:
    """Runs `spacemaze` to its end."""
    how: dict[str, Any] = {"cwd": folder, "env": environment(folder, env), "timeout": PATIENCE}
    return subprocess.run([*COMMAND, *arguments], capture_output=True, encoding="utf-8", **how)


def complaint(folder: Path, *arguments: str, env: Mapping[str, str] | None = None) -> str:
    """What `spacemaze` says of bad input, having checked that it is one line, with exit status 2."""
    done = run(folder, *arguments, env=env)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1), done.stderr
    return done.stderr


class Server:
    """`spacemaze serve`, or with `plain` just `spacemaze`, on a free loopback port. Its data is under `folder`."""

    def __init__(
        self,
        folder: Path,
        *arguments: str,
        plain: bool = False,
        database: str | None = None,
        env: Mapping[str, str] | None = None,
        python: str = sys.executable,
    ) -> None:
        (folder / "data").mkdir(parents=True, exist_ok=True)
        self.database = database or sqlite_url(folder / "data" / "games.db")
        self.port = 0
        self.url = ""
        self._folder = folder
        self._arguments = [python, *COMMAND[1:], *([] if plain else ["serve"]), *arguments]
        self._arguments += ["--database", database] if database else []
        self._env = environment(folder, env)
        self._log = folder / f"server-{id(self)}.log"
        self._log.write_bytes(b"")

    @property
    def output(self) -> str:
        """All that it has printed and logged, over every start."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    def launch(self) -> None:
        self._printed = len(self.output)
        with self._log.open("ab") as log:
            command = [*self._arguments, "--port", str(self.port)]
            self.process = subprocess.Popen(command, stdout=log, stderr=log, env=self._env, cwd=self._folder)

    def wait_until_ready(self) -> Self:
        def address() -> re.Match[str] | None:
            alive, printed = self.process.poll() is None, self.output[self._printed :]
            if self.port and "already in use" in printed and not alive:
                # While the port was free, some connection may have been given it for a moment.
                self.launch()
                return None
            assert alive, f"The server stopped:\n{printed}"
            return re.search(r"Space Maze is \w+ at http://[\d.]+:(\d+)/(?:#/me/(\w+))?\n", printed)

        found = wait_for(address, "the server to start")
        self.port, self.own_key = int(found[1]), found[2]  # plain `spacemaze` prints its player's link
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    def start(self) -> Self:
        """On the port that it had before, if any. Set `port` to 0 first for a new one."""
        self.launch()
        return self.wait_until_ready()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def stop(self) -> int:
        """By SIGTERM. Returns the exit status."""
        self.process.terminate()
        return self.process.wait(PATIENCE)

    def restart(self) -> None:
        """By SIGKILL."""
        self.kill()
        self.start()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, failure: object, *_: object) -> None:
        self.kill()
        assert failure or "Traceback" not in self.output, self.output


@contextmanager
def together(
    folder: Path, database: str, count: int, *arguments: str, env: Mapping[str, str] | None = None
) -> Iterator[list[Server]]:
    """Servers that start at the same moment on one database."""
    servers = [Server(folder, *arguments, database=database, env=env) for _ in range(count)]
    with ExitStack() as stack:
        for server in servers:
            server.launch()
            stack.push(server)
        yield [server.wait_until_ready() for server in servers]


def on_network(folder: Path, address: str | None = "127.0.0.2") -> dict[str, str]:
    """The environment in which a server takes this address of the machine's own for its network's, or finds none."""
    (folder / "sitecustomize.py").write_text(
        f"from spacemaze.cli import sharing\nsharing.likeliest = lambda _: {address!r}"
    )
    return importing_from(folder)


def importing_from(folder: Path) -> dict[str, str]:
    return {"PYTHONPATH": os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))}


def wanted_seats(seats: Sequence[dict[str, Any]]) -> list[Seat]:
    """As in `POST /api/tables`. A player's is `{"name": NAME, "player": ID}`."""
    return [Seat(**seat) if "player" in seat else SeatRequest(**seat).wanted(longest_name=1000) for seat in seats]


def prepare_table(
    database: str,
    position: Position,
    seats: Sequence[dict[str, Any]],
    maker: Any = None,
    waited: float = 0,
    mission: Any = None,
    **options: Any,
) -> dict[str, Any]:
    """Stores a table that opens at `position`, whether or not a server is running.

    `seats`, `options` (`hands`, `turn_seconds`) and the answer are as in `POST /api/tables`. `maker` is a player's id.
    The first turn has already lasted `waited` seconds.
    """
    with closing(open_database(database)) as opened:
        now = Moment(time=time.time(), clock=clock.read(opened) - waited)
        new = open_table(position, wanted_seats(seats), Options(**options), Maker(now, player=maker), mission=mission)
        with opened.writing() as connection:
            for player in new.write.table.players:
                connection.execute(opened.insert_if_new(schema.players).values(id=player, name="", made=now.time))
        assert logs.append(opened, [new.write]) == [True]
    return {"id": new.write.table.id, "host_key": new.host_key, "keys": new.keys}
