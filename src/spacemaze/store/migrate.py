"""Brings a database up to this release's schema, wholly or not at all."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from spacemaze.store.database import Database, StoreError

# Any number will do, so long as every release takes the same lock.
_MIGRATION_LOCK = int.from_bytes(b"maze")


def open_database(url: str, create: bool = True) -> Database:
    database = Database(url)
    try:
        if not create:
            existing_revision(database)
        upgrade(database)
    except BaseException:
        database.close()
        raise
    return database


def upgrade(database: Database, target: str = "head") -> None:
    database.make_file()
    with database.reading() as connection:
        _revision(database, connection)
    database.use_write_ahead_log()
    with database.writing() as connection:
        # Servers that start together take turns. SQLite's write lock already sees to that.
        if database.shared:
            connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        _revision(database, connection)
        command.upgrade(_config(connection), target)


def existing_revision(database: Database) -> str:
    """The schema's version, for a command that has no business making a new database."""
    if database.file is None or database.file.exists():
        with database.reading() as connection:
            if found := _revision(database, connection):
                return found
    raise StoreError(f"There is no Space Maze database at {database.name}.")


def _revision(database: Database, connection: Connection) -> str | None:
    found = MigrationContext.configure(connection).get_current_heads()
    known = {script.revision for script in ScriptDirectory.from_config(_config(connection)).walk_revisions()}
    if not known.issuperset(found):
        raise StoreError(
            f"The database {database.name} is from a newer release of Space Maze, so it was left untouched:"
            " upgrade, or choose another with --database."
        )
    return found[0] if found else None


def _config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    return config
