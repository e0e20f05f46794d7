"""From a stored log to what a host keeps of it. These pickle, as a long log is work for another process."""

from collections.abc import Iterator, Sequence

from spacemaze.page.story import Story
from spacemaze.records.record import Record
from spacemaze.table.events import Change
from spacemaze.table.state import Table, record_of


def read_table(table_id: str, lines: Sequence[str]) -> Table:
    return Table.from_log(table_id, _changes(lines))


def read_story(table_id: str, lines: Sequence[str]) -> Story:
    return Story(table_id, _changes(lines))


def read_record(table: Table, lines: Sequence[str]) -> Record:
    return record_of(table, _changes(lines))


def _changes(lines: Sequence[str]) -> Iterator[Change]:
    """One at a time, as a change takes fifteen times the memory of its line."""
    return map(Change.model_validate_json, lines)
