"""What a request needs of whoever hosts the page. A host makes one of these for each request."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from spacemaze.page.limits import Limits
from spacemaze.page.shapes import ReviewProgress, Site
from spacemaze.records.record import Record
from spacemaze.table.events import Change, Event, Moment
from spacemaze.table.keys import Credential, Digest, Keyring, PlayerId
from spacemaze.table.listing import Damaged, Listing
from spacemaze.table.players import Player, Standing, Subscription
from spacemaze.table.seating import Presence
from spacemaze.table.state import Table

T = TypeVar("T")
Decision = Callable[[Table], Sequence[Event]]
Listings = Sequence[Listing | Damaged]
NewLog = tuple[Table, list[Change]]


class Host(Protocol):
    key: Credential | None  # what the request proved
    player: Player | None
    keyring: Keyring | None  # only for the device's own screen
    limits: Limits

    def site(self) -> Site: ...

    async def now(self) -> Moment: ...

    def clock(self) -> float:
        """The turn clock."""

    async def work(self, job: Callable[[], T]) -> T:
        """For a job of milliseconds, at the caller's expense."""

    async def long_work(self, job: Callable[[], T]) -> T:
        """For a job that grows with a game's length. It must pickle."""

    async def think(self, make_job: Callable[[float], Callable[[], T]]) -> T:
        """For a search, which is made knowing how many seconds can be spared. It must pickle."""

    async def study(self, job: Callable[[], T]) -> T:
        """For bots' work that no table waits for. It must pickle."""

    async def add(self, new: NewLog) -> bool:
        """False, and nothing happens, if there is already a table with its id."""

    async def listings(self, ids: Sequence[str]) -> Listings: ...

    async def own_listings(self, skip: int, most: int) -> Listings:
        """Of the tables whose keys came from `keyring`, the last changed first."""

    async def discard_damaged(self, table_id: str) -> None:
        """Deletes a table that cannot be read, for its host. For another player, takes it off their list."""


class OnlineHost(Host, Protocol):
    """For a request about players or the club, which only a server has."""

    async def open_to_network(self) -> None: ...

    async def add_player(self, player: Player, key: Digest) -> None: ...

    async def rename_player(self, player: PlayerId, name: str) -> None: ...

    async def replace_player_key(self, key: Digest) -> None:
        """Ends all that the request's key gave: its sockets and its devices' notices."""

    async def delete_player(self, player: PlayerId) -> None: ...

    async def player_listings(self, player: PlayerId, skip: int, most: int, over: bool = True) -> Listings:
        """Those that are not over first, and without `over` no others."""

    async def club(self) -> tuple[Listings, Listings, list[Standing]]:
        """The listed tables that have an open seat, those that are being played, and the best players."""

    async def subscribe(self, subscription: Subscription) -> None: ...

    async def unsubscribe(self, player: PlayerId, endpoint: str) -> None: ...


class TableHost(Host, Protocol):
    """For a request about one table."""

    async def read_fresh(self) -> Table:
        """The table as it is stored."""

    async def read_cached(self) -> Table:
        """No older than the last state that the page was sent."""

    async def change(self, decide: Decision, sequel: NewLog | None = None) -> Table:
        """Stores what the referee decides, and with it a new table if any. Then every listener is told."""

    async def record(self, table: Table) -> Record:
        """The game up to `table`'s version. It holds every secret."""

    async def review(self) -> ReviewProgress:
        """Asking sets the review going."""

    async def presence(self) -> tuple[Presence, int | None]:
        """Who is connected, and the seat, if any, that has kept everyone waiting too long."""

    async def say(self, seat: int, name: str, text: str) -> None: ...

    async def delete(self) -> None: ...
