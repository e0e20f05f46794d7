"""What is said at a table. It is no part of the game, so it is not in the log."""

from typing import cast

from sqlalchemy import delete, insert, select, update

from spacemaze.store import notices
from spacemaze.store.database import Database
from spacemaze.store.schema import chat, tables
from spacemaze.table.chat import LINES_KEPT, ChatLine


def say(database: Database, table_id: str, seat: int, name: str, text: str, at: float) -> None:
    with database.writing() as connection:
        connection.execute(update(tables).where(tables.c.id == table_id).values(said=tables.c.said + 1))
        number = connection.scalar(select(tables.c.said).where(tables.c.id == table_id))
        if number is not None:
            connection.execute(insert(chat).values(table_id=table_id, n=number, seat=seat, name=name, text=text, at=at))
            connection.execute(delete(chat).where(chat.c.table_id == table_id, chat.c.n <= number - LINES_KEPT))
            notices.people_changed(database, connection, table_id)


def read(database: Database, table_id: str, after: int) -> list[ChatLine]:
    """The lines after number `after`."""
    columns = (chat.c.n, chat.c.seat, chat.c.name, chat.c.text, chat.c.at)
    later = select(*columns).where(chat.c.table_id == table_id, chat.c.n > after).order_by(chat.c.n)
    with database.reading() as connection:
        return [cast(ChatLine, dict(row)) for row in connection.execute(later).mappings()]
