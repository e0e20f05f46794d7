"""Plays one seat at a server, through the HTTP API.

python examples/remote_bot.py http://127.0.0.1:8411               makes a table, and plays `easy` there
python examples/remote_bot.py http://127.0.0.1:8411/#/t/ID/KEY   plays the seat of this private link
"""

import json
import sys
import time
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from spacemaze import View, bots


def ask(url: str, key: str | None = None, body: object = None) -> Any:
    headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {key}"} if key else {})
    with urlopen(Request(url, json.dumps(body).encode() if body else None, headers), timeout=40) as answer:
        return json.load(answer)


def play(url: str, key: str) -> Any:
    bot = bots.create("easy")  # Yours goes here: anything with choose(view).
    table = ask(url, key)
    while table["status"] != "over":
        view, version = table["view"], table["version"]
        try:
            if view and view["turn"] == view["seat"]:
                action = str(bot.choose(View.from_dict(view)))
                table = ask(f"{url}/actions", key, {"version": version, "action": action})
            else:
                table = ask(f"{url}?after={version}", key)
        except HTTPError as refusal:
            if refusal.code not in (403, 409, 429, 503):
                raise
            # The table has moved on, or the server is busy: wait a moment, then look at it afresh.
            time.sleep(1)
            table |= {"view": None, "version": version - 1}
    return table["result"]


if __name__ == "__main__":
    server, _, seat = sys.argv[1].partition("#/t/")
    tables = f"{server.rstrip('/')}/api/tables"
    if not seat:
        made = ask(tables, body={"seats": [{"name": "My bot"}, {"bot": "easy"}]})
        seat = f"{made['id']}/{made['keys'][0]}"
        print(f"Watch at {server.rstrip('/')}/#/t/{made['id']}", flush=True)
    table_id, key = seat.split("/")
    print(json.dumps(play(f"{tables}/{table_id}", key)))
