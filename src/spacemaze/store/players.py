"""Players. Only the digest of a key is kept."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, delete, exists, insert, select, update

from spacemaze.store import notices
from spacemaze.store.database import Database
from spacemaze.store.schema import members, players, standings, subscriptions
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


def replace_key(database: Database, player: PlayerId, key: Digest) -> None:
    with database.writing() as connection:
        connection.execute(update(players).where(players.c.id == player).values(key=key))
        connection.execute(delete(subscriptions).where(subscriptions.c.player == player))
        notices.player_key_ended(database, connection)


def remove(database: Database, player: PlayerId) -> None:
    """Their results stay, and so do their seats, under the names that they had there."""
    with database.writing() as connection:
        connection.execute(delete(players).where(players.c.id == player))
        connection.execute(delete(members).where(members.c.player == player))
        notices.player_key_ended(database, connection)


def prune(database: Database, seconds: float) -> int:
    """Deletes the players who were made longer ago than this, and have no table and no rating. Counts them."""
    in_use = exists().where(members.c.player == players.c.id) | exists().where(standings.c.player == players.c.id)
    with database.writing() as connection:
        return connection.execute(delete(players).where(players.c.made < database.now - seconds, ~in_use)).rowcount


def _where(database: Database, condition: ColumnElement[bool]) -> list[Player]:
    with database.reading() as connection:
        return [{"id": row.id, "name": row.name} for row in connection.execute(select(players).where(condition))]
