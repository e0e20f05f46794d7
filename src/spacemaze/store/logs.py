"""Reading and extending the tables' logs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, and_, bindparam, delete, insert, or_, select, update

from spacemaze.store import listings, notices, standings, subscriptions
from spacemaze.store.database import Database
from spacemaze.store.schema import changes, members, tables
from spacemaze.table.events import Change, Claimed, Ended, Opened, Played, Seated
from spacemaze.table.keys import Credential
from spacemaze.table.listing import Listing, shows_at_home
from spacemaze.table.rating import places
from spacemaze.table.state import Table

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
            stored[index] = _advance(database, connection, write)
            if stored[index]:
                rows += _rows(write)
                notices.table_changed(database, connection, write.table.id, write.table.version)
                if write.sequel and _advance(database, connection, write.sequel):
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
        return {row.id: row.version for some in listings.batches(ids) for row in connection.execute(query.where(some))}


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


def discard_damaged(database: Database, table_id: str, key: Credential | None, owner: str | None) -> None:
    """The log cannot be folded, so the host is known by any trace that is left. Another player is only unlinked."""
    opening = (
        select(changes.c.change).where(changes.c.table_id == tables.c.id, changes.c.version == 1).scalar_subquery()
    )
    traces = [
        text.contains(f'"{name}":"{key}"') for text in (opening, tables.c.listing) for name in ("host_key", "maker")
    ]
    remove(database, (tables.c.id == table_id) & or_(*traces, tables.c.owner == (owner or "")))
    with database.writing() as connection:
        connection.execute(delete(members).where(members.c.table_id == table_id, members.c.player == key))


def ping(database: Database) -> None:
    with database.reading() as connection:
        connection.execute(select(tables.c.id).limit(1)).all()


def _advance(database: Database, connection: Connection, write: Write) -> bool:
    """Brings all that is derived from the log up to date, unless the table is no longer as the write found it."""
    table, previous = write.table, write.changes[0].version - 1
    row = {
        "version": table.version,
        "updated": table.changed.time,
        "due": 0.0 if table.bot_to_act else table.deadline,
        "listing": Listing.of(table).model_dump_json(),
        "listed": _listed_as(table),
    }
    if table.status != "playing" or table.turn_began == write.changes[-1].at or table.bot_to_act:
        row["remind"] = 0.0 if subscriptions.wanted_by_player_to_act(connection, table) else None
    if previous:
        if connection.execute(_ADVANCE, {"table_id": table.id, "previous": previous, **row}).rowcount != 1:
            return False
    elif connection.scalar(select(tables.c.id).where(tables.c.id == table.id)):
        return False
    else:
        owner = table.owner.keyring if table.owner else None
        connection.execute(insert(tables), {"id": table.id, "owner": owner, "said": 0, "made": table.made.time, **row})

    events = [change.event for change in write.changes]
    ended = table.status == "over" and isinstance(events[-1], Played | Ended)
    if ended or any(isinstance(event, Opened | Seated | Claimed) for event in events):
        listings.set_members(connection, table)
    if ended and (ranked := places(table)):
        standings.add_result(database, connection, table.id, table.changed.time, ranked)
    if shows_at_home(table, events[-1]):
        notices.home_changed(database, connection, table.id, table.players)
    return True


def _listed_as(table: Table) -> str | None:
    if not table.options.listed or table.status == "over":
        return None
    return "playing" if table.status == "playing" else "open" if any(seat.is_open for seat in table.seats) else "full"


def _rows(write: Write) -> list[dict[str, Any]]:
    return [
        {"table_id": write.table.id, "version": change.version, "change": change.model_dump_json()}
        for change in write.changes
    ]
