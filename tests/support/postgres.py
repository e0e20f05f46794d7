"""A throw-away PostgreSQL cluster, and fixtures that run a test on both databases."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import psycopg
import pytest

from spacemaze.store.database import sqlite_url
from tests.support.server import PATIENCE, wait_for


def _programs() -> Path | None:
    on_path = shutil.which("initdb")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return found[-1].resolve().parent if found and os.name == "posix" else None


class Cluster:
    """It listens only on a socket in its own folder, so it needs no port and meets no other server."""

    def __init__(self, programs: Path, folder: Path) -> None:
        self._programs, self._folder = programs, folder
        self._url = f"postgresql://postgres@/postgres?host={folder}"
        self._names = (f"games{number}" for number in itertools.count())
        self._how: dict[str, Any] = {"cwd": folder, "stdout": subprocess.DEVNULL}
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            shutil.chown(folder, "postgres")
            self._how["user"] = "postgres"
        options = ["--no-sync", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--locale=C"]
        subprocess.run([programs / "initdb", *options, "data"], check=True, **self._how)
        self.start()

    def start(self) -> None:
        command = [self._programs / "postgres", "-D", "data", "-k", self._folder, "-c", "listen_addresses="]
        # Tests kill its processes and not the machine, so waiting for the disk would show nothing.
        command += ["-c", "fsync=off"]
        self._process = subprocess.Popen(command, stderr=subprocess.DEVNULL, **self._how)
        wait_for(self._answers, "PostgreSQL to start")

    def crash(self) -> None:
        """With no checkpoint, so the next start has to recover."""
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait(PATIENCE)

    def new_database(self) -> str:
        """A schema of its own, which is far quicker to make than a database."""
        name = next(self._names)
        execute(self._url, f"CREATE SCHEMA {name}")
        return f"{self._url}&options=-csearch_path%3D{name}"

    def _answers(self) -> bool:
        assert self._process.poll() is None, "PostgreSQL stopped."
        try:
            execute(self._url, "SELECT 1")
        except psycopg.OperationalError:
            return False
        return True


def execute(url: str, statement: str) -> None:
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(statement.encode())


@pytest.fixture(scope="session")
def cluster() -> Iterator[Cluster]:
    programs = _programs()
    if programs is None:
        pytest.skip("PostgreSQL is missing: `apt-get install postgresql`, or `brew install postgresql`.")
    # Not under pytest's folder, which the postgres user may not enter and whose path is too long for a socket.
    with tempfile.TemporaryDirectory(prefix="pg-", dir="/tmp") as folder:
        running = Cluster(programs, Path(folder))
        yield running
        running.crash()


def new_database(request: pytest.FixtureRequest, folder: Path) -> str:
    if request.param == "sqlite":
        return sqlite_url(folder / "games.db")
    return request.getfixturevalue("cluster").new_database()


BOTH = ["sqlite", "postgresql"]


@pytest.fixture(params=BOTH)
def database_url(request: pytest.FixtureRequest, tmp_path: Path) -> str:
    """An empty database of each kind."""
    return new_database(request, tmp_path)
