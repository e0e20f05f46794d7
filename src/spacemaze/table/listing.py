"""What a list of tables shows of each. It is stored beside the log, so that a list replays no game."""

from typing import Literal, NamedTuple, NotRequired

from pydantic import BaseModel
from typing_extensions import TypedDict

from spacemaze.rules.editions.loading import is_edited
from spacemaze.rules.position import state_of
from spacemaze.table import missions
from spacemaze.table.events import Event, Origin, Played, PublicSeat, Result
from spacemaze.table.keys import PlayerId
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
    # Earlier releases did not store all of these.
    edited: NotRequired[bool]  # whether the edition has a built-in one's name, and other rules
    head_start: NotRequired[bool]
    players: NotRequired[list[PlayerId | None]]  # by seat
    guests: NotRequired[list[int]]  # the seats that are played at a player's screen by someone else
    asked: NotRequired[list[int]]  # the seats that have yet to answer a takeback
    awaited: NotRequired[list[int]]  # the seats that have yet to come to a rematch
    turn_seconds: NotRequired[int | None]
    listed: NotRequired[bool]
    rated: NotRequired[bool]  # whether it may yet be
    rematch: NotRequired[str | None]
    mission: NotRequired[str]
    stars: NotRequired[int]  # that the mission has earned


# What taking a table off one's list does.
Removal = Literal["deletes", "frees", "resigns", "hides"]


class Damaged(NamedTuple):
    """In place of a listing that cannot be read."""

    id: str


class Listing(BaseModel):
    summary: Summary
    maker: PlayerId | None = None
    deadline: float | None = None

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
            "guests": [number for number, seat in enumerate(table.seats) if seat.guest],
            "asked": list(table.takeback.waiting) if table.takeback else [],
            "awaited": sorted(table.awaited),
            "turn_seconds": table.options.turn_seconds,
            "listed": table.options.listed,
            "rated": could_be_rated(table),
            "rematch": table.rematch,
        }
        if table.mission:
            summary["mission"], summary["stars"] = table.mission.id, len(missions.earned(table))
        return cls.model_construct(summary=summary, maker=table.maker, deadline=table.deadline)

    def seats_of(self, player: PlayerId | None) -> list[int]:
        players = self.summary.get("players", []) if player and self.summary["origin"] != "opened" else []
        return [number for number, holder in enumerate(players) if holder == player]

    def own_seat(self, player: PlayerId | None) -> int | None:
        return next((number for number in self.seats_of(player) if number not in self.summary.get("guests", [])), None)

    def removal(self, player: PlayerId | None, is_host: bool) -> Removal:
        """Once a game has begun, it is never taken away from another player."""
        summary = self.summary
        if is_host and (summary["status"] == "waiting" or set(summary.get("players", [])) <= {None, self.maker}):
            return "deletes"
        seats = [number for number in self.seats_of(player) if not summary["seats"][number].get("resigned")]
        if not seats or summary["status"] == "over":
            return "hides"
        return "frees" if summary["status"] == "waiting" else "resigns"


class GameList(NamedTuple):
    """A player's list: every game that is not over, and then the finished ones that were asked for."""

    listings: list[Listing | Damaged]
    unread: set[str]  # the tables whose chat has news
    more: int  # the finished games that are left out


def shows_at_home(table: Table, last: Event) -> bool:
    """Whether the event that led to `table` is news on a list. A step in the middle of a turn is not."""
    return not (isinstance(last, Played) and table.mid_turn)
