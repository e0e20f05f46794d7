"""A mission at a table: its hints and its stars."""

from spacemaze.missions.terms import SEAT, StarState
from spacemaze.table.events import Event, Hinted
from spacemaze.table.state import Table


def note_hint(table: Table) -> list[Event]:
    return [Hinted()] if table.mission and not table.aided and table.status == "playing" else []


def stars(table: Table) -> list[StarState]:
    """None is earned if a bot has played for the player."""
    assert table.mission is not None
    met = table.mission.is_met(table.position) and SEAT not in table.stood_in
    return table.mission.judge(table.tally, table.aided, met if table.status == "over" else None)


def earned(table: Table) -> list[int]:
    """The stars' numbers, from 0."""
    return [number for number, star in enumerate(stars(table)) if star["mark"] == "earned"]
