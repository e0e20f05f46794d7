"""The public picture of a game: a spectator's view, and what follows from it by the rules."""

from functools import lru_cache
from typing import Any

from spacemaze.rules.cells import CELL_NAMES, CELLS, each, neighbours, only
from spacemaze.rules.dice import ACTION_DICE_A_ROUND, PICKS_A_ROUND
from spacemaze.rules.maze import Maze
from spacemaze.rules.position import View, state_of
from spacemaze.rules.secrets import known_to
from spacemaze.rules.state import DRAW, NOBODY, PICK, STEPS, State
from spacemaze.rules.writing import write_view

_GAPS = [(cell, other) for cell in range(CELLS) for other in each(neighbours(only(cell))) if other > cell]


def board(view: View) -> dict[str, Any]:
    return board_of(state_of(view))


def board_of(state: State) -> dict[str, Any]:
    picture = write_view(known_to(state, NOBODY), None)
    del picture["edition"], picture["seat"]
    for seat, player in enumerate(picture["players"]):
        player["due"] = {
            "move": int(not state.has_moved(seat)),
            "action": ACTION_DICE_A_ROUND - state.action_dice_taken(seat),
        }
    return picture | {
        "passages": dict(_passages(state.maze)),
        "picks": _picks_left(state),
        "next_first": state.next_seat(state.first),
    }


def changes(before: State, after: State) -> list[dict[str, str]]:
    """The gaps between tiles whose passage differs."""
    was, now = _passages(before.maze), _passages(after.maze)
    return [
        {"gap": gap, "was": was.get(gap, ""), "now": now.get(gap, "")}
        for gap in sorted(was | now)
        if was.get(gap) != now.get(gap)
    ]


@lru_cache(maxsize=1024)
def _passages(maze: Maze) -> dict[str, str]:
    """The colours that may pass, by the gap's two cells, as `a1a2`. Shut gaps are left out."""
    mixed = {CELL_NAMES[cell] + CELL_NAMES[other]: maze.passage(cell, other) for cell, other in _GAPS}
    return {gap: colours for gap, colours in mixed.items() if colours}


def _picks_left(state: State) -> list[int]:
    """The seats whose turns are left in this round, the present one first."""
    if state.phase not in (PICK, STEPS, DRAW):
        return []
    left = [PICKS_A_ROUND - state.dice_taken(seat) for seat in range(state.players)]
    left[state.turn] += state.phase != PICK
    order = [(state.turn + place) % state.players for place in range(state.players)]
    return [seat for lap in range(PICKS_A_ROUND) for seat in order if left[seat] > lap]
