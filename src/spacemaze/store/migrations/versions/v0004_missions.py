"""Logs may hold a mission's terms and hints, and results its stars. No table changes, but older code must stay out."""

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    pass
