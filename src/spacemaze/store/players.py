"""Players. Only the digest of a key is kept."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from spacemaze.store import notices
from spacemaze.store.database import Database
from spacemaze.store.schema import players, subscriptions
from spacemaze.table.keys import Digest, PlayerId
from spacemaze.table.players import Player

_BATCH = 500


def add(database: Database, player: Player, key: Digest) -> None:
    with database.writing() as connection:
        connection.execute(insert(players).values(**player, key=key, made=database.now))


def with_key(database: Database, key: Digest) -> Player | None:
    return next(iter(_where(database, players.c.key == key)), None)


def called(database: Database, id_or_name: str) -> list[Player]:
    return _where(database, players.c.id == id_or_name) or _where(database, players.c.name == id_or_name)


def valid_keys(database: Database, keys: Sequence[Digest]) -> set[Digest]:
    batches = (players.c.key.in_(keys[start : start + _BATCH]) for start in range(0, len(keys), _BATCH))
    with database.reading() as connection:
        return {key for some in batches for key in connection.scalars(select(players.c.key).where(some))}


def rename(database: Database, player: PlayerId, name: str) -> None:
    with database.writing() as connection:
        connection.execute(update(players).where(players.c.id == player).values(name=name))


def replace_key(database: Database, old: Digest, new: Digest) -> bool:
    """False if `old` is no longer a player's, so that of two who hold it only one gets the next."""
    with database.writing() as connection:
        if player := hold(connection, old):
            connection.execute(update(players).where(players.c.id == player).values(key=new))
            connection.execute(delete(subscriptions).where(subscriptions.c.player == player))
            notices.player_key_ended(database, connection, old)
        return player is not None


def hold(connection: Connection, key: Digest) -> PlayerId | None:
    """The key's player. It stays theirs until the transaction ends."""
    player: PlayerId | None = connection.scalar(select(players.c.id).where(players.c.key == key).with_for_update())
    return player


def _where(database: Database, condition: ColumnElement[bool]) -> list[Player]:
    with database.reading() as connection:
        return [{"id": row.id, "name": row.name} for row in connection.execute(select(players).where(condition))]
