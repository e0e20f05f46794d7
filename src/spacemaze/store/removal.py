"""Deleting tables and players, with all that belongs to them. The club's results stay."""

from sqlalchemy import ColumnElement, delete, or_, select

from spacemaze.store import listings, notices
from spacemaze.store.database import Database
from spacemaze.store.schema import changes, members, players, tables
from spacemaze.table.keys import Credential, PlayerId


def tables_where(database: Database, condition: ColumnElement[bool]) -> list[str]:
    """Returns their ids."""
    with database.writing() as connection:
        doomed = select(tables.c.id, tables.c.version).where(condition).order_by(tables.c.id).with_for_update()
        found = connection.execute(doomed).all()
        for row in found:
            notices.table_changed(database, connection, row.id, row.version + 1)
            notices.home_changed(database, connection, row.id, listings.members_of(connection, row.id))
            connection.execute(delete(tables).where(tables.c.id == row.id))
    return [row.id for row in found]


def table(database: Database, table_id: str) -> list[str]:
    return tables_where(database, tables.c.id == table_id)


def damaged_table(database: Database, table_id: str, key: Credential | None, owner: str | None) -> list[str]:
    """The host is known by any trace that is left. Another player is only unlinked."""
    first = select(changes.c.change).where(changes.c.table_id == tables.c.id, changes.c.version == 1).scalar_subquery()
    traces = [
        text.contains(f'"{name}":"{key}"') for text in (first, tables.c.listing) for name in ("host_key", "maker")
    ]
    removed = tables_where(database, (tables.c.id == table_id) & or_(*traces, tables.c.owner == (owner or "")))
    with database.writing() as connection:
        connection.execute(delete(members).where(members.c.table_id == table_id, members.c.player == key))
    return removed


def player(database: Database, player_id: PlayerId) -> list[str]:
    """Their seats stay. Their listed tables that have not begun go too, and it returns the ids of those."""
    with database.writing() as connection:
        for key in connection.scalars(select(players.c.key).where(players.c.id == player_id).with_for_update()).all():
            notices.player_key_ended(database, connection, key)
        connection.execute(delete(players).where(players.c.id == player_id))
        listed = [summary["id"] for summary in listings.listed_by(connection, player_id)]
    return tables_where(database, tables.c.id.in_(listed) & (tables.c.listed != "playing"))
