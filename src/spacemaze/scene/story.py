"""One action as the public sees it, for the page to put into words and to animate."""

from typing import Any

from spacemaze.rules import codes, steps
from spacemaze.rules.cells import CELL_NAMES, CELLS, UFO
from spacemaze.rules.dice import die_colour
from spacemaze.rules.edition import TURNS, Card
from spacemaze.rules.effects import effect_of, pushed_cells
from spacemaze.rules.maze import COLOURS
from spacemaze.rules.notation import read
from spacemaze.rules.position import View, state_of
from spacemaze.rules.state import NOBODY, State


def entry(before: View, action: str, after: View) -> dict[str, Any]:
    state = state_of(before)
    if action.startswith("roll "):
        return {"kind": "roll", "seat": state.turn, "round": state.round}
    return entry_of(state, read(state.edition, action), state_of(after))


def entry_of(before: State, code: int, after: State) -> dict[str, Any]:
    gained = after.tokens_of(before.turn) - before.tokens_of(before.turn)
    return {"seat": before.turn, **_deed(before, code), **({"tokens": gained} if gained else {})}


def target(state: State, card: Card, colour: int, which: int, where: int) -> dict[str, Any]:
    """A card's target, as the page shows it: `cells` to click, and an `option` that tells equal ones apart.

    `quarters` says how far the tile turns clockwise, and `moves` where tiles go.
    """
    effect = effect_of(card)
    if effect.name == "turn":
        return {"cells": [CELL_NAMES[where]], "option": TURNS[which], "quarters": which + 1}
    if effect.name == "exchange":
        pair = [CELL_NAMES[which], CELL_NAMES[where]]
        return {"cells": pair, "moves": [pair, pair[::-1]]}
    if effect.name == "slide":
        line = [CELL_NAMES[cell] for cell in pushed_cells(where)]
        name, way = effect.spell(card, which, where).split()
        moves = [[cell, line[(index + 1) % len(line)]] for index, cell in enumerate(line)]
        return {"cells": line, "option": way, "line": name, "moves": moves}
    if effect.name == "beam":
        cells = [CELL_NAMES[state.place(3 * which + colour)], CELL_NAMES[where]]
        return {"cells": cells, "alien": COLOURS[colour], "owner": which}
    if effect.name == "dash":
        return {"cells": [], "alien": COLOURS[colour], "owner": state.turn}
    # An effect with no picture of its own is offered by its notation, as a row of buttons.
    return {"cells": [], "option": effect.spell(card, which, where)}


def _deed(state: State, code: int) -> dict[str, Any]:
    edition, kind = state.edition, codes.kind_of(code)
    if kind == codes.STEP:
        return _step(state, codes.which_of(code), codes.where_of(code))
    if kind == codes.END:
        return {"kind": "end"}
    if kind == codes.DRAW_CARD:
        return {"kind": "draw"}  # never which card
    if kind == codes.DISCARD_CARD:
        return {"kind": "discard", "card": edition.cards[codes.card_of(code)].id}
    die = codes.die_of(code)
    if kind != codes.PLAY:
        return {"kind": "move" if kind == codes.MOVE else "skip", "die": edition.die_names[die]}
    card = edition.cards[codes.card_of(code)]
    aim = target(state, card, die_colour(die), codes.which_of(code), codes.where_of(code))
    return {"kind": "play", "card": card.id, "die": edition.die_names[die], **aim}


def _step(state: State, colour: int, step: int) -> dict[str, Any]:
    place = state.place(3 * state.turn + colour)
    here = CELL_NAMES[state.dock(state.turn) if place == UFO else place]
    deed: dict[str, Any] = {"kind": step_kind(step), "alien": COLOURS[colour], "cell": here}
    if step < CELLS:
        deed |= {"cell": CELL_NAMES[step], "from": here}
    elif step == steps.GRAB and state.carrier != NOBODY:
        deed["owner"] = state.carrier // 3
    elif deed["kind"] == "give":
        deed["to"] = COLOURS[step - steps.GIVE]
    return deed


def step_kind(step: int) -> str:
    return "walk" if step < CELLS else steps.STEP_NAMES[step].split()[0]
