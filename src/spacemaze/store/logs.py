"""Reading and extending the tables' logs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, and_, bindparam, delete, insert, select, update

from spacemaze.store import notices
from spacemaze.store.database import Database
from spacemaze.store.schema import changes, tables
from spacemaze.table.events import Change
from spacemaze.table.listing import Listing
from spacemaze.table.state import Table

_BATCH = 500

# Built once, since these run for every request.
_ADVANCE = update(tables).where(tables.c.id == bindparam("table_id"), tables.c.version == bindparam("previous"))
_APPEND = insert(changes)
_LATER = and_(changes.c.table_id == tables.c.id, changes.c.version > bindparam("after"))
_READ = (
    select(tables.c.version, changes.c.change)
    .outerjoin(changes, _LATER)
    .where(tables.c.id == bindparam("table_id"))
    .order_by(changes.c.version)
    .limit(bindparam("most"))
)


@dataclass(frozen=True, slots=True)
class Write:
    """Changes to store, and the table that they lead to. A `sequel` is a new table that is stored with them."""

    table: Table
    changes: Sequence[Change]
    sequel: "Write | None" = None


def append(database: Database, writes: Sequence[Write]) -> list[bool]:
    """Commits all the writes at once. One is left out, and false, if its table has changed or gone meanwhile."""
    stored = [False] * len(writes)
    rows: list[dict[str, Any]] = []
    with database.writing() as connection:
        # Every process locks rows in the same order, so no two can wait for each other.
        for index, write in sorted(enumerate(writes), key=lambda item: item[1].table.id):
            stored[index] = _claim(connection, write)
            if stored[index]:
                rows += _rows(write)
                notices.table_changed(database, connection, write.table.id, write.table.version)
                if write.sequel and _claim(connection, write.sequel):
                    rows += _rows(write.sequel)
        if rows:
            connection.execute(_APPEND, rows)
    return stored


def read(database: Database, table_id: str, after: int = 0, most: int = 2**31 - 1) -> tuple[int, list[str]] | None:
    """A table's version and up to `most` lines of its log since `after`, or none if there is no such table."""
    with database.reading() as connection:
        rows = connection.execute(_READ, {"table_id": table_id, "after": after, "most": most}).all()
    return (rows[0].version, [line for _, line in rows if line is not None]) if rows else None


def versions(database: Database, ids: Sequence[str]) -> dict[str, int]:
    with database.reading() as connection:
        query = select(tables.c.id, tables.c.version)
        return {row.id: row.version for some in _batches(ids) for row in connection.execute(query.where(some))}


def listings(database: Database, ids: Sequence[str]) -> list[Listing]:
    return [listing for some in _batches(ids) for listing in _listings(database, some)]


def listings_owned_by(database: Database, owner: str) -> list[Listing]:
    return _listings(database, tables.c.owner == owner)


def remove(database: Database, condition: ColumnElement[bool]) -> int:
    """Deletes the tables that meet the condition, with all that belongs to them, and counts them."""
    with database.writing() as connection:
        doomed = select(tables.c.id, tables.c.version).where(condition).order_by(tables.c.id).with_for_update()
        found = connection.execute(doomed).all()
        for row in found:
            connection.execute(delete(tables).where(tables.c.id == row.id))
            notices.table_changed(database, connection, row.id, row.version + 1)
    return len(found)


def remove_table(database: Database, table_id: str) -> None:
    remove(database, tables.c.id == table_id)


def ping(database: Database) -> None:
    with database.reading() as connection:
        connection.execute(select(tables.c.id).limit(1)).all()


def _claim(connection: Connection, write: Write) -> bool:
    table, previous = write.table, write.changes[0].version - 1
    row = {
        "version": table.version,
        "updated": table.changed.time,
        "due": 0.0 if table.bot_to_act else table.deadline,
        "listing": Listing.of(table).model_dump_json(),
    }
    if previous:
        return connection.execute(_ADVANCE, {"table_id": table.id, "previous": previous, **row}).rowcount == 1
    owner = table.owner.keyring if table.owner else None
    connection.execute(insert(tables), {"id": table.id, "owner": owner, "said": 0, **row})
    return True


def _rows(write: Write) -> list[dict[str, Any]]:
    return [
        {"table_id": write.table.id, "version": change.version, "change": change.model_dump_json()}
        for change in write.changes
    ]


def _listings(database: Database, condition: ColumnElement[bool]) -> list[Listing]:
    with database.reading() as connection:
        found = connection.scalars(select(tables.c.listing).where(condition).order_by(tables.c.updated.desc())).all()
    return [Listing.model_validate_json(listing) for listing in found]


def _batches(ids: Sequence[str]) -> Iterator[ColumnElement[bool]]:
    for start in range(0, len(ids), _BATCH):
        yield tables.c.id.in_(ids[start : start + _BATCH])
