"""A SQLite file with one damaged page."""

import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import event

from spacemaze.store import logs, upkeep
from spacemaze.store.database import DamagedDatabase, Database, StoreError, sqlite_url
from spacemaze.store.migrate import open_database
from tests.support.client import ADA, BEN
from tests.support.lab import spacemaze
from tests.support.tables import Game

PAGE = 4096


@pytest.fixture
def game():
    return Game(ADA, BEN)


@pytest.fixture
def file(tmp_path, game):
    with closing(open_database(sqlite_url(tmp_path / "games.db"))) as database:
        logs.append(database, [game.opening_write])
    return tmp_path / "games.db"


def spoil(file, name, change):
    with closing(sqlite3.connect(file)) as connection:
        (number,) = connection.execute("SELECT rootpage FROM sqlite_schema WHERE name = ?", [name]).fetchone()
    data, page = bytearray(file.read_bytes()), slice((number - 1) * PAGE, number * PAGE)
    data[page] = change(data[page])
    file.write_bytes(data)


def wiped(page):
    return bytes(PAGE)


def garbled(page):
    return page.replace(b"Ada", b"\xffda")


def one_row_short(page):
    return page[:4] + bytes([page[4] - 1]) + page[5:]


@pytest.mark.parametrize(("name", "change"), [("changes", wiped), ("changes", garbled), ("tables", one_row_short)])
def test_a_backup_names_the_damaged_database_and_leaves_nothing(file, name, change):
    spoil(file, name, change)
    sentence = spacemaze("backup", "--database", file, file.with_name("copy.db")).refusal()
    assert sentence.startswith(f"The database {file} is damaged (")
    assert "Ben" not in sentence
    assert list(file.parent.iterdir()) == [file]


def test_a_backup_that_could_be_made_is_kept_and_still_says_that_its_source_is_damaged(file):
    spoil(file, "changes", one_row_short)
    answer = spacemaze("backup", "--database", file, file.with_name("copy.db"))
    assert (answer.status, answer.out.startswith("Copied 1 game")) == (2, True)
    assert file.with_name("copy.db").exists()
    assert f"{file} is damaged" in answer.err


@pytest.mark.parametrize("change", [wiped, garbled])
def test_a_log_on_a_damaged_page_is_an_error_of_its_own_kind(file, game, change):
    spoil(file, "changes", change)
    with closing(open_database(sqlite_url(file))) as database, pytest.raises(DamagedDatabase):
        logs.read(database, game.table.id)


def test_a_backup_that_fills_its_disk_names_its_own_file_and_is_no_damage(file, monkeypatch):
    def small(url):
        target = Database(url)
        event.listen(target.engine, "connect", lambda connection, _: connection.execute("PRAGMA max_page_count=3"))
        return target

    monkeypatch.setattr(upkeep, "Database", small)
    with closing(Database(sqlite_url(file))) as source, pytest.raises(StoreError, match=r"copy\.db .* full") as failure:
        upkeep.copy_to_file(source, file.with_name("copy.db"))
    assert failure.type is StoreError
    assert list(file.parent.iterdir()) == [file]
