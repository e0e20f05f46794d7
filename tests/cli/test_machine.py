"""Containers, and folders that cannot be written."""

import errno
import os
import tempfile
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from spacemaze.cli import hosting, machine
from spacemaze.store.database import sqlite_url
from spacemaze.store.migrate import open_database
from tests.support.lab import spacemaze, workbench  # noqa: F401


@pytest.mark.parametrize(
    ("allowed", "quota", "cores", "bot_workers"),
    [
        (4, None, 4, 3),
        (64, "250000 100000", 3, 2),
        (2, "800000 100000", 2, 1),
        (64, "max 100000", 64, 8),
        (1, "", 1, 1),
    ],
)
def test_workers_are_counted_by_the_cores_that_the_process_may_use(allowed, quota, cores, bot_workers, monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(allowed)), raising=False)
    monkeypatch.setattr(machine, "_CPU_QUOTA", Path("cpu.max"))
    if quota is not None:
        Path("cpu.max").write_text(f"{quota}\n")
    assert (machine.cores(), hosting.usual_bot_workers()) == (cores, bot_workers)


@pytest.fixture
def locked_as_on_windows(monkeypatch):
    """The folder `locked` refuses new files, though `os.access` says that it can be written."""
    Path("locked").mkdir()
    attempts = []

    def refusing(create):
        def attempt(path, *arguments, **options):
            if "locked" not in Path(path).parts:
                return create(path, *arguments, **options)
            attempts.append(path)
            assert len(attempts) < 10, "It would go on trying for ever."
            raise PermissionError(errno.EACCES, "Access is denied")

        return attempt

    for name in ("open", "mkdir"):
        monkeypatch.setattr(os, name, refusing(getattr(os, name)))
    monkeypatch.setattr(tempfile, "_os", SimpleNamespace(**vars(os) | {"name": "nt"}))


@pytest.mark.parametrize(
    "command",
    ["prune --older-than 1", "backup locked/copy.db --database games.db", "simulate --report locked/out.html"],
)
def test_a_folder_that_cannot_be_written_is_told_at_once(command, locked_as_on_windows, monkeypatch):
    monkeypatch.setenv("SPACEMAZE_DATA", "locked")
    with closing(open_database(sqlite_url(Path("games.db")))):
        assert "Access is denied" in spacemaze(*command.split()).refusal()
