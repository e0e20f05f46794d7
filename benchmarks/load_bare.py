"""The yardstick for `load.py`: a bare FastAPI route that commits one row and pushes to a table's four sockets."""

import sqlite3
import sys
from collections import defaultdict
from contextlib import suppress

import uvicorn
from fastapi import FastAPI, WebSocket, WebSocketDisconnect
from pydantic import BaseModel

app = FastAPI()
sockets: defaultdict[str, list[WebSocket]] = defaultdict(list)


class Action(BaseModel):
    version: int
    action: str


@app.post("/api/tables/{table}/actions")
async def act(table: str, body: Action) -> dict[str, int]:
    version = body.version + 1
    app.state.database.execute("INSERT INTO actions VALUES (?, ?, ?)", (table, version, body.action))
    for socket in sockets[table]:
        await socket.send_text(f'{{"type":"state","version":{version},"action":"{body.action}"}}')
    return {"version": version}


@app.websocket("/ui/tables/{table}/socket")
async def follow(socket: WebSocket, table: str) -> None:
    await socket.accept()
    await socket.receive_text()
    sockets[table].append(socket)
    await socket.send_text('{"type":"state","version":0,"action":null}')
    with suppress(WebSocketDisconnect):
        await socket.receive_text()


if __name__ == "__main__":
    app.state.database = sqlite3.connect(sys.argv[1], isolation_level=None)
    app.state.database.executescript(
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;"
        "CREATE TABLE actions (id TEXT, version INTEGER, action TEXT, PRIMARY KEY (id, version))"
    )
    uvicorn.run(app, port=int(sys.argv[2]), log_level="warning", ws_per_message_deflate=False, timeout_keep_alive=75)
