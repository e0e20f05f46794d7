"""The WebSocket through which a page follows a table. See docs/page-protocol.md."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import Field, ValidationError

from spacemaze.server import messages, metrics, wire
from spacemaze.server.bodies import Body
from spacemaze.server.house import House
from spacemaze.server.listener import GONE, REFUSED, TRY_AGAIN, Listener
from spacemaze.server.rates import Client
from spacemaze.table.keys import digest
from spacemaze.table.refusals import Malformed, NotFound, Refusal, Unavailable

_HELLO_SECONDS = 15
_BEAT_SECONDS = 3
# Sending to a socket that has just closed raises one or the other, depending on who closed it.
_ALREADY_CLOSED = (WebSocketDisconnect, RuntimeError)

router = APIRouter()


class Hello(Body):
    keys: list[str | None] = Field([], max_length=32)
    host_key: str | None = None


@router.websocket("/ui/tables/{id}/socket")
async def follow(socket: WebSocket) -> None:
    house: House = socket.app.state.house
    client: Client = socket.scope["visitor"].client
    with suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            with house.rates.holding_open(client), metrics.SOCKETS.track_inprogress():
                listener = await _hello(socket, house)
                room = await house.room(socket.path_params["id"])
                await room.join(listener)
                try:
                    await _converse(socket, listener, house, client)
                finally:
                    room.leave(listener)
        except NotFound:
            await _part(socket, messages.GONE, GONE)
        except Refusal as refusal:
            code = TRY_AGAIN if isinstance(refusal, Unavailable) else REFUSED
            await _part(socket, wire.encode({"type": "refused", **refusal.to_dict()}), code)


async def _part(socket: WebSocket, last_words: bytes, code: int) -> None:
    with suppress(*_ALREADY_CLOSED):
        await socket.send_text(last_words.decode())
        await socket.close(code)


async def _hello(socket: WebSocket, house: House) -> Listener:
    try:
        async with asyncio.timeout(_HELLO_SECONDS):
            message = await socket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        data = message.get("bytes") or (message.get("text") or "").encode()
        hello = Hello.model_validate(wire.decode(data, house.limits.json_depth))
    except TimeoutError:
        raise Malformed("no_hello", "The first message, with the keys, did not come.") from None
    except ValidationError as error:
        raise wire.malformed(error) from None
    host_key = digest(hello.host_key) if hello.host_key else None
    return Listener([digest(key or "") for key in hello.keys], host_key, house.limits.unsent_bytes)


async def _converse(socket: WebSocket, listener: Listener, house: House, client: Client) -> None:
    loop = asyncio.get_running_loop()
    next_beat: asyncio.TimerHandle

    def beat(first: bool = False) -> None:
        nonlocal next_beat
        if not first:
            listener.send(messages.BEAT)
        # Sockets whose beats are close share one waking of the process, which costs more than the beat.
        next_beat = loop.call_at(round(loop.time() + _BEAT_SECONDS, 1), beat)

    beat(first=True)
    tasks = [loop.create_task(_speak(socket, listener)), loop.create_task(_hear(socket, listener, house, client))]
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


async def _hear(socket: WebSocket, listener: Listener, house: House, client: Client) -> None:
    """The page has nothing more to say, so this only waits for it to leave."""
    while (await socket.receive())["type"] != "websocket.disconnect":
        try:
            house.rates.requests.take(client)
        except Refusal:
            listener.close(REFUSED)
