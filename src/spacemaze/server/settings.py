"""What a host can choose. This module is light, so that the command line can import it to check its options."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacemaze.table.keys import Keyring

_LARGEST_LIMIT = 10**9


@dataclass(frozen=True)
class Limits:
    """Each is explained in docs/hosting.md."""

    body_bytes: int = 65_536
    file_bytes: int = 2_000_000
    message_bytes: int = 4096
    json_depth: int = 16
    name_length: int = 40
    chat_length: int = 500
    actions_per_table: int = 20_000
    shortest_turn_seconds: int = 60
    longest_turn_seconds: int = 30 * 86_400
    idle_player_seconds: int = 600
    idle_table_seconds: int = 120
    unsent_bytes: int = 2_000_000
    # For each client.
    requests_per_minute: int = 3000
    tables_per_hour: int = 300
    sockets_per_minute: int = 300
    open_sockets: int = 200
    chat_lines_per_minute: int = 120
    bot_seconds_per_hour: int = 1200
    work_seconds_per_minute: int = 20

    @classmethod
    def from_text(cls, given: Mapping[str, str]) -> "Limits":
        """Raises `ValueError`, with a sentence."""
        names = [limit.name for limit in fields(cls)]
        for name, value in given.items():
            if name not in names:
                raise ValueError(f"There is no limit called {name!r}; the limits are {', '.join(names)}.")
            if not (value.isdecimal() and len(value) <= 10 and 1 <= int(value) <= _LARGEST_LIMIT):
                raise ValueError(f"The limit {name} must be a whole number from 1 to {_LARGEST_LIMIT}, not {value!r}.")
        return cls(**{name: int(value) for name, value in given.items()})


@dataclass(frozen=True)
class OwnScreen:
    """Plain `spacemaze` trusts the browser of its own machine, on this port alone, with the keys of this ring."""

    port: int
    keyring: "Keyring"


@dataclass(frozen=True)
class Settings:
    limits: Limits = field(default_factory=Limits)
    rate_limits: bool = True
    # Then a request for any other host name is some page's trick to reach this machine.
    loopback_only: bool = True
    # Where guests reach the server. Each ends in a slash.
    public_url: str | None = None
    network_url: str | None = None
    trusted_proxies: str = "127.0.0.1,::1"
    own_screen: OwnScreen | None = None
    bot_workers: int | None = None
    prune_days: float | None = None
