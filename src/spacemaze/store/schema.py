"""The database as this release uses it. `migrations/` builds it, and a test holds the two together."""

from sqlalchemy import Boolean, Column, Double, ForeignKey, Index, Integer, MetaData, Table, Text, text

metadata = MetaData()


def _table_id() -> Column[str]:
    return Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True)


def _partial_index(name: str, *columns: str) -> Index:
    given = text(f"{columns[0]} IS NOT NULL")
    return Index(name, *columns, sqlite_where=given, postgresql_where=given)


# All but `said` and `remind` is derived from the log, and written with it.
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
    Column("made", Double),
    # How the club is shown it: open, full or playing. Null if it is not.
    Column("listed", Text),
    # When the player to act is next to be sent a notice, by the turn clock: 0 for a turn that has just come,
    # and otherwise the time to warn them.
    Column("remind", Double),
    _partial_index("tables_listed", "listed", "made"),
    _partial_index("tables_remind", "remind"),
    _partial_index("tables_due", "due"),
    _partial_index("tables_owner", "owner", "updated"),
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
    Column("looking", Text, nullable=False, server_default=""),
)

players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("key", Text, nullable=False),  # its digest
    Column("name", Text, nullable=False),
    Column("made", Double, nullable=False),
    Index("players_key", "key", unique=True),
)

# The tables on each player's home, derived from the logs. A log may name a player who has been deleted.
members = Table(
    "members",
    metadata,
    _table_id(),
    Column("player", Text, primary_key=True),
    Column("unfinished", Boolean, nullable=False),
    Column("updated", Double, nullable=False),
    Index("members_player", "player", "unfinished", "updated"),
)

subscriptions = Table(
    "subscriptions",
    metadata,
    Column("endpoint", Text, primary_key=True),
    Column("player", Text, ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
    Column("p256dh", Text, nullable=False),
    Column("auth", Text, nullable=False),
    Column("language", Text, nullable=False),
    Index("subscriptions_player", "player"),
)

# What the server makes once and keeps.
secrets = Table(
    "secrets",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

# Each rated game, in the order in which they were rated. It outlives its table and its players.
results = Table(
    "results",
    metadata,
    Column("n", Integer, primary_key=True, autoincrement=False),
    Column("table_id", Text, nullable=False),
    Column("at", Double, nullable=False),
    Column("places", Text, nullable=False),  # JSON: each player with their rank
    Index("results_table", "table_id", unique=True),
)

# Derived from the results.
standings = Table(
    "standings",
    metadata,
    Column("player", Text, primary_key=True),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("games", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    Index("standings_mu", "mu"),
)
