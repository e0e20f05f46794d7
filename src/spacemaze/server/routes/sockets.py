"""The WebSockets through which a page follows a table, or its home."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext, suppress
from functools import partial

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from spacemaze.page.bodies import Hello, malformed
from spacemaze.page.messages import Reader
from spacemaze.page.shapes import Message
from spacemaze.server import metrics
from spacemaze.server.http import json_bodies
from spacemaze.server.http.rates import Client
from spacemaze.server.rooms.listener import GONE, REFUSED, TRY_AGAIN, Listener
from spacemaze.server.rooms.manager import RoomManager
from spacemaze.table.keys import PlayerId, digest, is_table_id
from spacemaze.table.refusals import Malformed, NotFound, Refusal, Unavailable

_HELLO_SECONDS = 15
_BEAT_SECONDS = 3
# Sending to a socket that has just closed raises one or the other, depending on who closed it.
_ALREADY_CLOSED = (WebSocketDisconnect, RuntimeError)

Hear = Callable[[Hello], None]
Follow = Callable[[Listener, Hello, PlayerId | None], AbstractAsyncContextManager[Hear]]

router = APIRouter()


@router.websocket("/ui/tables/{id}/socket")
async def follow_table(socket: WebSocket) -> None:
    manager: RoomManager = socket.app.state.manager

    @asynccontextmanager
    async def follow(listener: Listener, hello: Hello, player: PlayerId | None) -> AsyncIterator[Hear]:
        reader = Reader(hello, player, partial(manager.work.offers, socket.scope["visitor"].client))
        room = await manager.room(socket.path_params["id"])

        def hear(again: Hello) -> None:
            reader.looking = again.looking
            room.update_presence()

        await room.join(listener, reader)
        try:
            yield hear
        finally:
            room.leave(listener)

    await _serve(socket, follow)


@router.websocket("/ui/socket")
async def follow_home(socket: WebSocket) -> None:
    manager: RoomManager = socket.app.state.manager

    @asynccontextmanager
    async def follow(listener: Listener, hello: Hello, player: PlayerId | None) -> AsyncIterator[Hear]:
        with manager.homes.following(listener, player, [each for each in hello.tables if is_table_id(each)]):
            # From here on no change is missed, so the page may now read its lists.
            listener.send({"type": "beat"})
            yield lambda _: None

    await _serve(socket, follow)


async def _serve(socket: WebSocket, follow: Follow) -> None:
    manager: RoomManager = socket.app.state.manager
    client: Client = socket.scope["visitor"].client
    listener = Listener(manager.limits.unsent_bytes)
    with suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            with manager.rates.holding_open(client), metrics.SOCKETS.track_inprogress():
                hello = await _first_hello(socket, manager)
                key = hello.player_key
                signing_in = manager.sign_ins.holding(listener, digest(key)) if key else nullcontext()
                async with signing_in as player, follow(listener, hello, player) as hear:
                    await _converse(socket, listener, _hear(socket, listener, hear))
        except NotFound:
            await _part(socket, {"type": "gone"}, GONE)
        except Refusal as refusal:
            code = TRY_AGAIN if isinstance(refusal, Unavailable) else REFUSED
            await _part(socket, {"type": "refused", "reason": refusal.to_dict()}, code)


async def _part(socket: WebSocket, last_words: Message, code: int) -> None:
    with suppress(*_ALREADY_CLOSED):
        await socket.send_text(json_bodies.encode(last_words).decode())
        await socket.close(code)


async def _first_hello(socket: WebSocket, manager: RoomManager) -> Hello:
    try:
        async with asyncio.timeout(_HELLO_SECONDS):
            return await _next_hello(socket, manager)
    except TimeoutError:
        raise Malformed("no_hello", "The first message, with the keys, did not come.") from None


async def _next_hello(socket: WebSocket, manager: RoomManager) -> Hello:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    data = message.get("bytes") or (message.get("text") or "").encode()
    try:
        return Hello.model_validate(json_bodies.decode(data, manager.limits.json_depth))
    except ValidationError as error:
        raise malformed(error.errors()[0]) from None


async def _converse(socket: WebSocket, listener: Listener, hearing: Coroutine[None, None, None]) -> None:
    loop = asyncio.get_running_loop()
    next_beat: asyncio.TimerHandle

    def beat(first: bool = False) -> None:
        nonlocal next_beat
        if not first:
            listener.send({"type": "beat"})
        # Sockets whose beats are close share one waking of the process, which costs more than the beat.
        next_beat = loop.call_at(round(loop.time() + _BEAT_SECONDS, 1), beat)

    beat(first=True)
    tasks = [loop.create_task(_speak(socket, listener)), loop.create_task(hearing)]
    try:
        await asyncio.wait([*tasks, listener.dropped], return_when=asyncio.FIRST_COMPLETED)
    finally:
        next_beat.cancel()
        for task in tasks:
            task.cancel()


async def _speak(socket: WebSocket, listener: Listener) -> None:
    with suppress(*_ALREADY_CLOSED):
        while (message := await listener.next_message()) is not None:
            await socket.send_text(message.decode())
        await socket.close(listener.close_code or GONE)


async def _hear(socket: WebSocket, listener: Listener, hear: Hear) -> None:
    """Of a later hello, only `looking` counts."""
    manager: RoomManager = socket.app.state.manager
    with suppress(WebSocketDisconnect):
        while True:
            try:
                hello = await _next_hello(socket, manager)
                manager.rates.requests.take(socket.scope["visitor"].client)
                hear(hello)
            except Refusal:
                listener.close(REFUSED)
