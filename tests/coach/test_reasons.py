from random import Random

import pytest

from spacemaze import Position, coach
from spacemaze.coach.reasons import explain
from spacemaze.scene.boards import board
from spacemaze.scene.sandbox import plan
from tests.coach.layouts import layout
from training.bot_games import play

MOVED = (["oopp"], ["g1"])
FULL_HAND = "beam beam dash half left slide spin swap"
DISCARDING = {"hand": FULL_HAND, "pool": "", "phase": "discard"}
RIVAL_HAS_MOVED = (["o2"], ["oopp"])

# A reason with its parameters, the position, and the turn.
CASES = [
    ("wins", {"aliens": "0g:c2", "carrier": "0g", "tokens": 2}, "move ggop, g c1, g board"),
    ("delivers g", {"aliens": "0g:c2", "carrier": "0g"}, "move ggop, g c1, g board, g enter, end"),
    ("robs g 1", {"aliens": "0g:b2 1o:b2", "carrier": "1o"}, "move ggop, g grab, g b1, end"),
    ("grabs o", {"aliens": "0o:c2"}, "move oopp, o c3, o grab, end"),
    ("hands_over g p", {"aliens": "0g:a1 0p:a1", "carrier": "0g"}, "move ggop, g give p, end"),
    ("waits g", {"aliens": "0g:c2", "carrier": "0g"}, "move ggop, g c1, g display, end"),
    ("stops_delivery 1", {"aliens": "1g:c3", "carrier": "1g"}, "move ggop, end"),
    ("out_of_reach", {"aliens": "0g:b2 1g:b2", "carrier": "0g"}, "move ggop, g a2, end"),
    ("reaches_dock g", {"aliens": "0g:c2", "carrier": "0g", "hand": "beam"}, "beam g6 0 c1"),
    ("carries_home g 2", {"aliens": "0g:b4", "carrier": "0g"}, "move ggop, g b3, g b2, end"),
    ("sets_back 1", {"aliens": "1g:c2", "carrier": "1g", "hand": "beam"}, "beam g6 1 b2"),
    ("opens_way_to_hub g 1", {"aliens": "0g:c2", "tiles": "c2:ryrr", "hand": "left"}, "left g1 c2"),
    (
        "opens_way_to_carrier o 1 1",
        {"aliens": "0o:a1 1g:a2", "carrier": "1g", "tiles": "a1:rrry", "hand": "right"},
        "right g1 a1",
    ),
    ("shuts_way_to_hub 1 g", {"aliens": "1g:c4", "tiles": "c4:rryr", "hand": "left"}, "left g1 c4"),
    (
        "shuts_way_to_carrier 1 o",
        {"aliens": "0g:a1 1o:a2", "tiles": "a2:rryr", "hand": "left", "carrier": "0g", "panels": RIVAL_HAS_MOVED},
        "left g1 a2",
    ),
    ("pushes_back 1 o", {"aliens": "1o:c3", "hand": "beam"}, "beam o5 1 c4"),
    ("reaches_hub o", {"aliens": "0o:c2"}, "move ggop, o c3, end"),
    ("reaches_carrier o 1", {"aliens": "0o:a1 1g:a2", "carrier": "1g", "hand": "beam"}, "beam o5 0 a2"),
    ("nears_hub o", {"aliens": "0o:b2", "hand": "beam"}, "beam o5 0 c2"),
    (
        "nears_carrier o 1",
        {"aliens": "0o:a1 1g:a3", "carrier": "1g", "tiles": "a2:yryr"},
        "move ggop, o a2, end",
    ),
    ("guards_dock o 1", {"aliens": "0o:b5 1g:a1", "carrier": "1g", "hand": "beam"}, "beam o5 0 c5"),
    ("draws 2", {"aliens": "0g:a1 0o:a2"}, "move ggop, g display, o display, end"),
    ("enters 3", {}, "move ggop, g enter, o enter, p enter, end"),
    ("makes_room o", {"aliens": "0o:a1", "tiles": "a1:rrry", "hand": "right"}, "right g1 a1"),
    ("hems_in 1 o", {"aliens": "1o:a1", "tiles": "a1:yrrr", "hand": "left"}, "left g1 a1"),
    ("takes_only 6", {}, "skip g6"),
    ("saves_move", {}, "skip o5"),
    ("keeps_cards", {"hand": "left", "panels": MOVED}, "skip o5"),
    ("no_card", {"panels": MOVED}, "skip o5"),
    ("discards_spare beam", DISCARDING, "discard beam"),
    ("discards dash", DISCARDING, "discard dash"),
    ("plays left", {"hand": "left"}, "left g1 a1"),
    ("moves o a1", {"aliens": "0o:a2", "tiles": "a1:yrrr"}, "move ggop, o a1, end"),
    ("stays", {}, "move ggop, end"),
]

# Turns that nearly earn a reason, and the one that is true instead.
NEAR_MISSES = [
    ("stays", {"aliens": "1g:c3", "carrier": "1g", "pool": "g1 g6 ggop ggpp o2 o5 p3 p5"}, "move ggop, end"),
    ("carries_home g 2", {"aliens": "0g:c4 1o:c4", "carrier": "0g"}, "move ggop, g c3, end"),
    ("stays", {"aliens": "0g:a1 0o:a1", "carrier": "0g"}, "move ggop, g give o, o give g, end"),
    ("saves_move", {"pool": "g1 g6 ggop o2 o6 oopp p3 p5"}, "skip g6"),
]


@pytest.mark.parametrize(("expected", "position", "turn"), CASES + NEAR_MISSES)
def test_a_turn_is_explained_by_what_it_does(expected, position, turn):
    found = explain(layout(**position).view(0), turn.split(", "))
    assert " ".join(map(str, [found["code"], *found["params"].values()])) == expected


def test_every_reason_has_a_case():
    assert [expected.split()[0] for expected, _, _ in CASES] == list(coach.REASONS)


def test_a_display_with_no_card_to_give_is_not_said_to_draw_one():
    data = layout("0g:a1").to_dict()
    data["players"][1]["hand"] += data["deck"]
    position = Position.from_dict(data | {"deck": []})
    assert explain(position.view(0), ["move ggop", "g display", "end"])["code"] == "moves"


def cell_of(board, seat, alien):
    return board["players"][seat]["aliens"][alien].removesuffix(":display")


def artifact(board):
    return cell_of(board, int(board["carrier"][0]), board["carrier"][1]) if board["carrier"] else "c3"


def apart(cell, other):
    return abs(ord(cell[0]) - ord(other[0])) + abs(int(cell[1]) - int(other[1]))


def way(board, seat, alien, goal):
    """Steps to a cell, found from the page's picture of the board and not as the coach finds them."""
    places = [cell_of(board, other, colour) for other in range(len(board["players"])) for colour in "gop"]
    start, dock = cell_of(board, seat, alien), board["players"][seat]["dock"]
    links = [(gap[:2], gap[2:]) for gap, colours in board["passages"].items() if alien in colours]
    links += [link[::-1] for link in links] + [("ufo", dock)]
    reached = {start}
    for steps in range(26):
        if goal in reached:
            return steps
        reached |= {to for cell, to in links if cell in reached and places.count(to) < 4}
    return 99


def is_true(code, params, me, before, after):
    alien, seat, n = params.get("alien"), params.get("seat"), params.get("n")
    owner = seat if code.startswith(("shuts", "pushes")) else me
    if code.endswith(("hub", "carrier", "pushes_back")):
        was, now = (way(at, owner, alien, "c3" if code.endswith("hub") else artifact(at)) for at in (before, after))
        if code.endswith("carrier") and after["carrier"][0] != str(me if owner != me else seat):
            return False
        if code == "nears_hub" and now == was:
            return apart(cell_of(after, me, alien), "c3") < apart(cell_of(before, me, alien), "c3")
        return now > was if owner != me else now < was and now == (0 if code.startswith("reaches") else n or now)
    home = [apart(artifact(at), at["players"][me if seat is None else seat]["dock"]) for at in (before, after)]
    mine = [at["players"][me] for at in (before, after)]
    return {
        "wins": lambda: after["winner"] == me,
        "delivers": lambda: mine[1]["tokens"] > mine[0]["tokens"],
        "robs": lambda: before["carrier"][0] == str(seat) and after["carrier"][0] == str(me),
        "grabs": lambda: before["carrier"] is None and after["carrier"][0] == str(me),
        "hands_over": lambda: before["carrier"] != after["carrier"] == f"{me}{params['to']}",
        "carries_home": lambda: after["carrier"] == f"{me}{alien}" and home[0] > home[1] == n,
        "reaches_dock": lambda: after["carrier"] == f"{me}{alien}" and home[0] > home[1] == 0,
        "sets_back": lambda: after["carrier"][0] == str(seat) and home[0] < home[1],
        "guards_dock": lambda: cell_of(after, me, alien) == after["players"][seat]["dock"],
        "enters": lambda: [*mine[0]["aliens"].values()].count("ufo") - [*mine[1]["aliens"].values()].count("ufo") == n,
        "takes_only": lambda: (
            [[die[1:] for die in at["pool"]].count(str(params["value"])) for at in (before, after)] == [1, 0]
        ),
        "stays": lambda: mine[0]["aliens"] == mine[1]["aliens"],
    }.get(code, lambda: None)()


def turns(record):
    """Each turn's view and actions, without the draws."""
    view, actions = None, []
    for position, action in zip(record.replay(), [*record.actions, None], strict=True):
        if position.phase not in ("steps", "draw"):
            if actions:
                yield view, actions
            view, actions = position.view(position.turn), []
        if position.phase in ("pick", "steps", "discard") and action:
            actions.append(action)


@pytest.mark.parametrize("names", [["easy", "random"], ["easy", "medium", "easy"], ["easy", "random", "easy", "easy"]])
def test_no_turn_of_a_whole_game_gets_a_false_reason(names):
    checked = set()
    for view, actions in turns(play(names, Random(len(names)), rounds=12)):
        found = explain(view, actions)
        verdict = is_true(*found.values(), view.seat, board(view), plan(view, actions)["board"])
        assert verdict is not False, (found, actions, view.to_dict())
        if verdict:
            checked.add(found["code"])
    assert len(checked) >= 4
