"""Players, their tables and notices, and the club's results."""

import hashlib
import json
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

from spacemaze.store.migrations.helpers import create

revision = "0002"
down_revision = "0001"

# The editions that were built in at revision 0001, as `_mark` gives them.
_BUILT_IN = {"standard": "beb28e4110e08979", "heist": "5771b4461186f9c0"}


def upgrade() -> None:
    for name, kind in (("made", sa.Double()), ("listed", sa.Text()), ("remind", sa.Double())):
        op.add_column("tables", sa.Column(name, kind))
    op.drop_index("tables_owner")
    for columns in (["owner", "updated"], ["listed", "made"], ["remind"]):
        given = sa.text(f"{columns[0]} IS NOT NULL")
        op.create_index(f"tables_{columns[0]}", "tables", columns, sqlite_where=given, postgresql_where=given)
    op.add_column("presence", sa.Column("looking", sa.Text(), nullable=False, server_default=""))

    create("players", {"id": sa.Text}, key=sa.Text, name=sa.Text, made=sa.Double)
    op.create_index("players_key", "players", ["key"], unique=True)
    both: dict[str, type] = {"table_id": sa.Text, "player": sa.Text}
    create("members", both, ("table_id", "tables.id"), unfinished=sa.Boolean, updated=sa.Double)
    op.create_index("members_player", "members", ["player", "unfinished", "updated"])
    texts = dict.fromkeys(("player", "p256dh", "auth", "language"), sa.Text)
    create("subscriptions", {"endpoint": sa.Text}, ("player", "players.id"), **texts)
    op.create_index("subscriptions_player", "subscriptions", ["player"])
    create("secrets", {"name": sa.Text}, value=sa.Text)
    create("results", {"n": sa.Integer}, table_id=sa.Text, at=sa.Double, places=sa.Text)
    op.create_index("results_table", "results", ["table_id"], unique=True)
    create("standings", {"player": sa.Text}, mu=sa.Double, sigma=sa.Double, games=sa.Integer, wins=sa.Integer)
    op.create_index("standings_mu", "standings", ["mu"])
    _mark_edited_editions()


def _mark_edited_editions() -> None:
    """A listing has only the edition's name, and a changed edition must not pass for a built-in one by it."""
    connection, changed = op.get_bind(), []
    openings = sa.text("SELECT id, listing, change FROM tables JOIN changes ON table_id = id AND changes.version = 1")
    for row in connection.execute(openings.execution_options(yield_per=500)):
        # A damaged row stays as it is, and stops no other.
        with suppress(ValueError, LookupError, TypeError):
            listing, edition = json.loads(row.listing), json.loads(row.change)["event"]["position"]["edition"]
            if edition["name"] in (*_BUILT_IN, "raid") and _mark(edition) != _BUILT_IN.get(edition["name"]):
                listing["summary"]["edited"] = True
                changed.append({"id": row.id, "listing": json.dumps(listing)})
    if changed:
        connection.execute(sa.text("UPDATE tables SET listing = :listing WHERE id = :id"), changed)


def _mark(edition: dict[str, dict[str, int]]) -> str:
    any_goal = edition | {"tokens": edition["tokens"] | {"win": 0}}
    return hashlib.sha256(json.dumps(any_goal, sort_keys=True).encode()).hexdigest()[:16]
