"""The reasons that a hint can give. The page has a sentence for each, in each language."""

from spacemaze.scene.shapes import Reason

# Each code's parameters. `alien` and `to` are colours, `seat` is a rival's, and `n` is at least 1.
PARAMS: dict[str, tuple[str, ...]] = {
    "wins": (),
    "delivers": ("alien",),
    "robs": ("alien", "seat"),
    "grabs": ("alien",),
    "hands_over": ("alien", "to"),
    "waits": ("alien",),
    "stops_delivery": ("seat",),
    "out_of_reach": (),
    "reaches_dock": ("alien",),
    "carries_home": ("alien", "n"),
    "sets_back": ("seat",),
    "opens_way_to_hub": ("alien", "n"),
    "opens_way_to_carrier": ("alien", "seat", "n"),
    "shuts_way_to_hub": ("seat", "alien"),
    "shuts_way_to_carrier": ("seat", "alien"),
    "pushes_back": ("seat", "alien"),
    "reaches_hub": ("alien",),
    "reaches_carrier": ("alien", "seat"),
    "nears_hub": ("alien",),
    "nears_carrier": ("alien", "seat"),
    "guards_dock": ("alien", "seat"),
    "draws": ("n",),
    "enters": ("n",),
    "makes_room": ("alien",),
    "hems_in": ("seat", "alien"),
    "takes_only": ("value",),
    "saves_move": (),
    "keeps_cards": (),
    "no_card": (),
    "discards_spare": ("card",),
    "discards": ("card",),
    "plays": ("card",),
    "moves": ("alien", "cell"),
    "stays": (),
}
REASONS = tuple(PARAMS)


def reason(code: str, **params: str | int) -> Reason:
    return {"code": code, "params": {name: params[name] for name in PARAMS[code]}}
