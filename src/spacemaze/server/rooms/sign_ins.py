"""The sockets that a player's key has opened in this process. They close when that key ends."""

from spacemaze.server.rooms.listener import KEY_REPLACED, Listener
from spacemaze.server.rooms.storage import Storage
from spacemaze.store import players
from spacemaze.table.keys import Digest, PlayerId


class SignIns:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._keys: dict[Listener, Digest] = {}

    async def add(self, listener: Listener, key: Digest) -> PlayerId | None:
        # Noted before it is looked up, so that a key which is replaced in between closes this socket too.
        self._keys[listener] = key
        if player := await self._storage.run(players.with_key, key):
            return player["id"]
        self.forget(listener)
        return None

    def forget(self, listener: Listener) -> None:
        self._keys.pop(listener, None)

    def end(self, ended: Digest) -> None:
        for listener, key in self._keys.items():
            if key == ended:
                listener.close(KEY_REPLACED)

    async def recheck(self) -> None:
        """For keys that may have ended without a word, as by a command of the host's."""
        if keys := set(self._keys.values()):
            for key in keys - await self._storage.run(players.valid_keys, list(keys)):
                self.end(key)
