"""What a request needs of whoever hosts the page. A host makes one of these for each request."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from spacemaze.page.limits import Limits
from spacemaze.page.shapes import ReviewProgress, Site
from spacemaze.records.record import Record
from spacemaze.table.events import Change, Event, Moment
from spacemaze.table.keys import Digest, Keyring
from spacemaze.table.listing import Listing
from spacemaze.table.seating import Presence
from spacemaze.table.state import Table

T = TypeVar("T")
Decision = Callable[[Table], Sequence[Event]]
NewLog = tuple[Table, list[Change]]


class Host(Protocol):
    key: Digest | None  # that came with the request
    keyring: Keyring | None  # only for the device's own screen
    limits: Limits

    def site(self) -> Site: ...

    async def now(self) -> Moment: ...

    async def work(self, job: Callable[[], T]) -> T:
        """For a job of milliseconds, at the caller's expense."""

    async def long_work(self, job: Callable[[], T]) -> T:
        """For a job that grows with a game's length. It must pickle."""

    async def think(self, make_job: Callable[[float], Callable[[], T]]) -> T:
        """For a search, which is made knowing how many seconds can be spared. It must pickle."""

    async def add(self, new: NewLog) -> None: ...

    async def listings(self, ids: Sequence[str]) -> list[Listing]: ...

    async def own_listings(self) -> list[Listing]:
        """Of the tables whose keys came from `keyring`."""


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
