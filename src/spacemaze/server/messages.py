"""What each reader is told of a table. A hand gets in only through the engine's view for that reader's seat."""

from collections.abc import Sequence
from typing import Any

from spacemaze.server.listener import Listener
from spacemaze.server.wire import array, encode, with_members
from spacemaze.table import undo
from spacemaze.table.state import Table, hand_of

BEAT = encode({"type": "beat"})
GONE = encode({"type": "gone"})


def table_answer(table: Table, seat: int | None, clock: float) -> dict[str, Any]:
    """The API's answer."""
    view = None if table.status == "waiting" else table.position.view(seat).to_dict()
    return {**_headline(table, clock), "view": view}


def public_state(table: Table, build: str, clock: float, docks: Sequence[str], board: bytes) -> bytes:
    """The part of a socket's `state` that is the same for every listener."""
    asked = table.takeback
    state = {
        "type": "state",
        **_headline(table, clock),
        "build": build,
        "options": table.options,
        "docks": docks,
        "takeback": {"seat": asked.seat, "waiting": asked.waiting} if asked else None,
    }
    return with_members(encode(state), board=board)


def with_story(state: bytes, keep: int, entries: Sequence[bytes]) -> bytes:
    return with_members(state, keep=b"%d" % keep, entries=array(entries))


def for_listener(state: bytes, table: Table, listener: Listener) -> bytes:
    mine = listener.seats(table)
    hands, undos = {}, {}
    for seat in mine:
        if seat is not None and table.status != "waiting":
            hands[seat] = hand_of(table.position, seat)
            if found := undo.available(table, seat):
                undos[seat] = found.scope
    own = encode({"mine": mine, "host": listener.is_host(table), "hands": hands, "undo": undos})
    return b"%b,%b" % (state[:-1], own[1:])


def _headline(table: Table, clock: float) -> dict[str, Any]:
    deadline, limit = table.deadline, table.options.turn_seconds
    return {
        "version": table.version,
        "id": table.id,
        "status": table.status,
        "result": table.result,
        "seats": [seat.public() for seat in table.seats],
        "seconds_left": round(min(max(deadline - clock, 0), limit), 1) if deadline and limit else None,
        "rematch": table.rematch,
    }
