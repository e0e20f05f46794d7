"""Brings a database up to this release's schema, wholly or not at all."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, inspect, select

from spacemaze.store.database import Database, StoreError
from spacemaze.store.schema import changes, tables


def open_database(url: str, create: bool = True) -> Database:
    database = Database(url)
    try:
        if not create:
            existing_revision(database)
        upgrade(database)
        database.use_write_ahead_log()
    except BaseException:
        database.close()
        raise
    return database


def upgrade(database: Database, target: str = "head") -> None:
    database.make_file()
    with database.writing() as connection:
        if database.shared:
            _check_encoding(database, connection)
        database.take_turns(connection, b"maze")  # the same name in every release
        _revision(database, connection)
        command.upgrade(_config(connection), target)


def existing_revision(database: Database) -> str:
    """The schema's version, for a command that has no business making a new database."""
    if database.file is None or database.file.exists():
        with database.reading() as connection:
            if found := _revision(database, connection):
                return found
    raise StoreError(f"There is no Space Maze database at {database.name}.")


def _check_encoding(database: Database, connection: Connection) -> None:
    encoding = connection.scalar(select(func.current_setting("server_encoding")))
    if encoding != "UTF8":
        raise StoreError(
            f"The database {database.name} is in {encoding}, which cannot hold every name: create one with"
            " ENCODING 'UTF8', and move any games to it with spacemaze backup."
        )


def _revision(database: Database, connection: Connection) -> str | None:
    # Every program that uses Alembic keeps its version under this name, and may number it as we do.
    names = set(inspect(connection).get_table_names())
    if "alembic_version" in names and not names >= {tables.name, changes.name}:
        raise StoreError(
            f"The database {database.name} belongs to another program, so it was left untouched:"
            " give Space Maze one of its own with --database."
        )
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
