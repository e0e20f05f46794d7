"""Who is at a table and what they say. Neither is part of the game, so neither is in its log."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import delete, insert, select, update

from spacemaze.store import notices
from spacemaze.store.database import Database
from spacemaze.store.schema import chat, presence, processes, tables
from spacemaze.table.seating import Presence

CHAT_LINES_KEPT = 100
# A process that has been silent for this long is dead, and nobody is connected to it.
_SILENT_SECONDS = 8

Line = dict[str, Any]


def say(database: Database, table_id: str, seat: int, name: str, text: str, at: float) -> None:
    with database.writing() as connection:
        connection.execute(update(tables).where(tables.c.id == table_id).values(said=tables.c.said + 1))
        number = connection.scalar(select(tables.c.said).where(tables.c.id == table_id))
        if number is not None:
            connection.execute(insert(chat).values(table_id=table_id, n=number, seat=seat, name=name, text=text, at=at))
            connection.execute(delete(chat).where(chat.c.table_id == table_id, chat.c.n <= number - CHAT_LINES_KEPT))
            notices.company_changed(database, connection, table_id)


def read(database: Database, table_id: str, after: int, process: str) -> tuple[list[Line], Presence]:
    """The lines of chat after number `after`, and who is connected to processes other than this one."""
    columns = (chat.c.n, chat.c.seat, chat.c.name, chat.c.text, chat.c.at)
    later = select(*columns).where(chat.c.table_id == table_id, chat.c.n > after).order_by(chat.c.n)
    elsewhere = Presence()
    with database.reading() as connection:
        lines = [dict(row) for row in connection.execute(later).mappings()]
        if database.shared:
            others = select(presence).where(presence.c.table_id == table_id, presence.c.process != process)
            for row in connection.execute(others):
                elsewhere |= Presence(frozenset(map(int, row.seats)), row.host, row.watchers)
    return lines, elsewhere


def report(database: Database, process: str, here: Mapping[str, Presence]) -> bool:
    """Says that this process lives, and who has come to or left these tables.

    False if the process was new, or had been taken for dead, so that nothing is known of its other tables.
    """
    with database.writing() as connection:
        known = connection.execute(update(processes).where(processes.c.id == process).values(seen=database.now))
        if not known.rowcount:
            connection.execute(insert(processes).values(id=process, seen=database.now))
        for table_id, present in here.items():
            connection.execute(delete(presence).where(presence.c.table_id == table_id, presence.c.process == process))
            if present != Presence():
                seats = "".join(map(str, sorted(present.seats)))
                row = {"seats": seats, "host": present.host, "watchers": present.watchers}
                connection.execute(insert(presence).values(table_id=table_id, process=process, **row))
            notices.company_changed(database, connection, table_id)
        return bool(known.rowcount)


def forget_processes(database: Database, leaving: str | None = None) -> None:
    """Forgets who was connected to dead processes, and to one that is leaving."""
    gone = (processes.c.seen < database.now - _SILENT_SECONDS) | (processes.c.id == leaving)
    with database.writing() as connection:
        for process in connection.scalars(select(processes.c.id).where(gone).with_for_update(skip_locked=True)).all():
            for table_id in connection.scalars(select(presence.c.table_id).where(presence.c.process == process)).all():
                notices.company_changed(database, connection, table_id)
            connection.execute(delete(processes).where(processes.c.id == process))
