import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect, text

from spacemaze.page.progress.stored import Progress
from spacemaze.rules.editions.loading import is_edited, load_edition
from spacemaze.store import chat, keys, listings, logs, migrate, players, results, schema, standings, upkeep
from spacemaze.store.database import Database, StoreError, sqlite_url
from spacemaze.store.migrate import open_database
from spacemaze.table import missions
from spacemaze.table.events import Claimed, Event
from spacemaze.table.keys import digest
from spacemaze.table.listing import Damaged, Listing
from spacemaze.table.state import Table, record_of
from spacemaze.table.writes import Write, changes_from
from tests.support.tables import stored_log

FIXTURES = Path(__file__).parent.parent / "fixtures"
REVISIONS = sorted(path.name[1:5] for path in Path(migrate.__file__).parent.glob("migrations/versions/v*.py"))
STANDINGS = {"0001": [], "0002": [("Ada", 1617), ("Борис", 1437)], "0003": [("Ada", 1563), ("Борис", 1437)]}
STANDINGS["0004"] = STANDINGS["0003"]

DIE_IN_MID_MIGRATION = """
import os, sys
from sqlalchemy import Engine, event
from spacemaze.store.migrate import open_database

@event.listens_for(Engine, "after_cursor_execute")
def die(connection, cursor, statement, *_):
    if "CREATE TABLE chat" in statement:
        os.kill(os.getpid(), 9)

open_database(sys.argv[1])
"""


def differences(database):
    with database.reading() as connection:
        return compare_metadata(MigrationContext.configure(connection), schema.metadata)


def test_the_migrations_build_the_schema_that_the_code_uses(database):
    assert differences(database) == []


def test_a_start_that_is_killed_in_mid_migration_leaves_nothing_and_the_next_one_works(database_url):
    assert subprocess.run([sys.executable, "-c", DIE_IN_MID_MIGRATION, database_url]).returncode in (-9, 9)
    with closing(Database(database_url)) as database:
        with database.reading() as connection:
            assert inspect(connection).get_table_names() == []
        migrate.upgrade(database)
        assert differences(database) == []


def test_a_database_from_a_newer_release_is_refused(database, database_url):
    with database.writing() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(StoreError, match="newer release"):
        open_database(database_url)


@pytest.mark.parametrize("version", ["'3f2a9c1b7d4e'", "'0001'", None])
def test_another_programs_alembic_version_is_not_taken_for_ours(database_url, version):
    with closing(Database(database_url)) as other:
        with other.writing() as connection:
            connection.execute(text("CREATE TABLE alembic_version (version_num TEXT)"))
            if version:
                connection.execute(text(f"INSERT INTO alembic_version VALUES ({version})"))
        for create in (True, False):
            with pytest.raises(StoreError, match="belongs to another program"):
                open_database(database_url, create)
        with other.reading() as connection:
            assert inspect(connection).get_table_names() == ["alembic_version"]


def test_a_refused_file_is_not_changed_by_a_byte(tmp_path):
    newer, foreign, junk = (tmp_path / name for name in ("newer.db", "foreign.db", "junk.db"))
    shutil.copy(FIXTURES / "games-0001.sqlite", newer)
    for file, script in ((newer, "UPDATE alembic_version SET version_num = '9'"), (foreign, "CREATE TABLE chat(x)")):
        with closing(sqlite3.connect(file)) as connection:
            connection.executescript(script)
    junk.write_bytes(b"These are not the games that you are looking for.\n" * 100)
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    for file, complaint in ((newer, "newer release"), (foreign, "chat already exists"), (junk, "not a database")):
        with pytest.raises(StoreError, match=complaint):
            open_database(sqlite_url(file))
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_a_served_file_has_a_write_ahead_log_so_that_a_backup_holds_up_no_move(tmp_path):
    with closing(open_database(sqlite_url(tmp_path / "games.db"))) as database, database.reading() as connection:
        assert connection.scalar(text("PRAGMA journal_mode")) == "wal"


def test_a_path_may_hold_any_characters(tmp_path):
    file = tmp_path / "игры 100% #1%20&.db"
    open_database(sqlite_url(file)).close()
    assert list(tmp_path.iterdir()) == [file]


@pytest.mark.parametrize("revision", REVISIONS)
def test_a_database_of_every_schema_opens_with_the_same_games(tmp_path, database_url, revision):
    file = Path(shutil.copy(FIXTURES / f"games-{revision}.sqlite", tmp_path / "games.db"))
    if database_url != sqlite_url(file):
        with closing(Database(sqlite_url(file))) as source, closing(Database(database_url)) as target:
            upkeep.copy(source, target)
            assert migrate.existing_revision(target) == revision
    expected = json.loads((FIXTURES / f"games-{revision}.json").read_text(encoding="utf-8"))
    kinds = set()
    with closing(open_database(database_url)) as database:
        assert differences(database) == []
        players.add(database, {"id": "p-new", "name": ""}, "key")
        for table_id, was in expected.items():
            version, log = stored_log(database, table_id)
            table = Table.from_log(table_id, log)
            assert (version, table.status) == (was["version"], was["status"])
            assert (table.position.to_dict(), record_of(table, log).actions) == (was["position"], was["actions"])
            assert [line["text"] for line in chat.read(database, table_id, 0)] == was["chat"]
            summary = listings.by_id(database, [table_id])[0].summary
            assert (summary["status"], summary.get("edited", False)) == (
                was["status"],
                is_edited(load_edition(table.edition)),
            )
            write = Write.of(changes_from(table, [Claimed(seat=None, player="p-new")], table.changed, 10**6))
            assert logs.append(database, [write]) == [True]
            assert Listing.of(write.table) in listings.of_player(database, "p-new", 30).listings
            kinds |= {type(change.event) for change in log}
        best = [(row["name"], row["rating"]) for row in standings.best(database, 100)]
        assert best == STANDINGS[revision]
    if revision == REVISIONS[-1]:
        assert kinds == set(Event.__args__), "A new kind of event needs a new revision, so older releases refuse it."


def test_the_keys_progress_and_results_of_schema_0003_read_the_same(tmp_path):
    file = Path(shutil.copy(FIXTURES / "games-0003.sqlite", tmp_path / "games.db"))
    with closing(open_database(sqlite_url(file))) as database:
        known = [keys.look_up(database, digest(key)) for key in ("ada", "ada's earlier key", "a seat's key")]
        assert known == [("p-ada", False, None), ("p-ada", False, "replaced"), ("p-ada", True, None)]
        stored = players.read_progress(database, "p-ada")[1]
        assert json.loads(Progress.model_validate_json(stored).model_dump_json(exclude_defaults=True)) == json.loads(
            stored
        )
        places = [outcome.place_of("p-ada") for outcome in results.of_player(database, "p-ada")]
        assert {(place.rank, place.rating) for place in places} == {(0, (1500, 1563)), (2, None)}
        games = listings.of_player(database, "p-ada", 100)
        assert ([game.summary["status"] for game in games.listings], len(games.unread)) == (
            ["playing"] * 2 + ["over"],
            1,
        )


def test_a_mission_of_schema_0004_has_the_stars_that_it_had(tmp_path):
    file = Path(shutil.copy(FIXTURES / "games-0004.sqlite", tmp_path / "games.db"))
    with closing(open_database(sqlite_url(file))) as database:
        [outcome] = [outcome for outcome in results.of_player(database, "p-ada") if outcome.mission]
        table = Table.from_log(outcome.table, stored_log(database, outcome.table)[1])
    assert (outcome.mission, outcome.stars) == (table.mission.id, missions.earned(table)) == ("turns", [0, 1])
    assert table.aided


def test_the_upgrade_marks_editions_that_would_pass_for_built_in_and_passes_over_a_damaged_row(tmp_path, database_url):
    file = Path(shutil.copy(FIXTURES / "games-0001.sqlite", tmp_path / "old.db"))
    ids = list(json.loads((FIXTURES / "games-0001.json").read_text(encoding="utf-8")))
    with closing(sqlite3.connect(file)) as old, old:
        for table_id, key, value in ((ids[0], "hand.limit", 2), (ids[1], "name", "raid")):
            edit = "UPDATE changes SET change = json_set(change, ?, ?) WHERE table_id = ? AND version = 1"
            old.execute(edit, (f"$.event.position.edition.{key}", value, table_id))
        old.execute("UPDATE tables SET listing = '{' WHERE id = ?", ids[2:3])
    with closing(Database(sqlite_url(file))) as source, closing(Database(database_url)) as database:
        upkeep.copy(source, database)
        migrate.upgrade(database)
        found = [listings.by_id(database, [table_id])[0] for table_id in ids]
    assert found.pop(2) == Damaged(ids[2])
    assert [listing.summary.get("edited") for listing in found] == [True, True, None]
