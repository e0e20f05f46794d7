"""Players. Only the digest of a key is kept."""

from collections.abc import Sequence

from sqlalchemy import Connection, Executable, bindparam, delete, insert, select, update

from spacemaze.store import notices
from spacemaze.store.database import Database
from spacemaze.store.schema import players, subscriptions
from spacemaze.table.keys import Digest, PlayerId
from spacemaze.table.players import Player

_BATCH = 500
_WITH_KEY = select(players).where(players.c.key == bindparam("key"))


def add(database: Database, player: Player, key: Digest) -> None:
    with database.writing() as connection:
        connection.execute(insert(players).values(**player, key=key, made=database.now))


def with_key(database: Database, key: Digest) -> Player | None:
    return next(iter(_read(database, _WITH_KEY, key=key)), None)


def called(database: Database, id_or_name: str) -> list[Player]:
    by_id, by_name = (select(players).where(column == id_or_name) for column in (players.c.id, players.c.name))
    return _read(database, by_id) or _read(database, by_name)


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


def _read(database: Database, query: Executable, **values: str) -> list[Player]:
    with database.reading() as connection:
        return [{"id": row.id, "name": row.name} for row in connection.execute(query, values)]
