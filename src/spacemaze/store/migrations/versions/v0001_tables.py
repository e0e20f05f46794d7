"""Tables, their logs and chat, the turn clock, and presence."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    _create("tables", {"id": sa.Text}, version=sa.Integer, updated=sa.Double, said=sa.Integer, listing=sa.Text)
    for name, kind in (("due", sa.Double()), ("owner", sa.Text())):
        op.add_column("tables", sa.Column(name, kind))
        given = sa.text(f"{name} IS NOT NULL")
        op.create_index(f"tables_{name}", "tables", [name], sqlite_where=given, postgresql_where=given)
    _create("changes", {"table_id": sa.Text, "version": sa.Integer}, ("table_id", "tables.id"), change=sa.Text)
    _create(
        "chat",
        {"table_id": sa.Text, "n": sa.Integer},
        ("table_id", "tables.id"),
        seat=sa.Integer,
        name=sa.Text,
        text=sa.Text,
        at=sa.Double,
    )
    _create("clock", {"id": sa.Integer}, reading=sa.Double, wound=sa.Double)
    op.execute("INSERT INTO clock (id, reading, wound) VALUES (1, 0, 0)")
    _create("processes", {"id": sa.Text}, seen=sa.Double)
    _create(
        "presence",
        {"table_id": sa.Text, "process": sa.Text},
        ("process", "processes.id"),
        seats=sa.Text,
        host=sa.Boolean,
        watchers=sa.Integer,
    )


def _create(table: str, key: dict[str, type], parent: tuple[str, str] | None = None, /, **columns: type) -> None:
    op.create_table(
        table,
        *(sa.Column(name, kind(), primary_key=True, autoincrement=False) for name, kind in key.items()),
        *(sa.Column(name, kind(), nullable=False) for name, kind in columns.items()),
        *([sa.ForeignKeyConstraint([parent[0]], [parent[1]], ondelete="CASCADE")] if parent else []),
    )
