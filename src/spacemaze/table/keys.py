"""Table ids and secret keys. A table keeps only a key's digest."""

import hashlib
import hmac
import re
import secrets
from dataclasses import dataclass, field
from typing import NewType

Digest = NewType("Digest", str)
PlayerId = NewType("PlayerId", str)
# What a request proves: the digest of a seat's or a host's key, or the player whose key it was.
Credential = Digest | PlayerId

# No letters that look like digits, since an address may be read aloud or copied by hand.
_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_ID_LENGTH = 14
_ID = re.compile(f"[{_ID_LETTERS}]{{{_ID_LENGTH}}}")
_KEY_BYTES = 16
_OF_A_PLAYER = "p"  # begins their ids, which tells them from digests: those are hexadecimal


def new_table_id() -> str:
    """Too many to guess: knowing the id is what lets someone watch."""
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(_ID_LENGTH))


def table_id_from(text: str) -> str:
    return "".join(_ID_LETTERS[byte % len(_ID_LETTERS)] for byte in bytes.fromhex(digest(text))[:_ID_LENGTH])


def is_table_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def new_key() -> str:
    return secrets.token_hex(_KEY_BYTES)


def new_player_id() -> PlayerId:
    return PlayerId(_OF_A_PLAYER + new_table_id())


def is_player(key: Credential | None) -> bool:
    return key is not None and key.startswith(_OF_A_PLAYER)


def digest(key: str) -> Digest:
    # Keys are random and long, so a fast hash without a salt is enough.
    return Digest(hashlib.sha256(key.encode(errors="surrogatepass")).hexdigest())


@dataclass(frozen=True)
class Keyring:
    """Derives keys from a secret kept outside the database, so that its holder can make them again."""

    secret: bytes = field(repr=False)

    @property
    def owner(self) -> str:
        """Marks the tables whose keys came from this ring."""
        return self._derive("owner")

    def host_key(self, table_id: str) -> str:
        return self._derive(f"{table_id} host")

    def seat_key(self, table_id: str, seat: int) -> str:
        return self._derive(f"{table_id} {seat}")

    def _derive(self, purpose: str) -> str:
        return hmac.digest(self.secret, purpose.encode(), "sha256")[:_KEY_BYTES].hex()
