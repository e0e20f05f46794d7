"""What each reader is told of a table. A hand gets in only through the engine's view for that reader's seat."""

from collections.abc import Callable

from pydantic_core import to_json

from spacemaze.page.editions import edition_shown
from spacemaze.page.shapes import Game, Headline, Message, PresenceMessage, State, Takeback
from spacemaze.page.story import News
from spacemaze.rules.editions.loading import is_edited
from spacemaze.rules.position import View, state_of
from spacemaze.scene.shapes import Offers
from spacemaze.table import leaving, missions, play, undo
from spacemaze.table.keys import Credential, PlayerId
from spacemaze.table.listing import Listing
from spacemaze.table.rating import could_be_rated
from spacemaze.table.seating import Presence
from spacemaze.table.state import Table, hand_of
from spacemaze.table.waiting import notice_tag, waits_for


def encode(message: Message) -> bytes:
    return to_json(message, inf_nan_mode="null")


class Reader:
    """One screen that follows a table. `make_offers` gives none if the host cannot spare the work."""

    def __init__(self, key: Credential | None, looking: bool, make_offers: Callable[[View], Offers | None]) -> None:
        self.key = key
        self.looking = looking
        self._make_offers = make_offers
        self._has_edition = False

    def presence(self, table: Table) -> Presence:
        seats, host = frozenset(table.seats_of(self.key)), table.is_host(self.key)
        return Presence(seats, host, int(not seats and not host), seats if self.looking else frozenset())

    def state(self, table: Table, news: News, build: str, clock: float) -> State:
        mine = table.seats_of(self.key)
        held = mine if table.status != "waiting" else []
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
            "moved": table.moved,
            "mine": mine,
            "own": table.seat_of(self.key),
            "awaited": sorted(table.awaited),
            "may_miss": [leaving.MOST_MISSED - table.missed.count(seat) for seat in range(len(table.seats))],
            "if_one_resigns": leaving.if_one_resigns(table),
            "head_start": table.head_start,
            "rated": could_be_rated(table),
            "edited": is_edited(edition),
            "host": table.is_host(self.key),
            "hands": {seat: hand_of(table.position, seat) for seat in held},
            "undo": {seat: found.scope for seat in held if (found := undo.available(table, seat))},
        }
        if table.mission:
            state["mission"] = {"id": table.mission.id, "rounds": table.mission.rounds, "stars": missions.stars(table)}
        if table.awaited and (limit := table.options.turn_seconds):
            state["seconds_left"] = _seconds_left(table.deadline, 2 * limit, clock)  # with the time to arrive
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


def game_for(listing: Listing, player: PlayerId | None, clock: float, unread: bool = False) -> Game:
    summary, mine, host = listing.summary, listing.seats_of(player), player is not None and listing.maker == player
    by_a_person = summary["status"] == "playing" and "bot" not in summary["seats"][summary["turn"]]
    waits = waits_for(listing, player)
    return {
        **summary,
        "to_act": summary["turn"] if by_a_person else None,
        "mine": mine,
        "own": listing.own_seat(player),
        "host": host,
        "your_turn": "turn" in waits,
        "waits": waits,
        "notice_tag": notice_tag(summary["id"]),
        "unread": unread,
        "removal": listing.removal(player, host),
        "seconds_left": _seconds_left(listing.deadline, summary.get("turn_seconds"), clock),
    }


def _takeback(table: Table) -> Takeback | None:
    asked = table.takeback
    if asked is None:
        return None
    return {"seat": asked.seat, "waiting": list(asked.waiting), "turns": undo.turns_asked_back(table)}


def _seconds_left(deadline: float | None, limit: int | None, clock: float) -> float | None:
    return round(min(max(deadline - clock, 0), limit), 1) if deadline and limit else None
