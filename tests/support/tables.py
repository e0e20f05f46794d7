"""A table with no server, and positions from which a test can say what must happen."""

import random
from collections.abc import Callable, Sequence
from typing import Any

from sqlalchemy import select

from spacemaze import Position
from spacemaze.missions.terms import Terms
from spacemaze.page.limits import Limits
from spacemaze.rules.editions.loading import load_edition
from spacemaze.store import logs, schema
from spacemaze.store.database import Database
from spacemaze.table import play
from spacemaze.table.events import Change, Event, Moment, Options, parse_log
from spacemaze.table.keys import Credential, SharedSeat, digest
from spacemaze.table.opening import Maker, open_table
from spacemaze.table.state import Table
from spacemaze.table.writes import Write, changes_from
from tests.support.server import wanted_seats

# One delivery wins, and so does a first grab.
SHORT_GAME = load_edition("standard").to_dict() | {"tokens": {"grab": 1, "delivery": 1, "win": 1}}


def rolled(players: int = 2, edition: object = "standard", seed: int = 1) -> Position:
    """Round 1, with seat 0 to pick from g6, o6, p6 and ggop, as many of each as there are players."""
    position = Position.new(players, edition, random.Random(seed))
    position.apply("roll " + " ".join(sorted(["g6", "o6", "p6", "ggop"] * players)))
    return position


def with_another_hand(position: Position, seat: int) -> Position:
    """The same to everyone but this seat."""
    data = position.to_dict()
    hand = data["players"][seat]["hand"]
    data["players"][seat]["hand"], data["deck"][: len(hand)] = data["deck"][: len(hand)], hand
    assert data["players"][seat]["hand"] != hand
    return Position.from_dict(data)


def about_to_win(players: int = 2) -> Position:
    """Seat 0 wins by `move ggop`, then `g board`."""
    data = rolled(players).to_dict()
    data["players"][0] |= {"aliens": {"g": "c1", "o": "ufo", "p": "ufo"}, "tokens": 2}
    return Position.from_dict(data | {"carrier": "0g"})


def discarding(players: int = 3, edition: object = "standard") -> Position:
    """Seat 0 has two cards too many at the end of round 1."""
    data = rolled(players, edition).to_dict()
    data["players"][0]["hand"] += data["deck"][:5]
    position = Position.from_dict(data | {"deck": data["deck"][5:]})
    for die in ("g6", "o6"):
        for _ in range(players):
            position.apply(f"skip {die}")
    for _ in range(players):
        position.apply("move ggop")
        position.apply("end")
    return position


def stored_log(database: Database, table_id: str, after: int = 0) -> tuple[int, list[Change]] | None:
    found = logs.read(database, table_id, after)
    return found and (found[0], parse_log(found[1]))


def all_that_is_stored(database: Database) -> str:
    """As tuples, since a row's own `repr` shortens long texts."""
    with database.reading() as connection:
        lasting = [
            each for each in schema.metadata.sorted_tables if each.name not in ("clock", "processes", "presence")
        ]
        return str([sorted(map(tuple, connection.execute(select(each))), key=str) for each in lasting])


class Game:
    """Keeps a table and its log, as a room would. `clock` is the turn clock."""

    def __init__(
        self,
        *seats: dict[str, Any],
        position: Position | None = None,
        maker: Any = None,
        mission: Terms | None = None,
        **options: Any,
    ) -> None:
        self.clock = self.time = 0.0
        self.limit = Limits.actions_per_table
        position, wanted = position or rolled(len(seats)), wanted_seats(seats)
        self.made = open_table(position, wanted, Options(**options), Maker(self.now, maker), mission=mission)
        self.table, self.log = self.made.write.table, list(self.made.write.changes)
        self.host = digest(self.made.host_key)

    @property
    def now(self) -> Moment:
        return Moment(time=self.time, clock=self.clock)

    @property
    def opening_write(self) -> Write:
        return self.made.write

    def key(self, seat: int) -> Credential | None:
        taken = self.table.seats[seat]
        return taken.key or (SharedSeat(taken.player, seat) if taken.guest else taken.player)

    def do(self, request: Callable[..., Sequence[Event]], *arguments: object, by: Credential | None = None) -> Write:
        """What is done `by` someone comes out of their allowance."""
        before = len(self.log)
        for change, table in changes_from(self.table, request(self.table, *arguments), self.now, self.limit, by):
            self.log.append(change)
            self.table = table
        # Whatever a test does, the log alone must give the same table.
        assert Table.from_log(self.table.id, self.log) == self.table
        return Write(self.table, self.log[before:])

    def click(self, *actions: str) -> Write:
        """Acts for whoever is to act, person or bot."""
        if self.table.bot_to_act:
            return self.do(play.play_for_bot, self.table.version, actions)
        return self.do(play.play, self.key(self.table.position.turn), self.table.version, actions)

    def pass_turns(self, count: int = 1) -> list[Write]:
        """Each takes a die, and does nothing with it."""
        writes = []
        for _ in range(count):
            legal = [str(action) for action in self.table.position.legal_actions()]
            action = next((action for action in legal if action.startswith(("skip", "move"))), legal[0])
            writes.append(self.click(action, *["end"] * action.startswith("move")))
        return writes
