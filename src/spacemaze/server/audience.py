"""Everyone who follows one table in this process, and what they are told."""

import time
from collections import deque
from collections.abc import Sequence

from spacemaze.server import messages
from spacemaze.server.listener import KEY_REPLACED, Listener
from spacemaze.server.story import Story
from spacemaze.server.wire import encode, with_members
from spacemaze.store.company import CHAT_LINES_KEPT, Line
from spacemaze.table.events import Change, Seated
from spacemaze.table.seating import Presence
from spacemaze.table.state import Table


class Audience:
    def __init__(self, table: Table, build: str) -> None:
        self.listeners: list[Listener] = []
        # Told only once a page asks, since a table of programs never needs it.
        self.story: Story | None = None
        self.chat: deque[Line] = deque(maxlen=CHAT_LINES_KEPT)
        self.here = Presence()
        self.elsewhere = Presence()
        # A program has no socket. Its seat counts as connected until this time, which each wait for news puts off.
        self.programs: dict[int, float] = {}
        self._build = build
        self._docks = [player["dock"] for player in table.opening.view(None).to_dict()["players"]]
        self._presence_told = b""

    def welcome(self, listener: Listener, clock: float, idle: int | None) -> None:
        story = self.story
        assert story is not None
        state = with_members(self._state(story, clock, 0, story.entries), edition=encode(story.table.edition))
        listener.send(messages.for_listener(state, story.table, listener))
        self.listeners.append(listener)
        if not self.count_heads(story.table, idle):
            listener.send(self._presence_told)
        listener.send(encode({"type": "chat", "lines": list(self.chat)}))

    def tell(self, change: Change, before: Table, after: Table, clock: float) -> None:
        if self.story is None:
            return
        state = self._state(self.story, clock, *self.story.follow(change, after))
        event = change.event
        replaced = before.seats[event.seat].key if isinstance(event, Seated) and event.why == "new_key" else None
        for listener in self.listeners:
            if replaced in listener.keys:
                listener.close(KEY_REPLACED)
            listener.send(messages.for_listener(state, after, listener))

    def hear(self, lines: Sequence[Line]) -> None:
        if new := [line for line in lines if line["n"] > self.last_line]:
            self.chat.extend(new)
            self.send_all(encode({"type": "chat", "lines": new}))

    @property
    def last_line(self) -> int:
        return int(self.chat[-1]["n"]) if self.chat else 0

    def count_heads(self, table: Table, idle: int | None) -> bool:
        """Tells everyone who is connected, if that has changed."""
        now = time.monotonic()
        self.programs = {seat: until for seat, until in self.programs.items() if until > now}
        seats, host, watchers = set(self.programs), False, 0
        for listener in self.listeners:
            held = {seat for seat in listener.seats(table) if seat is not None}
            seats |= held
            host = host or listener.is_host(table)
            watchers += not held and not listener.is_host(table)
        self.here = Presence(frozenset(seats), host, watchers)
        everyone = self.here | self.elsewhere
        connected = [seat in everyone.seats for seat in range(len(table.seats))]
        message = encode(
            {"type": "presence", "seats": connected, "host": everyone.host, "watchers": everyone.watchers, "idle": idle}
        )
        if message == self._presence_told:
            return False
        self._presence_told = message
        self.send_all(message)
        return True

    def send_all(self, message: bytes) -> None:
        for listener in self.listeners:
            listener.send(message)

    def _state(self, story: Story, clock: float, keep: int, entries: Sequence[bytes]) -> bytes:
        state = messages.public_state(story.table, self._build, clock, self._docks, story.board)
        return messages.with_story(state, keep, entries)
