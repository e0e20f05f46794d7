"""What a list of tables shows of each. It is stored beside the log, so that a list replays no game."""

from pydantic import BaseModel
from typing_extensions import TypedDict

from spacemaze.rules.position import state_of
from spacemaze.table.events import Origin, PublicSeat, Result
from spacemaze.table.keys import Digest, Keyring, digest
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


class Credentials(TypedDict):
    id: str
    host_key: str | None
    keys: list[str | None]  # by seat


class Listing(BaseModel):
    summary: Summary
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
        }
        if table.owner is None:
            return cls(summary=summary)
        return cls(summary=summary, first_table=table.owner.first_table, keys=[seat.key for seat in table.seats])

    def keys_from(self, keyring: Keyring) -> Credentials:
        """The owner's keys, made again. A guest's key never came from the ring, and a replaced one no longer fits."""
        assert self.first_table is not None
        # After a rematch the keys are at other seats than those that they were made for.
        made = [keyring.seat_key(self.first_table, seat) for seat in range(len(self.keys))]
        by_digest: dict[Digest | None, str] = {digest(key): key for key in made}
        keys = [by_digest.get(stored) for stored in self.keys]
        return {"id": self.summary["id"], "host_key": keyring.host_key(self.first_table), "keys": keys}
