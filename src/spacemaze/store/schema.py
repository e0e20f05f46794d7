"""The database as this release uses it. `migrations/` builds it, and a test holds the two together."""

from sqlalchemy import Boolean, Column, Double, ForeignKey, Index, Integer, MetaData, Table, Text, text

metadata = MetaData()


def _table_id() -> Column[str]:
    return Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True)


# All but `said` is derived from the log, and written with it.
tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("updated", Double, nullable=False),
    # When the server must act, by the turn clock: 0 for a bot's turn, null if it only waits.
    Column("due", Double),
    Column("owner", Text),
    Column("said", Integer, nullable=False),
    Column("listing", Text, nullable=False),
    Index("tables_due", "due", sqlite_where=text("due IS NOT NULL"), postgresql_where=text("due IS NOT NULL")),
    Index("tables_owner", "owner", sqlite_where=text("owner IS NOT NULL"), postgresql_where=text("owner IS NOT NULL")),
)

changes = Table(
    "changes",
    metadata,
    _table_id(),
    Column("version", Integer, primary_key=True),
    Column("change", Text, nullable=False),
)

chat = Table(
    "chat",
    metadata,
    _table_id(),
    Column("n", Integer, primary_key=True),
    Column("seat", Integer, nullable=False),
    Column("name", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("at", Double, nullable=False),
)

# One row.
clock = Table(
    "clock",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("reading", Double, nullable=False),
    Column("wound", Double, nullable=False),
)

processes = Table(
    "processes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("seen", Double, nullable=False),
)

presence = Table(
    "presence",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("process", Text, ForeignKey("processes.id", ondelete="CASCADE"), primary_key=True),
    # One digit for each seat that is connected.
    Column("seats", Text, nullable=False),
    Column("host", Boolean, nullable=False),
    Column("watchers", Integer, nullable=False),
)
