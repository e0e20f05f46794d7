"""What a list of tables shows of each. It is stored beside the log, so that a list replays no game."""

from typing import NamedTuple, NotRequired

from pydantic import BaseModel
from typing_extensions import TypedDict

from spacemaze.rules.editions.loading import is_edited
from spacemaze.rules.position import state_of
from spacemaze.table.events import Event, Origin, Played, PublicSeat, Result
from spacemaze.table.keys import Digest, Keyring, PlayerId, digest
from spacemaze.table.rating import could_be_rated
from spacemaze.table.state import Status, Table


class Summary(TypedDict):
    id: str
    status: Status
    result: Result | None
    seats: list[PublicSeat]
    edition: str
    goal: int
    origin: Origin
    round: int
    turn: int
    tokens: list[int]
    updated: float  # in seconds since 1970
    # The first release stored none of these.
    edited: NotRequired[bool]  # whether the edition has a built-in one's name, and other rules
    head_start: NotRequired[bool]
    players: NotRequired[list[PlayerId | None]]  # by seat
    turn_seconds: NotRequired[int | None]
    listed: NotRequired[bool]
    rated: NotRequired[bool]  # whether it may yet be
    rematch: NotRequired[str | None]


class Credentials(TypedDict):
    id: str
    host_key: str | None
    keys: list[str | None]  # by seat


class Damaged(NamedTuple):
    """In place of a listing that cannot be read."""

    id: str


class Listing(BaseModel):
    summary: Summary
    maker: PlayerId | None = None
    deadline: float | None = None
    # Only for a table that has an owner.
    first_table: str | None = None
    keys: list[Digest | None] = []

    @classmethod
    def of(cls, table: Table) -> "Listing":
        view = table.position.view(None)
        summary: Summary = {
            "id": table.id,
            "status": table.status,
            "result": table.result,
            "seats": [seat.public() for seat in table.seats],
            "edition": table.edition["name"],
            "goal": table.edition["tokens"]["win"],
            "origin": table.origin,
            "round": view.round,
            "turn": view.turn,
            "tokens": [state_of(view).tokens_of(seat) for seat in range(len(table.seats))],
            "updated": table.changed.time,
            "edited": is_edited(state_of(view).edition),
            "head_start": any(table.head_start),
            "players": [seat.player for seat in table.seats],
            "turn_seconds": table.options.turn_seconds,
            "listed": table.options.listed,
            "rated": could_be_rated(table),
            "rematch": table.rematch,
        }
        listing = cls(summary=summary, maker=table.maker, deadline=table.deadline)
        if table.owner is not None:
            listing.first_table, listing.keys = table.owner.first_table, [seat.key for seat in table.seats]
        return listing

    def seat_of(self, player: PlayerId | None) -> int | None:
        players = self.summary.get("players", [])
        return players.index(player) if player and player in players else None

    def keys_from(self, keyring: Keyring) -> Credentials:
        """The owner's keys, made again. A guest's key never came from the ring, and a replaced one no longer fits."""
        assert self.first_table is not None
        # After a rematch the keys are at other seats than those that they were made for.
        made = [keyring.seat_key(self.first_table, seat) for seat in range(len(self.keys))]
        by_digest: dict[Digest | None, str] = {digest(key): key for key in made}
        keys = [by_digest.get(stored) for stored in self.keys]
        return {"id": self.summary["id"], "host_key": keyring.host_key(self.first_table), "keys": keys}


def shows_at_home(table: Table, last: Event) -> bool:
    """Whether the event that led to `table` is news on a list. A step in the middle of a turn is not."""
    return not (isinstance(last, Played) and table.mid_turn)
