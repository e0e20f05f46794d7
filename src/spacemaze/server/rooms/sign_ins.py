"""The sockets that a player's key has opened in this process. They close when that key ends."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from spacemaze.server.rooms.listener import KEY_REPLACED, Listener
from spacemaze.server.rooms.storage import Storage
from spacemaze.store import players
from spacemaze.table.keys import Digest, PlayerId
from spacemaze.table.players import Player


@dataclass(slots=True)
class _SignIn:
    player: Player | None = None
    listeners: set[Listener] = field(default_factory=set)


class SignIns:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._by_key: dict[Digest, _SignIn] = {}

    @asynccontextmanager
    async def holding(self, listener: Listener, key: Digest) -> AsyncIterator[PlayerId | None]:
        # Noted before it is looked up, so that a key which is replaced in between closes this socket too.
        sign_in = self._by_key.setdefault(key, _SignIn())
        sign_in.listeners.add(listener)
        try:
            player = sign_in.player = await self._storage.run(players.with_key, key)
            if player is None:
                self._drop(listener, key, sign_in)
            yield player["id"] if player else None
        finally:
            self._drop(listener, key, sign_in)

    def player(self, key: Digest) -> Player | None:
        """As they were when their last socket opened."""
        return self._by_key[key].player if key in self._by_key else None

    def end(self, key: Digest) -> None:
        for listener in self._by_key.pop(key, _SignIn()).listeners:
            listener.close(KEY_REPLACED)

    async def recheck(self) -> None:
        """For keys that may have ended without a word, as by a command of the host's."""
        if keys := set(self._by_key):
            for key in keys - await self._storage.run(players.valid_keys, list(keys)):
                self.end(key)

    def _drop(self, listener: Listener, key: Digest, sign_in: _SignIn) -> None:
        sign_in.listeners.discard(listener)
        if not sign_in.listeners and self._by_key.get(key) is sign_in:
            del self._by_key[key]
