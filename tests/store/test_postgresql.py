"""What is particular to PostgreSQL: its encodings, and processes that share it."""

from contextlib import closing

import pytest
from sqlalchemy import make_url, text, update

from spacemaze.store import clock, logs, schema, upkeep
from spacemaze.store import database as databases
from spacemaze.store.database import DamagedDatabase, Database, StoreError, sqlite_url
from spacemaze.store.migrate import open_database, upgrade
from tests.support.client import ADA, BEN
from tests.support.postgres import execute
from tests.support.tables import Game, stored_log

pytestmark = pytest.mark.timeout(60)


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_database_that_cannot_hold_every_name_is_refused_and_its_games_can_be_moved(
    cluster, encoding, tmp_path, monkeypatch
):
    usual, name, game = cluster.new_database(), encoding.lower(), Game({"name": "Zoë"}, BEN)
    execute(usual, f"CREATE DATABASE {name} ENCODING '{encoding}' TEMPLATE template0")
    url = make_url(usual).set(database=name).difference_update_query(["options"]).render_as_string()
    with pytest.raises(StoreError, match=f"is in {encoding}, .* ENCODING 'UTF8'"):
        open_database(url)

    with closing(Database(url)) as old:
        with monkeypatch.context() as first_release:
            first_release.setattr("spacemaze.store.migrate._check_encoding", lambda *_: None)
            upgrade(old)
        logs.append(old, [game.opening_write])
        upkeep.copy_to_file(old, tmp_path / "moved.db")
    with closing(open_database(sqlite_url(tmp_path / "moved.db"))) as moved:
        assert stored_log(moved, game.table.id) == (2, game.log)


@pytest.fixture
def timed(cluster):
    """A database whose clock is running, and the game that makes it run."""
    url, game = cluster.new_database(), Game(ADA, BEN, turn_seconds=60)
    with closing(open_database(url)) as database:
        logs.append(database, [game.opening_write])
    return url, game


def test_a_process_that_is_frozen_while_it_winds_the_clock_holds_up_no_other(timed):
    url, _ = timed
    with closing(Database(url, may_pause=True)) as frozen, closing(Database(url)) as other, frozen.writing() as held:
        held.execute(update(schema.clock).values(reading=99))
        assert clock.wind(other, after_outage=False) == (0, True)


def test_a_frozen_process_loses_the_rows_that_it_holds_and_goes_on_when_it_thaws(timed, monkeypatch):
    url, game = timed
    with closing(open_database(url)) as other, closing(Database(url)) as frozen:
        monkeypatch.setattr(databases, "_FROZEN_MILLISECONDS", 500)
        stored = []
        with pytest.raises(StoreError), frozen.writing() as held:
            held.execute(update(schema.tables).values(version=99))
            stored += logs.append(other, [game.click("skip g6")])
        assert stored == [True]
        monkeypatch.undo()
        assert stored_log(frozen, game.table.id) == (3, game.log)


def test_a_copy_may_pause_for_as_long_as_it_takes(cluster):
    with closing(Database(cluster.new_database(), may_pause=True)) as source, source.snapshot() as reader:
        assert reader.scalar(text("SHOW idle_in_transaction_session_timeout")) == "0"


@pytest.mark.parametrize(("condition", "kind"), [("data_corrupted", DamagedDatabase), ("disk_full", StoreError)])
def test_damage_is_told_from_a_full_disk(cluster, condition, kind):
    with closing(Database(cluster.new_database())) as database, pytest.raises(StoreError) as failure:  # noqa: SIM117
        with database.writing() as connection:
            connection.execute(text(f"DO $$ BEGIN RAISE {condition}; END $$"))
    assert failure.type is kind
