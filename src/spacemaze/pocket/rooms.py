"""The tables that this tab has open, and who follows them."""

from collections.abc import Sequence
from contextlib import suppress

from pydantic_core import to_json

from spacemaze.page.bodies import Hello
from spacemaze.page.host import Listings
from spacemaze.page.messages import Reader, game_for
from spacemaze.page.shapes import Message
from spacemaze.pocket.browser import Browser, as_refusal
from spacemaze.pocket.room import Room
from spacemaze.pocket.store import CLOCK, Store
from spacemaze.scene.offers import offers
from spacemaze.table.listing import Damaged, Listing
from spacemaze.table.refusals import NotFound, Refusal


class Rooms:
    def __init__(self, browser: Browser, build: str) -> None:
        self.browser = browser
        self.store = Store(browser)
        self._build = build
        self._open: dict[str, Room] = {}
        # The table of each follower. Home has none.
        self._following: dict[int, str] = {}
        self._damaged: set[str] = set()

    async def room(self, table_id: str) -> Room:
        self._open = {each: room for each, room in self._open.items() if room.in_use}
        room = self._open.get(table_id)
        if room is None:
            try:
                loaded = await Room.load(table_id, self.browser, self._build)
            except Refusal as refusal:
                if refusal.code == "pocket_damaged":
                    self._damaged.add(table_id)
                raise
            self._damaged.discard(table_id)
            room = self._open.setdefault(table_id, loaded)
        room.use()
        return room

    async def listings(self, ids: Sequence[str]) -> Listings:
        """A table whose log would not open is listed as damaged, so that home offers to delete it."""
        found = await self.store.listings(ids)
        return [Damaged(each) if each in self._damaged else found[each] for each in found]

    async def follow(self, follower: int, table_id: str, hello: str) -> bool:
        """False if the page should try again."""

        def tell(message: Message) -> None:
            self._tell(follower, message)

        self._following[follower] = table_id
        if not table_id:
            tell({"type": "beat"})
            return True
        try:
            room = await self.room(table_id)
            await room.refresh()
            if follower in self._following:
                room.join(follower, Reader(Hello.model_validate_json(hello), None, offers), tell)
        except NotFound:
            tell({"type": "gone"})
        except Exception as error:
            tell({"type": "refused", "reason": as_refusal(error).to_dict()})
            return False
        return True

    def unfollow(self, follower: int) -> None:
        if room := self._open.get(self._following.pop(follower, "")):
            room.leave(follower)

    async def changed(self, table_id: str) -> None:
        """Some tab, perhaps this one, has written to a table. If it cannot be read, the next request says why."""
        with suppress(Refusal):
            if room := self._open.get(table_id):
                await room.refresh()
            for follower in [follower for follower, table in self._following.items() if not table]:
                for listing in await self.listings([table_id]):
                    if isinstance(listing, Listing):
                        self._tell(follower, {"type": "game", "game": game_for(listing, None, CLOCK)})

    def _tell(self, follower: int, message: Message) -> None:
        self.browser.tell(follower, to_json(message).decode())
