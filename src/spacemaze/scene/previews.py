"""What an action would do, or why it cannot be done."""

from typing import Any

from spacemaze.rules import codes
from spacemaze.rules.dice import die_colour
from spacemaze.rules.effects import effect_of
from spacemaze.rules.errors import IllegalAction, shown
from spacemaze.rules.notation import UNREADABLE, read
from spacemaze.rules.play import is_legal
from spacemaze.rules.position import View, state_of
from spacemaze.rules.reasons import why_not
from spacemaze.rules.refusals import refusal
from spacemaze.rules.state import NOBODY, State
from spacemaze.scene.boards import board_of, changes


def preview(view: View, action: str) -> dict[str, Any]:
    return preview_of(state_of(view), NOBODY if view.seat is None else view.seat, action)


def preview_of(state: State, seat: int, action: str) -> dict[str, Any]:
    """`{refusal}`, or the maze as a card would leave it: `{board, changes}`. To ask is no error."""
    try:
        code = legal_code(state, seat, action)
    except IllegalAction as error:
        return {"refusal": {"detail": str(error), "code": error.code, "params": error.params}}
    after = state.copy()
    if codes.kind_of(code) == codes.PLAY:
        card = state.edition.cards[codes.card_of(code)]
        effect_of(card).play(after, card, die_colour(codes.die_of(code)), codes.which_of(code), codes.where_of(code))
    return {"board": board_of(after), "changes": changes(state, after)}


def legal_code(state: State, seat: int, action: str) -> int:
    """The code of a player's action, if this seat may make it now."""
    if seat != state.turn:
        raise refusal("not_your_turn")
    code = read(state.edition, action)
    if code == UNREADABLE or codes.kind_of(code) == codes.DRAW_CARD:
        raise refusal("not_an_action", text=shown(action))
    if not is_legal(state, code):
        raise why_not(state, code)
    return code
