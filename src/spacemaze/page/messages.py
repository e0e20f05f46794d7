"""What each reader is told of a table. A hand gets in only through the engine's view for that reader's seat."""

from collections.abc import Callable

from spacemaze.page.bodies import Hello
from spacemaze.page.editions import edition_shown
from spacemaze.page.shapes import Headline, PresenceMessage, State
from spacemaze.page.story import News
from spacemaze.rules.position import View, state_of
from spacemaze.scene.shapes import Offers
from spacemaze.table import play, undo
from spacemaze.table.keys import Digest, digest
from spacemaze.table.seating import Presence
from spacemaze.table.state import Table, hand_of


class Reader:
    """One screen that follows a table. `make_offers` gives none if the host cannot spare the work."""

    def __init__(self, hello: Hello, make_offers: Callable[[View], Offers | None]) -> None:
        self.keys: list[Digest] = [digest(key or "") for key in hello.keys]
        self._host_key = digest(hello.host_key or "")
        self._make_offers = make_offers
        self._has_edition = False

    def seats(self, table: Table) -> list[int | None]:
        return [table.seat_of(key) for key in self.keys]

    def is_host(self, table: Table) -> bool:
        return self._host_key == table.host_key

    def presence(self, table: Table) -> Presence:
        held = frozenset(seat for seat in self.seats(table) if seat is not None)
        return Presence(held, self.is_host(table), watchers=int(not held and not self.is_host(table)))

    def state(self, table: Table, news: News, build: str, clock: float) -> State:
        mine, asked = self.seats(table), table.takeback
        held = [seat for seat in mine if seat is not None and table.status != "waiting"]
        state: State = {
            "type": "state",
            **headline(table, clock),  # type: ignore[typeddict-item]  # it wants the optional keys too
            "build": build,
            "options": table.options,
            "takeback": {"seat": asked.seat, "waiting": list(asked.waiting)} if asked else None,
            "board": news.board,
            "keep": news.keep,
            "entries": news.entries,
            "mine": mine,
            "host": self.is_host(table),
            "hands": {seat: hand_of(table.position, seat) for seat in held},
            "undo": {seat: found.scope for seat in held if (found := undo.available(table, seat))},
        }
        turn = table.position.turn
        if turn in held and play.may_act(table, turn) and (offers := self._make_offers(table.position.view(turn))):
            state["offers"] = offers
        if not self._has_edition:
            state["edition"], self._has_edition = edition_shown(state_of(table.opening).edition), True
        return state


def headline(table: Table, clock: float) -> Headline:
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


def presence_message(table: Table, everyone: Presence, idle: int | None) -> PresenceMessage:
    seats = [seat in everyone.seats for seat in range(len(table.seats))]
    return {"type": "presence", "seats": seats, "host": everyone.host, "watchers": everyone.watchers, "idle": idle}
