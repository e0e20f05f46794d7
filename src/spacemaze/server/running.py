"""Runs the application under uvicorn, on sockets that are already bound, until it is told to stop."""

import asyncio
import gc
import logging
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.server import HANDLED_SIGNALS

from spacemaze.server.app import create_app
from spacemaze.server.http.origins import in_both_families
from spacemaze.server.rooms.manager import RoomManager
from spacemaze.server.settings import Settings
from spacemaze.store.database import Database

_ON_WINDOWS = sys.platform == "win32"
# There `select` fails beyond 512 sockets, and would end the server.
_CONNECTIONS_ON_WINDOWS = 500
_HEAD_BYTES = 65_536
_HEAD_SECONDS = 30
# The client has been told. In the log, these would let any passer-by fill the disk.
_CLIENTS_FAULTS = ("Invalid HTTP request", "Invalid UTF-8", "Unsupported upgrade")


def run(database: Database, settings: Settings, sockets: list[socket.socket], ready: Callable[[], None]) -> None:
    app, manager = create_app(database, settings)
    logging.getLogger("uvicorn.error").addFilter(lambda record: not str(record.msg).startswith(_CLIENTS_FAULTS))
    server = _Server(configure(app, settings), manager, ready)
    # Having stopped, uvicorn raises the signal again. Here that is no failure and needs no traceback.
    for number in HANDLED_SIGNALS:
        signal.signal(number, lambda *_: setattr(server, "should_exit", True))
    allow_many_sockets()
    server.run(sockets)


def configure(app: ASGIApp, settings: Settings) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        # Windows' usual loop closes the listener for good when one client hangs up while it is being accepted.
        loop="asyncio:SelectorEventLoop" if _ON_WINDOWS else "auto",
        http=_BoundedHttp,
        ws="websockets-sansio",
        lifespan="on",
        log_config=None,
        # An address holds a table's id, and that is all it takes to watch.
        access_log=False,
        server_header=False,
        forwarded_allow_ips=in_both_families(settings.trusted_proxies),
        ws_max_size=settings.limits.message_bytes,
        # So a player whose laptop has gone to sleep shows as away within half a minute.
        ws_ping_interval=20,
        ws_ping_timeout=10,
        # Compressing would cost each socket more memory than all the rest of it.
        ws_per_message_deflate=False,
        # Longer than proxies keep theirs (cloudflared 90 s, Caddy 120 s), or they would send into one that is closing.
        timeout_keep_alive=125,
        # Docker sends SIGKILL after 10 s.
        timeout_graceful_shutdown=8,
    )


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, manager: RoomManager, ready: Callable[[], None]) -> None:
        super().__init__(config)
        self._manager = manager
        self._ready = ready
        manager.serve_also = self._serve_also

    async def _serve_also(self, listener: socket.socket) -> None:
        protocol = partial(_BoundedHttp, self.config, self.server_state, self.lifespan.state)
        self.servers.append(await asyncio.get_running_loop().create_server(protocol, sock=listener))

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        # A full collection stops every table. These make it rare, and spare it all that was imported.
        gc.freeze()
        gc.set_threshold(20_000, 10, 50)
        # The event loop and the commits wait this long each time that a thread has the interpreter.
        sys.setswitchinterval(0.001)
        self._ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._manager.begin_closing()
        await super().shutdown(sockets)


class _BoundedHttp(HttpToolsProtocol):
    """uvicorn would collect a request's headers for ever, and to any size."""

    _head_bytes = 0
    _head_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._await_head()
        if _ON_WINDOWS and len(self.connections) > _CONNECTIONS_ON_WINDOWS:
            transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._head_timer is not None:
            self._head_bytes += len(data)
            if self._head_bytes > _HEAD_BYTES and not self.transport.is_closing():
                self.send_400_response("The request's headers are too large.")

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._await_head()

    def on_headers_complete(self) -> None:
        self._stop_waiting()
        super().on_headers_complete()

    def _await_head(self) -> None:
        if self._head_timer is None:
            self._head_bytes = 0
            self._head_timer = self.loop.call_later(_HEAD_SECONDS, self.transport.close)

    def _stop_waiting(self) -> None:
        if self._head_timer is not None:
            self._head_timer.cancel()
            self._head_timer = None


def allow_many_sockets() -> None:
    """A process may start with room for only 256 or 1,024 open files."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS says that there is no hard limit, and then refuses more than 10,240.
        for wanted in (10_240, 65_536):
            with suppress(ValueError, OSError):
                allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
