"""What a table's log adds up to. A `Table` is never changed, and its size does not grow with the game."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice
from typing import Any, Literal, assert_never

from spacemaze.missions.terms import Tally, Terms, tally_after
from spacemaze.records.record import Record
from spacemaze.rules.edition import Edition
from spacemaze.rules.position import Position, state_of
from spacemaze.table.events import (
    Arrived,
    Asked,
    Change,
    Claimed,
    Declined,
    Ended,
    Event,
    Hinted,
    Moment,
    Opened,
    Options,
    Origin,
    Owner,
    Played,
    Rematched,
    Result,
    Seat,
    Seated,
    Started,
    TimedOut,
    Undone,
)
from spacemaze.table.keys import Credential, Digest, PlayerId, SharedSeat, player_of
from spacemaze.table.turns import awaits_chance, turn_goes_on

Status = Literal["waiting", "playing", "over"]
# What reading a damaged log may raise.
UNREADABLE = (ValueError, LookupError, AssertionError)


@dataclass(frozen=True, slots=True)
class Click:
    """A point that an undo can go back to: how things stood before a seat acted."""

    seat: int
    position: Position
    played: int
    mid_turn: bool
    tally: Tally


@dataclass(frozen=True, slots=True)
class Table:
    id: str
    opening: Position
    position: Position
    seats: tuple[Seat, ...]
    options: Options
    host_key: Digest
    owner: Owner | None
    origin: Origin
    maker: PlayerId | None
    made: Moment
    changed: Moment
    turn_began: Moment
    version: int = 1
    status: Status = "waiting"
    result: Result | None = None
    # The actions that stand.
    played: int = 0
    # The version at which the position last changed.
    moved: int = 1
    # Since the last roll or draw. Nothing earlier can be undone, so nothing earlier is kept.
    clicks: tuple[Click, ...] = ()
    mid_turn: bool = False
    # The time ran out, and a bot is finishing this turn.
    overtime: bool = False
    takeback: Asked | None = None
    rematch: str | None = None
    # The seats whose people have never come to this rematch, and those of them whom its clock still waits for.
    absent: frozenset[int] = frozenset()
    awaited: frozenset[int] = frozenset()
    # The seats whose people have finished a turn of their own, and those for which a stand-in has acted.
    own_turn: frozenset[int] = frozenset()
    stood_in: frozenset[int] = frozenset()
    # A seat is here once for each of its turns in a row that have run out.
    missed: tuple[int, ...] = ()
    # In the order in which they did.
    resigned: tuple[int, ...] = ()
    # How much each person has added to the log, besides the actions that stand.
    spent: Mapping[str, int] = field(default_factory=dict)
    mission: Terms | None = None
    # In a mission: the deeds that stand, and whether the player has had a hint or taken a turn back.
    tally: Tally = field(default_factory=Tally)
    aided: bool = False

    @classmethod
    def from_log(cls, table_id: str, log: Iterable[Change]) -> "Table":
        changes = iter(log)
        [first] = islice(changes, 1)
        opened = first.event
        assert isinstance(opened, Opened)
        position = Position.from_dict(opened.position)
        table = cls(
            id=table_id,
            opening=position,
            position=position,
            seats=opened.seats,
            options=opened.options,
            host_key=opened.host_key,
            owner=opened.owner,
            origin=opened.origin,
            maker=opened.maker,
            made=first.at,
            changed=first.at,
            turn_began=first.at,
            absent=frozenset(opened.awaited),
            awaited=frozenset(opened.awaited if opened.options.turn_seconds else ()),
            mission=opened.mission,
        )
        for change in changes:
            table = table.after(change)
        return table

    @property
    def edition(self) -> dict[str, Any]:
        """Its whole data, shared with every game of this edition, so not to be changed."""
        return _whole_edition(state_of(self.opening).edition)

    @property
    def bot_to_act(self) -> bool:
        return self.status == "playing" and (self.overtime or self.seats[self.position.turn].bot is not None)

    @property
    def deadline(self) -> float | None:
        """The reading of the turn clock at which the person to act runs out of time."""
        if self.status != "playing" or self.bot_to_act or self.options.turn_seconds is None:
            return None
        limit = self.options.turn_seconds
        began = max(self.turn_began.clock, self.made.clock + limit) if self.awaited else self.turn_began.clock
        return began + limit

    def seat_of(self, key: Credential | None) -> int | None:
        """The seat that a key acts for. A player's key alone acts for their own, and never for a guest's."""
        if isinstance(key, SharedSeat):
            return key.seat if key.seat in self.seats_of(key) else None
        if key is not None:
            for number, seat in enumerate(self.seats):
                if key == seat.key or (key == seat.player and not seat.guest):
                    return number
        return None

    def seats_of(self, key: Credential | None) -> list[int]:
        """All that are played from the screen that holds this key."""
        holder = player_of(key) or key
        return [number for number, seat in enumerate(self.seats) if holder and holder in (seat.key, seat.player)]

    def is_host(self, key: Credential | None) -> bool:
        return key is not None and (player_of(key) or key) in (self.host_key, self.maker)

    @property
    def players(self) -> set[PlayerId]:
        """Those on whose homes the table is."""
        return {player for player in (self.maker, *(seat.player for seat in self.seats)) if player}

    @property
    def player_to_act(self) -> PlayerId | None:
        return self.seats[self.position.turn].player if self.status == "playing" and not self.bot_to_act else None

    @property
    def head_start(self) -> list[int]:
        """Each seat's tokens at the start. A game that was begun in the middle of another has none."""
        state = state_of(self.opening)
        from_the_start = (self.opening.round, self.opening.phase) == (1, "roll")
        return [state.tokens_of(seat) if from_the_start else 0 for seat in range(state.players)]

    def out_of_rounds(self, position: Position) -> bool:
        """The rules have no last round, but a mission may."""
        return self.mission is not None and self.mission.time_is_up(position)

    def next_change(self, event: Event, at: Moment, by: str | None = None) -> Change:
        return Change(version=self.version + 1, at=at, event=event, by=by)

    def after(self, change: Change) -> "Table":
        event = change.event
        if isinstance(event, Played | Started):
            return self._after_actions(change, event.seat if isinstance(event, Played) else None, event.actions)
        table = replace(self, version=change.version, changed=change.at, spent=self._spent_with(change))
        match event:
            case Undone():
                return table._after_undo(event)
            case Asked():
                return replace(table, takeback=event)
            case Declined():
                return replace(table, takeback=None)
            case Seated():
                return table._after_seating(event)
            case Claimed():
                return replace(table._after_claim(event), changed=self.changed)
            case Arrived():
                return table._after_arrival(event.seat)
            case Hinted():
                return replace(table, aided=True)
            case TimedOut():
                return replace(table, overtime=True, missed=(*self.missed, event.seat), awaited=frozenset())
            case Ended():
                return table._ended(event.result)
            case Rematched():
                return replace(table, rematch=event.table)
            case Opened():
                raise ValueError("A table is opened only once.")
            case _:
                assert_never(event)

    def _spent_with(self, change: Change) -> Mapping[str, int]:
        if change.by is None:
            return self.spent
        undone = self.played - change.event.keep if isinstance(change.event, Undone) else 0
        return {**self.spent, change.by: self.spent.get(change.by, 0) + 1 + undone}

    def _after_actions(self, change: Change, seat: int | None, actions: Sequence[str]) -> "Table":
        position = self.position.copy()
        clicks = (
            () if seat is None else (*self.clicks, Click(seat, self.position, self.played, self.mid_turn, self.tally))
        )
        for action in actions:
            if awaits_chance(position):
                clicks = ()
            position.apply(action)
        mid_turn = seat is not None and turn_goes_on(self.position.phase, seat, position)
        table = replace(
            self,
            version=change.version,
            changed=change.at,
            status="playing",
            position=position,
            played=self.played + len(actions),
            moved=change.version,
            clicks=clicks,
            mid_turn=mid_turn,
            overtime=self.overtime and mid_turn,
            turn_began=self.turn_began if mid_turn else change.at,
            # A person who plays on has answered. A bot has not, unless it put the turn out of reach.
            takeback=self.takeback if clicks and self.bot_to_act else None,
            tally=tally_after(self.tally, self.position, actions) if self.mission else self.tally,
        )
        if seat is not None and self.seats[seat].name is not None:
            table = table._after_standing_in(seat) if self.bot_to_act else table._after_own_play(seat)
        if self.out_of_rounds(position):
            return table._ended(Result(winner=None, reason="stopped"))
        return table if position.winner is None else table._ended(Result(winner=position.winner, reason="tokens"))

    def _after_standing_in(self, seat: int) -> "Table":
        return replace(self, stood_in=self.stood_in | {seat})

    def _after_own_play(self, seat: int) -> "Table":
        table = self._after_arrival(seat) if seat in self.absent else self
        if self.mid_turn or (seat in self.own_turn and seat not in self.missed):
            return table
        return replace(table, own_turn=self.own_turn | {seat}, missed=self._missed_but(seat))

    def _missed_but(self, seat: int) -> tuple[int, ...]:
        return tuple(other for other in self.missed if other != seat)

    def _after_arrival(self, seat: int) -> "Table":
        """The clock starts with the last to come, unless it has started without them."""
        table = replace(self, absent=self.absent - {seat}, awaited=self.awaited - {seat})
        deadline, limit = self.deadline, self.options.turn_seconds
        if self.awaited != {seat} or deadline is None or limit is None:
            return table
        return replace(
            table, turn_began=Moment(time=self.changed.time, clock=min(self.changed.clock, deadline - limit))
        )

    def _after_seating(self, seated: Seated) -> "Table":
        return replace(
            self,
            seats=self._seats_with(seated.seat, seated.occupant),
            takeback=None,
            missed=self._missed_but(seated.seat) if seated.why == "returned" else self.missed,
            resigned=(*self.resigned, seated.seat) if seated.why == "resigned" else self.resigned,
        )

    def _seats_with(self, number: int, seat: Seat) -> tuple[Seat, ...]:
        return (*self.seats[:number], seat, *self.seats[number + 1 :])

    def _after_claim(self, claim: Claimed) -> "Table":
        if claim.seat is None:
            return replace(self, maker=claim.player)
        if self.origin == "opened":
            return self  # whoever opened the file need not have played in it
        seat = self.seats[claim.seat].model_copy(update={"player": claim.player, "guest": claim.guest})
        return replace(self, seats=self._seats_with(claim.seat, seat))

    def _after_undo(self, undone: Undone) -> "Table":
        index = [click.played for click in self.clicks].index(undone.keep)
        click = self.clicks[index]
        return replace(
            self,
            position=click.position,
            played=click.played,
            moved=self.version,
            clicks=self.clicks[:index],
            mid_turn=click.mid_turn,
            overtime=False,
            # Undoing a step wins no time.
            turn_began=self.changed if undone.whole_turn else self.turn_began,
            takeback=None,
            tally=click.tally,
            aided=self.aided or undone.whole_turn,
        )

    def _ended(self, result: Result) -> "Table":
        return replace(self, status="over", result=result, clicks=(), overtime=False, takeback=None)


@lru_cache(maxsize=256)
def _whole_edition(edition: Edition) -> dict[str, Any]:
    return edition.to_dict()


def hand_of(position: Position, seat: int) -> list[str]:
    """Read from the seat's own view, like everything that leaves the table."""
    known = state_of(position.view(seat))
    return known.edition.spell_pile(known.hands[seat])


def record_of(table: Table, log: Iterable[Change]) -> Record:
    """The game as it stands, without what was undone."""
    actions: list[str] = []
    for change in log:
        if isinstance(change.event, Started | Played):
            actions += map(sys.intern, change.event.actions)  # most come again and again
        elif isinstance(change.event, Undone):
            del actions[change.event.keep :]
    result = table.result.model_dump() if table.result else None
    return Record([dict(seat.public()) for seat in table.seats], result, table.opening, actions)
