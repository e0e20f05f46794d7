"""What the migrations share. They have been run, so what this does must never change."""

import sqlalchemy as sa
from alembic import op


def create(table: str, key: dict[str, type], parent: tuple[str, str] | None = None, /, **columns: type) -> None:
    op.create_table(
        table,
        *(sa.Column(name, kind(), primary_key=True, autoincrement=False) for name, kind in key.items()),
        *(sa.Column(name, kind(), nullable=False) for name, kind in columns.items()),
        *([sa.ForeignKeyConstraint([parent[0]], [parent[1]], ondelete="CASCADE")] if parent else []),
    )
