"""The home pages that are open in this process. Each is told when one of its tables has a new turn or new seats."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from spacemaze.page.messages import game_for
from spacemaze.server.rooms.listener import TRY_AGAIN, Listener
from spacemaze.table.keys import PlayerId
from spacemaze.table.listing import Listing


class Homes:
    def __init__(self) -> None:
        # By the id of a table or of a player.
        self._following: defaultdict[str, dict[Listener, PlayerId | None]] = defaultdict(dict)

    @contextmanager
    def following(self, listener: Listener, player: PlayerId | None, tables: Collection[str]) -> Iterator[None]:
        ids = {*tables, *([player] if player else [])}
        for each in ids:
            self._following[each][listener] = player
        try:
            yield
        finally:
            for each in ids:
                del self._following[each][listener]
                if not self._following[each]:
                    del self._following[each]

    def of(self, table_id: str, players: Iterable[str]) -> dict[Listener, PlayerId | None]:
        return {
            listener: player
            for each in (table_id, *players)
            for listener, player in self._following.get(each, {}).items()
        }

    def tell(self, listing: Listing, players: Iterable[str], clock: float) -> None:
        for listener, player in self.of(listing.summary["id"], players).items():
            listener.send({"type": "game", "game": game_for(listing, player, clock)})

    def tell_gone(self, table_id: str, players: Iterable[str]) -> None:
        for listener in self.of(table_id, players):
            listener.send({"type": "game_gone", "id": table_id})

    def start_again(self) -> None:
        """For when news may have been lost. A page reads its lists each time that it connects."""
        for listeners in self._following.values():
            for listener in listeners:
                listener.close(TRY_AGAIN)
