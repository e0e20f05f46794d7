"""How a server process learns what other processes have stored. A notice only says where to look."""

import logging
import threading
from typing import Protocol

from sqlalchemy import Connection, func, select

from spacemaze.store.database import Database, StoreError

_GAME = "spacemaze_game"
_PEOPLE = "spacemaze_company"
_PAUSE_SECONDS = 0.5

logger = logging.getLogger(__name__)


class Reader(Protocol):
    """Called from the listening thread."""

    def table_changed(self, table_id: str, version: int) -> None: ...

    def people_changed(self, table_id: str) -> None:
        """There is news of the table's chat or presence."""

    def anything_may_have_changed(self) -> None: ...


def table_changed(database: Database, connection: Connection, table_id: str, version: int) -> None:
    if database.shared:
        connection.execute(select(func.pg_notify(_GAME, f"{table_id} {version}")))


def people_changed(database: Database, connection: Connection, table_id: str) -> None:
    if database.shared:
        connection.execute(select(func.pg_notify(_PEOPLE, table_id)))


def outside_writes(database: Database) -> int:
    """SQLite has no notices, only this number, which changes whenever another process has written."""
    with database.reading() as connection:
        return int(connection.exec_driver_sql("PRAGMA data_version").scalar_one())


def listen(database: Database, reader: Reader, stop: threading.Event) -> None:
    """Passes PostgreSQL's notices on until `stop` is set, reconnecting as often as it takes."""
    import psycopg

    while not stop.is_set():
        try:
            _listen_while_connected(database, reader, stop)
        except (StoreError, psycopg.Error) as error:
            logger.debug("Not listening to the database: %s", error)
            stop.wait(_PAUSE_SECONDS)


def _listen_while_connected(database: Database, reader: Reader, stop: threading.Event) -> None:
    with database.reading() as connection:
        try:
            driver = connection.connection.driver_connection
            assert driver is not None
            driver.autocommit = True
            driver.execute(f"LISTEN {_GAME}; LISTEN {_PEOPLE}")
            # Whatever was sent while we were away is lost.
            reader.anything_may_have_changed()
            while not stop.is_set():
                for notice in driver.notifies(timeout=_PAUSE_SECONDS):
                    table_id, _, version = notice.payload.partition(" ")
                    if notice.channel == _PEOPLE:
                        reader.people_changed(table_id)
                    elif version.isdecimal():
                        reader.table_changed(table_id, int(version))
        finally:
            # A connection that listens must not go back to the pool.
            connection.invalidate()
