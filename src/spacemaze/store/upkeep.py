"""Copying and pruning a database while games go on."""

import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import ColumnElement, Connection, MetaData, delete, func, insert, inspect, select

from spacemaze.store import logs, migrate
from spacemaze.store.database import Database, StoreError, sqlite_url
from spacemaze.store.schema import metadata, tables

_ROWS_AT_ONCE = 2000
# Few enough that an action which waits for the transaction does not notice.
_PRUNED_AT_ONCE = 20
# True only while the servers that wrote them are running.
_PASSING = ("processes", "presence")
_DAY = 86400


def copy(source: Database, target: Database) -> int:
    """Copies one moment of `source` into an empty database of either kind, and counts the tables."""
    # The copy keeps the source's version of the schema, so a backup made before an upgrade suits the old release.
    revision = migrate.existing_revision(source)
    target.make_file()
    with target.reading() as connection:
        _check_empty(target, connection)
    migrate.upgrade(target, revision)
    with source.snapshot() as reader, target.writing() as writer:
        _check_empty(target, writer)
        found, ours = MetaData(), metadata.tables
        found.reflect(writer, only=lambda name, _: name in ours)
        for table in found.sorted_tables:
            if table.name not in _PASSING:
                writer.execute(delete(table))
                rows = reader.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE))
                for some in rows.mappings().partitions():
                    writer.execute(insert(table), [dict(row) for row in some])
        return writer.execute(select(func.count()).select_from(tables)).scalar_one()


def copy_to_file(source: Database, file: Path) -> int:
    """The file appears whole or not at all."""
    if file.exists():
        raise StoreError(f"{file} already exists, and a backup never overwrites anything.")
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".backup-") as folder:
        partial = Path(folder, "games.db")
        with closing(Database(sqlite_url(partial))) as target:
            count = copy(source, target)
        partial.replace(file)
    return count


def stale_tables(database: Database, days: float) -> list[str]:
    with database.reading() as connection:
        return list(connection.scalars(select(tables.c.id).where(_is_stale(database, days))))


def handfuls(ids: list[str]) -> list[list[str]]:
    return [ids[start : start + _PRUNED_AT_ONCE] for start in range(0, len(ids), _PRUNED_AT_ONCE)]


def prune(database: Database, ids: list[str], days: float) -> int:
    """Deletes those of the tables that are still stale, and counts them."""
    return logs.remove(database, tables.c.id.in_(ids) & _is_stale(database, days))


def _check_empty(target: Database, connection: Connection) -> None:
    if inspect(connection).has_table(tables.name) and connection.scalar(select(tables.c.id).limit(1)):
        raise StoreError(f"The database {target.name} already holds games, and a backup never overwrites anything.")


def _is_stale(database: Database, days: float) -> ColumnElement[bool]:
    # A table whose clock is running will move again by itself.
    return (tables.c.updated < database.now - days * _DAY) & tables.c.due.is_(None)
