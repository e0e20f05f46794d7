"""Running the lab's commands in tests, in this process or in one of their own."""

import csv
import io
import json
import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

import pytest

from spacemaze.cli import main
from spacemaze.lab.match import Match
from spacemaze.lab.players import BuiltInPlayer

BOTS = Path(__file__).with_name("lab_bots.py")
COMMAND = [sys.executable, "-m", "spacemaze"]

# The first grab wins, so a game takes a round or two.
QUICK = 'extends = "standard"\n[tokens]\ngrab = 1\nwin = 1\n'


class Answer(NamedTuple):
    status: int
    out: str
    err: str

    def json(self) -> Any:
        assert self.status == 0, self.err
        return json.loads(self.out)

    def refusal(self) -> str:
        """The one sentence of a command that was given bad input."""
        assert (self.status, self.out) == (2, "")
        assert self.err.count("\n") == 1, self.err
        return self.err


def own(*classes: str) -> str:
    return ",".join(f"{BOTS}:{name}" for name in classes)


def spacemaze(*arguments: object) -> Answer:
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True) for _ in range(2))
    words = mock.patch.object(sys, "argv", ["spacemaze", *map(str, arguments)])
    with words, redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as ending:
        main()
    return Answer(ending.value.code or 0, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def quick(command: str, *arguments: object, bots: str = own("Rusher"), jobs: int | None = 1) -> Answer:
    """With the edition QUICK. An option among `arguments` takes the place of one that is given here."""
    edition = [] if command == "compare" else ["--edition", "quick.toml"]
    return spacemaze(command, *edition, "--bots", bots, *(["--jobs", jobs] if jobs else []), *arguments)


@pytest.fixture(autouse=True)
def workbench(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    """Each test of a module that imports this runs in an empty folder, but for quick.toml."""
    monkeypatch.chdir(tmp_path)
    Path("quick.toml").write_text(QUICK)


@contextmanager
def started(*arguments: object, **environment: str) -> Iterator[subprocess.Popen[str]]:
    """In a process group of its own, as a shell would start it."""
    with subprocess.Popen(
        [*COMMAND, *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | environment,
        start_new_session=True,
        # Tests that are run in the background inherit a deaf ear to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)


def rows_of(path: str | Path) -> list[dict[str, str]]:
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def match_of(*names: str, edition: Any = "standard", seed: int = 1, max_rounds: int = 200) -> Match:
    return Match("main", "an edition", edition, tuple(map(BuiltInPlayer, names)), seed, max_rounds)
