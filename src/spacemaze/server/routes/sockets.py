"""The WebSocket through which a page follows a table."""

import asyncio
from contextlib import suppress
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
from spacemaze.table.refusals import Malformed, NotFound, Refusal, Unavailable

_HELLO_SECONDS = 15
_BEAT_SECONDS = 3
# Sending to a socket that has just closed raises one or the other, depending on who closed it.
_ALREADY_CLOSED = (WebSocketDisconnect, RuntimeError)

router = APIRouter()


@router.websocket("/ui/tables/{id}/socket")
async def follow(socket: WebSocket) -> None:
    manager: RoomManager = socket.app.state.manager
    client: Client = socket.scope["visitor"].client
    with suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            with manager.rates.holding_open(client), metrics.SOCKETS.track_inprogress():
                reader = Reader(await _hello(socket, manager), partial(manager.work.offers, client))
                listener = Listener(manager.limits.unsent_bytes)
                room = await manager.room(socket.path_params["id"])
                await room.join(listener, reader)
                try:
                    await _converse(socket, listener, manager, client)
                finally:
                    room.leave(listener)
        except NotFound:
            await _part(socket, {"type": "gone"}, GONE)
        except Refusal as refusal:
            code = TRY_AGAIN if isinstance(refusal, Unavailable) else REFUSED
            await _part(socket, {"type": "refused", "reason": refusal.to_dict()}, code)


async def _part(socket: WebSocket, last_words: Message, code: int) -> None:
    with suppress(*_ALREADY_CLOSED):
        await socket.send_text(json_bodies.encode(last_words).decode())
        await socket.close(code)


async def _hello(socket: WebSocket, manager: RoomManager) -> Hello:
    try:
        async with asyncio.timeout(_HELLO_SECONDS):
            message = await socket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        data = message.get("bytes") or (message.get("text") or "").encode()
        return Hello.model_validate(json_bodies.decode(data, manager.limits.json_depth))
    except TimeoutError:
        raise Malformed("no_hello", "The first message, with the keys, did not come.") from None
    except ValidationError as error:
        raise malformed(error.errors()[0]) from None


async def _converse(socket: WebSocket, listener: Listener, manager: RoomManager, client: Client) -> None:
    loop = asyncio.get_running_loop()
    next_beat: asyncio.TimerHandle

    def beat(first: bool = False) -> None:
        nonlocal next_beat
        if not first:
            listener.send({"type": "beat"})
        # Sockets whose beats are close share one waking of the process, which costs more than the beat.
        next_beat = loop.call_at(round(loop.time() + _BEAT_SECONDS, 1), beat)

    beat(first=True)
    tasks = [loop.create_task(_speak(socket, listener)), loop.create_task(_hear(socket, listener, manager, client))]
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


async def _hear(socket: WebSocket, listener: Listener, manager: RoomManager, client: Client) -> None:
    """The page has nothing more to say, so this only waits for it to leave."""
    while (await socket.receive())["type"] != "websocket.disconnect":
        try:
            manager.rates.requests.take(client)
        except Refusal:
            listener.close(REFUSED)
