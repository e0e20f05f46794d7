"""What each reader is told of a table. A hand gets in only through the engine's view for that reader's seat."""

from collections.abc import Callable

from spacemaze.page.bodies import Hello
from spacemaze.page.editions import edition_shown
from spacemaze.page.shapes import Game, Headline, PresenceMessage, State, Takeback
from spacemaze.page.story import News
from spacemaze.rules.editions.loading import is_edited
from spacemaze.rules.position import View, state_of
from spacemaze.scene.shapes import Offers
from spacemaze.table import play, undo
from spacemaze.table.keys import Digest, PlayerId, digest
from spacemaze.table.listing import Listing
from spacemaze.table.rating import could_be_rated
from spacemaze.table.seating import Presence
from spacemaze.table.state import Table, hand_of


class Reader:
    """One screen that follows a table. `make_offers` gives none if the host cannot spare the work."""

    def __init__(self, hello: Hello, player: PlayerId | None, make_offers: Callable[[View], Offers | None]) -> None:
        self.keys: list[Digest] = [digest(key or "") for key in hello.keys]
        self.looking = hello.looking
        self._host_key = digest(hello.host_key or "")
        self._player = player
        self._make_offers = make_offers
        self._has_edition = False

    def seats(self, table: Table) -> frozenset[int]:
        return frozenset(seat for key in (*self.keys, self._player) if (seat := table.seat_of(key)) is not None)

    def is_host(self, table: Table) -> bool:
        return table.is_host(self._host_key) or table.is_host(self._player)

    def presence(self, table: Table) -> Presence:
        seats, host = self.seats(table), self.is_host(table)
        return Presence(seats, host, int(not seats and not host), seats if self.looking else frozenset())

    def state(self, table: Table, news: News, build: str, clock: float) -> State:
        held = sorted(self.seats(table)) if table.status != "waiting" else []
        edition = state_of(table.opening).edition
        state: State = {
            "type": "state",
            **headline(table, clock),  # type: ignore[typeddict-item]  # it wants the optional keys too
            "build": build,
            "options": table.options,
            "takeback": _takeback(table),
            "board": news.board,
            "keep": news.keep,
            "entries": news.entries,
            "mine": [table.seat_of(key) for key in self.keys],
            "player_seat": table.seat_of(self._player),
            "claimed": [seat.player is not None for seat in table.seats],
            "head_start": table.head_start,
            "rated": could_be_rated(table),
            "edited": is_edited(edition),
            "host": self.is_host(table),
            "hands": {seat: hand_of(table.position, seat) for seat in held},
            "undo": {seat: found.scope for seat in held if (found := undo.available(table, seat))},
        }
        turn = table.position.turn
        if turn in held and play.may_act(table, turn) and (offers := self._make_offers(table.position.view(turn))):
            state["offers"] = offers
        if not self._has_edition:
            state["edition"], self._has_edition = edition_shown(edition), True
        return state


def headline(table: Table, clock: float) -> Headline:
    return {
        "version": table.version,
        "id": table.id,
        "status": table.status,
        "result": table.result,
        "seats": [seat.public() for seat in table.seats],
        "seconds_left": _seconds_left(table.deadline, table.options.turn_seconds, clock),
        "rematch": table.rematch,
    }


def presence_message(table: Table, everyone: Presence, idle: int | None) -> PresenceMessage:
    seats = [seat in everyone.seats for seat in range(len(table.seats))]
    return {"type": "presence", "seats": seats, "host": everyone.host, "watchers": everyone.watchers, "idle": idle}


def game_for(listing: Listing, player: PlayerId | None, clock: float) -> Game:
    summary = listing.summary
    by_a_person = summary["status"] == "playing" and "bot" not in summary["seats"][summary["turn"]]
    return {
        **summary,
        "to_act": summary["turn"] if by_a_person else None,
        "seat": listing.seat_of(player),
        "host": player is not None and listing.maker == player,
        "seconds_left": _seconds_left(listing.deadline, summary.get("turn_seconds"), clock),
    }


def _takeback(table: Table) -> Takeback | None:
    asked = table.takeback
    if asked is None:
        return None
    return {"seat": asked.seat, "waiting": list(asked.waiting), "turns": undo.turns_asked_back(table)}


def _seconds_left(deadline: float | None, limit: int | None, clock: float) -> float | None:
    return round(min(max(deadline - clock, 0), limit), 1) if deadline and limit else None
