"""What a list of tables shows of each. It is stored beside the log, so that a list replays no game."""

from typing import Any

from pydantic import BaseModel

from spacemaze.rules.position import state_of
from spacemaze.table.keys import Digest, Keyring, digest
from spacemaze.table.state import Table


class Listing(BaseModel):
    summary: dict[str, Any]
    # Only for a table that has an owner.
    first_table: str | None = None
    keys: list[Digest | None] = []

    @classmethod
    def of(cls, table: Table) -> "Listing":
        view = table.position.view(None)
        summary = {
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

    def keys_from(self, keyring: Keyring) -> dict[str, Any]:
        """The owner's keys, made again. A guest's key never came from the ring, and a replaced one no longer fits."""
        assert self.first_table is not None
        # After a rematch the keys are at other seats than those that they were made for.
        made = [keyring.seat_key(self.first_table, seat) for seat in range(len(self.keys))]
        by_digest: dict[Digest | None, str] = {digest(key): key for key in made}
        keys = [by_digest.get(stored) for stored in self.keys]
        return {"id": self.summary["id"], "host_key": keyring.host_key(self.first_table), "keys": keys}
