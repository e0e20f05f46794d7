"""What can happen at a table. This is the stored format: old logs must always read the same."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, cast

from pydantic import BaseModel, ConfigDict, Field
from typing_extensions import TypedDict

from spacemaze.missions.terms import Terms
from spacemaze.table.keys import Digest, PlayerId

# Begun here, read from a record, or begun from a moment of another game.
Origin = Literal["played", "opened", "forked"]


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", json_schema_serialization_defaults_required=True)


class PublicSeat(TypedDict, total=False):
    name: str
    bot: str
    program: bool
    resigned: bool
    open: bool


class Seat(_Frozen):
    """A person has a name, and a key, a player or both. With a bot as well, the bot stands in for them."""

    name: str | None = None
    key: Digest | None = None
    player: PlayerId | None = None
    # Someone else, who plays at that player's screen.
    guest: bool = False
    # Someone's own bot plays this seat, through the API.
    program: bool = False
    bot: str | None = None
    resigned: bool = False

    @property
    def is_open(self) -> bool:
        return self.name is None and self.bot is None

    @property
    def played_by_person(self) -> bool:
        return self.name is not None and self.bot is None

    def public(self) -> PublicSeat:
        shown = {"name": self.name, "bot": self.bot, "program": self.program, "resigned": self.resigned}
        return cast(PublicSeat, {key: value for key, value in (shown | {"open": self.is_open}).items() if value})


class Options(_Frozen):
    hands: Literal["open", "secret"] = "secret"
    turn_seconds: int | None = None
    # The seats that may ask for hints.
    hints: tuple[int, ...] = ()
    start: Literal["by_host", "when_full"] = "by_host"
    # Whether the club is shown the table.
    listed: bool = False
    # A rematch of a rated game is rated, though it is not listed.
    rated_rematch: bool = False


class Result(_Frozen):
    winner: int | None
    reason: Literal["tokens", "resigned", "stopped"]


class Owner(_Frozen):
    """In logs of version 0.1: the machine that made a table's keys, and the table that they were first made for."""

    keyring: str
    first_table: str


class Opened(_Frozen):
    kind: Literal["opened"] = "opened"
    position: dict[str, Any]
    seats: tuple[Seat, ...]
    options: Options
    host_key: Digest
    owner: Owner | None = None
    origin: Origin = "played"
    # The player who has the host's powers.
    maker: PlayerId | None = None
    # In a rematch, the seats whose people have yet to come.
    awaited: tuple[int, ...] = ()
    mission: Terms | None = None


class Started(_Frozen):
    kind: Literal["started"] = "started"
    actions: tuple[str, ...]


class Played(_Frozen):
    """The actions of one click or one thought of a bot, with any roll or draw that they led to."""

    kind: Literal["played"] = "played"
    seat: int
    actions: tuple[str, ...]


class Undone(_Frozen):
    """Only the game's first `keep` actions stand."""

    kind: Literal["undone"] = "undone"
    seat: int
    keep: int
    whole_turn: bool


class Asked(_Frozen):
    """A request to take a turn back, and the seats that have still to agree."""

    kind: Literal["asked"] = "asked"
    seat: int
    keep: int
    waiting: tuple[int, ...]


class Declined(_Frozen):
    kind: Literal["declined"] = "declined"
    seat: int


class Seated(_Frozen):
    """A seat changes hands. `why` is told to everyone."""

    kind: Literal["seated"] = "seated"
    seat: int
    occupant: Seat
    why: Literal["away", "returned", "resigned", "new_key"] | None = None


class Claimed(_Frozen):
    """A seat, or with none the host's powers, joins a player or leaves one. The game is as it was."""

    kind: Literal["claimed"] = "claimed"
    seat: int | None
    player: PlayerId | None
    guest: bool = False


class Arrived(_Frozen):
    """The seat's person has come to a rematch."""

    kind: Literal["arrived"] = "arrived"
    seat: int


class Hinted(_Frozen):
    """In a mission, the player has had their first hint."""

    kind: Literal["hinted"] = "hinted"


class TimedOut(_Frozen):
    kind: Literal["timed_out"] = "timed_out"
    seat: int


class Ended(_Frozen):
    """The game ends before anyone has won it on the board."""

    kind: Literal["ended"] = "ended"
    result: Result


class Rematched(_Frozen):
    kind: Literal["rematched"] = "rematched"
    table: str


Event = (
    Opened
    | Started
    | Played
    | Undone
    | Asked
    | Declined
    | Seated
    | Claimed
    | Arrived
    | Hinted
    | TimedOut
    | Ended
    | Rematched
)


class Moment(_Frozen):
    """`time` is in seconds since 1970. `clock` is read from the turn clock, which stands still while no server runs."""

    time: float
    clock: float


class Change(_Frozen):
    """One line of a table's log."""

    version: int
    at: Moment
    event: Annotated[Event, Field(discriminator="kind")]
    # Whose allowance it comes out of: a player's id or a key's digest.
    by: str | None = None


def parse_log(lines: Sequence[str]) -> list[Change]:
    return [Change.model_validate_json(line) for line in lines]
