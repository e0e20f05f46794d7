"""Where players' devices take notices, and which notices are due."""

from collections.abc import Callable
from typing import NamedTuple, cast

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from spacemaze.store.database import Database
from spacemaze.store.schema import secrets, subscriptions, tables
from spacemaze.table.keys import PlayerId
from spacemaze.table.players import Subscription
from spacemaze.table.state import Table

_ANY_OF_PLAYER = select(subscriptions.c.player).where(subscriptions.c.player == bindparam("player")).limit(1)


class Due(NamedTuple):
    table_id: str
    version: int
    remind: float


def add(database: Database, player: PlayerId, subscription: Subscription, most: int) -> bool:
    """False if the player has `most` others. A device that passes to another player takes its address along."""
    with database.writing() as connection:
        others = (subscriptions.c.player == player) & (subscriptions.c.endpoint != subscription["endpoint"])
        if len(connection.execute(select(subscriptions.c.player).where(others)).all()) >= most:
            return False
        connection.execute(delete(subscriptions).where(subscriptions.c.endpoint == subscription["endpoint"]))
        connection.execute(insert(subscriptions).values(player=player, **subscription))
        return True


def remove(database: Database, player: PlayerId, endpoint: str) -> None:
    with database.writing() as connection:
        connection.execute(
            delete(subscriptions).where(subscriptions.c.player == player, subscriptions.c.endpoint == endpoint)
        )


def of_player(database: Database, player: PlayerId) -> list[Subscription]:
    columns = [subscriptions.c[name] for name in Subscription.__annotations__]
    with database.reading() as connection:
        rows = connection.execute(select(*columns).where(subscriptions.c.player == player)).mappings()
        return [cast(Subscription, dict(row)) for row in rows]


def wanted_by_player_to_act(connection: Connection, table: Table) -> bool:
    player = table.player_to_act
    return player is not None and connection.scalar(_ANY_OF_PLAYER, {"player": player}) is not None


def due(database: Database, reading: float) -> list[Due]:
    query = select(tables.c.id, tables.c.version, tables.c.remind).where(tables.c.remind <= reading)
    with database.reading() as connection:
        return [Due(*row) for row in connection.execute(query)]


def take(database: Database, notice: Due, next_at: float | None) -> bool:
    """True for just one of the processes that ask, which is then to send it."""
    unchanged = (tables.c.id == notice.table_id, tables.c.version == notice.version, tables.c.remind == notice.remind)
    with database.writing() as connection:
        return connection.execute(update(tables).where(*unchanged).values(remind=next_at)).rowcount == 1


def kept_secret(database: Database, name: str, make: Callable[[], str]) -> str:
    """Made by the first process that asks."""
    with database.writing() as connection:
        if database.shared:
            connection.exec_driver_sql("LOCK TABLE secrets")
        value: str | None = connection.scalar(select(secrets.c.value).where(secrets.c.name == name))
        if value is None:
            value = make()
            connection.execute(insert(secrets).values(name=name, value=value))
        return value
