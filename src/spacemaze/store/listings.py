"""Lists of tables, from the one derived row of each. No query replays a log, or grows with others' games."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import ValidationError
from sqlalchemy import ColumnElement, Connection, Select, delete, insert, select, true

from spacemaze.store.database import Database
from spacemaze.store.schema import members, tables
from spacemaze.table.keys import PlayerId
from spacemaze.table.listing import Damaged, Listing, Summary
from spacemaze.table.state import Table

_BATCH = 500
_LISTINGS = select(tables.c.id, tables.c.listing)
_UNFINISHED = members.c.unfinished == true()


def by_id(database: Database, ids: Sequence[str]) -> list[Listing | Damaged]:
    return [listing for some in batches(ids) for listing in _read(database, _LISTINGS.where(some))]


def owned_by(database: Database, owner: str, skip: int, most: int) -> list[Listing | Damaged]:
    query = _LISTINGS.where(tables.c.owner == owner).order_by(tables.c.updated.desc())
    return _read(database, query.offset(skip).limit(most))


def of_player(database: Database, player: PlayerId, skip: int, most: int, over: bool) -> list[Listing | Damaged]:
    query = _LISTINGS.join(members).where(members.c.player == player, true() if over else _UNFINISHED)
    newest_first = query.order_by(members.c.unfinished.desc(), members.c.updated.desc())
    return _read(database, newest_first.offset(skip).limit(most))


def listed(database: Database, state: str, most: int) -> list[Listing | Damaged]:
    return _read(database, _LISTINGS.where(tables.c.listed == state).order_by(tables.c.made.desc()).limit(most))


def listed_by(connection: Connection, maker: PlayerId | None) -> list[Summary]:
    """The tables that this player has on the club's lists."""
    query = _LISTINGS.join(members).where(members.c.player == maker, _UNFINISHED, tables.c.listed.is_not(None))
    found = [_parsed(row.id, row.listing) for row in connection.execute(query)]
    return [listing.summary for listing in found if isinstance(listing, Listing) and listing.maker == maker]


def members_of(connection: Connection, table_id: str) -> set[PlayerId]:
    return set(connection.scalars(select(members.c.player).where(members.c.table_id == table_id)))


def set_members(connection: Connection, table: Table) -> set[PlayerId]:
    """Returns those who were members before."""
    if before := members_of(connection, table.id):
        connection.execute(delete(members).where(members.c.table_id == table.id))
    row = {"table_id": table.id, "unfinished": table.status != "over", "updated": table.changed.time}
    if table.players:
        connection.execute(insert(members), [row | {"player": player} for player in table.players])
    return before


def batches(ids: Sequence[str]) -> Iterator[ColumnElement[bool]]:
    for start in range(0, len(ids), _BATCH):
        yield tables.c.id.in_(ids[start : start + _BATCH])


def _read(database: Database, query: Select[Any, Any]) -> list[Listing | Damaged]:
    with database.reading() as connection:
        return [_parsed(row.id, row.listing) for row in connection.execute(query)]


def _parsed(table_id: str, text: str) -> Listing | Damaged:
    try:
        return Listing.model_validate_json(text)
    except ValidationError:
        return Damaged(table_id)
