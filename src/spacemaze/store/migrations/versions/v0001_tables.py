"""Tables, their logs and chat, the turn clock, and presence."""

import sqlalchemy as sa
from alembic import op

from spacemaze.store.migrations.helpers import create

revision = "0001"
down_revision = None


def upgrade() -> None:
    create("tables", {"id": sa.Text}, version=sa.Integer, updated=sa.Double, said=sa.Integer, listing=sa.Text)
    for name, kind in (("due", sa.Double()), ("owner", sa.Text())):
        op.add_column("tables", sa.Column(name, kind))
        given = sa.text(f"{name} IS NOT NULL")
        op.create_index(f"tables_{name}", "tables", [name], sqlite_where=given, postgresql_where=given)
    create("changes", {"table_id": sa.Text, "version": sa.Integer}, ("table_id", "tables.id"), change=sa.Text)
    create(
        "chat",
        {"table_id": sa.Text, "n": sa.Integer},
        ("table_id", "tables.id"),
        seat=sa.Integer,
        name=sa.Text,
        text=sa.Text,
        at=sa.Double,
    )
    create("clock", {"id": sa.Integer}, reading=sa.Double, wound=sa.Double)
    op.execute("INSERT INTO clock (id, reading, wound) VALUES (1, 0, 0)")
    create("processes", {"id": sa.Text}, seen=sa.Double)
    create(
        "presence",
        {"table_id": sa.Text, "process": sa.Text},
        ("process", "processes.id"),
        seats=sa.Text,
        host=sa.Boolean,
        watchers=sa.Integer,
    )
