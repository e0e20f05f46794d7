"""Finds and opens the database that a command was given."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import platformdirs

from spacemaze.cli import machine
from spacemaze.cli.errors import BadInput
from spacemaze.store.database import Database, StoreError, parse_url, sqlite_file, sqlite_url
from spacemaze.store.migrate import open_database


def data_folder() -> Path:
    """Made if need be, for its owner's eyes only."""
    chosen = os.environ.get("SPACEMAZE_DATA")
    folder = Path(chosen).expanduser() if chosen else platformdirs.user_data_path("spacemaze", appauthor=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        machine.check_writable(folder)
    except OSError as error:
        raise BadInput(
            f"Games cannot be saved in {folder} ({error.strerror}): set SPACEMAZE_DATA to a folder that you can"
            " write to, or pass --database games.db."
        ) from error
    return folder


def chosen_url(given: str | None) -> str:
    if not given:
        return sqlite_url(data_folder() / "games.db")
    if "://" not in given:
        given = sqlite_url(Path(given).expanduser())
    with plain_store_errors():
        file = sqlite_file(parse_url(given))
    if file and not os.path.isdir(file.parent):  # noqa: PTH112, as Path.is_dir can raise
        raise BadInput(f"The database cannot be in {file.parent}, as there is no such folder.")
    return given


@contextmanager
def plain_store_errors() -> Iterator[None]:
    try:
        yield
    except StoreError as error:
        raise BadInput(str(error)) from error


@contextmanager
def existing(given: str | None) -> Iterator[Database]:
    with plain_store_errors(), closing(open_database(chosen_url(given), create=False)) as database:
        yield database
