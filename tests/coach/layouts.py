"""Small positions in a maze of all-red tiles, where the only passages are the hub's and those that a test lays."""

from collections import Counter

from spacemaze import Position
from spacemaze.records.record import Record
from spacemaze.rules.editions.loading import load_edition

POOL = "g1 g6 ggop o2 o5 oopp p3 p5"


def layout(aliens="", tiles="", hand="", carrier=None, pool=POOL, panels=((), ()), tokens=0, rules=None, **keys):
    """Two players, docked at c1 and c5, with seat 0 to pick. Aliens are as `0g:c2`, and tiles as `c2:yrrr`."""
    laid = {"c3": "****"} | dict(pair.split(":") for pair in tiles.split())
    ranks = [[laid.get(file + rank, "rrrr") for file in "abcde"] for rank in "54321"]
    edition = load_edition("standard").to_dict() | {"rules": rules or {}}
    edition["tiles"] = [tile for rank in ranks for tile in rank if tile != "****"]
    places = dict(pair.split(":", 1) for pair in aliens.split())
    hands = [hand.split(), ["right"]]
    deck = Counter({name: card["count"] for name, card in edition["cards"].items()}) - Counter(hands[0] + hands[1])
    players = [
        {
            "dock": dock,
            "aliens": {colour: places.get(f"{seat}{colour}", "ufo") for colour in "gop"},
            "hand": hands[seat],
            "panel": list(panels[seat]),
            "tokens": 0 if seat else tokens,
        }
        for seat, dock in enumerate(["c1", "c5"])
    ]
    taken = Counter(die for panel in panels for die in panel)
    return Position.from_dict(
        {
            "edition": edition,
            "tiles": [" ".join(rank) for rank in ranks],
            "players": players,
            "carrier": carrier,
            "pool": list((Counter(pool.split()) - taken).elements()),
            "deck": list(deck.elements()),
            "discard": [],
            "round": 1,
            "first": 0,
            "turn": 0,
            "phase": "pick",
            "steps": "",
            "winner": None,
        }
        | keys
    )


def record_of(position, actions, result=None):
    return Record(
        [{"name": "Ada"}, {"bot": "easy"}], result or {"winner": None, "reason": "stopped"}, position, actions
    )
