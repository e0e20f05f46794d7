"""The checks that many requests share. They are made in the order of the API: key, version, then turn."""

from spacemaze import bots
from spacemaze.table.events import Seat
from spacemaze.table.keys import Digest
from spacemaze.table.refusals import BadKey, Conflict, Forbidden, Invalid, NotFound
from spacemaze.table.state import Table


def viewer(table: Table, key: Digest | None) -> int | None:
    """The seat whose view a key gets: none for a spectator or the host."""
    seat = table.seat_of(key)
    if seat is None and key is not None and key != table.host_key:
        detail = "This key does not fit this table, or was not sent as 'Authorization: Bearer KEY'."
        raise BadKey("wrong_key", f"{detail} The host can issue a new one.")
    return seat


def key_holder(table: Table, key: Digest | None) -> int | None:
    """The seat of a key that must be given: none for the host."""
    if key is None:
        raise BadKey("no_key", "This needs a key, sent as 'Authorization: Bearer KEY'.")
    return viewer(table, key)


def player(table: Table, key: Digest | None, version: int | None = None) -> int:
    seat = key_holder(table, key)
    if version is not None and version != table.version:
        raise Conflict("stale_version", f"The table is now at version {table.version}.", version=table.version)
    if seat is None:
        raise Forbidden("seat_key_needed", "This needs a seat's key. The host key holds no seat.")
    return seat


def host(table: Table, key: Digest | None) -> None:
    if key_holder(table, key) is not None:
        raise Forbidden("host_key_needed", "Only the host may do this.")


def seat_at(table: Table, number: int) -> Seat:
    if not 0 <= number < len(table.seats):
        raise NotFound("no_seat", "This table has no such seat.")
    return table.seats[number]


def started(table: Table) -> None:
    # The cards are dealt when a table is made, but nobody sees them, or the maze, before the start.
    if table.status == "waiting":
        raise Forbidden("not_started", "The game has not started yet.")


def over(table: Table) -> None:
    if table.status != "over":
        raise Forbidden("not_over", "This has to wait until the game is over.")


def playing(table: Table) -> None:
    started(table)
    if table.result and table.result.reason == "stopped":
        raise Forbidden("stopped", "The game was stopped, as it reached this server's limit of actions for one table.")
    if table.status == "over":
        raise Forbidden("game_over", "The game is over.")


def waiting(table: Table) -> None:
    if table.status != "waiting":
        raise Conflict("already_started", "The game has already started.")


def known_bot(name: str) -> str:
    if name not in bots.NAMES:
        names = list(bots.NAMES)
        raise Invalid("unknown_bot", f"There is no such bot. Choose from: {', '.join(names)}.", bots=names)
    return name
