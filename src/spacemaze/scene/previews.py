"""What an action would do, or why it cannot be done."""

from spacemaze.rules import codes
from spacemaze.rules.actions.play import carry_out_card, is_legal
from spacemaze.rules.actions.why_illegal import why_illegal
from spacemaze.rules.errors import IllegalAction, shown
from spacemaze.rules.errors.illegal_messages import refusal
from spacemaze.rules.formats.notation import UNREADABLE, read
from spacemaze.rules.position import View, state_of
from spacemaze.rules.state import NOBODY, State
from spacemaze.scene.boards import board_of, changes
from spacemaze.scene.shapes import Preview


def preview(view: View, action: str) -> Preview:
    return preview_of(state_of(view), NOBODY if view.seat is None else view.seat, action)


def preview_of(state: State, seat: int, action: str) -> Preview:
    """To ask is no error, so a refusal is an answer too."""
    try:
        code = legal_code(state, seat, action)
    except IllegalAction as error:
        return {"refusal": {"detail": str(error), "code": error.code, "params": error.params}}
    after = state.copy()
    if codes.kind_of(code) == codes.PLAY:
        carry_out_card(after, code)
    return {"board": board_of(after), "changes": changes(state, after)}


def legal_code(state: State, seat: int, action: str) -> int:
    """The code of a player's action, if this seat may make it now."""
    if seat != state.turn:
        raise refusal("not_your_turn")
    code = read(state.edition, action)
    if code == UNREADABLE or codes.kind_of(code) == codes.DRAW_CARD:
        raise refusal("not_an_action", text=shown(action))
    if not is_legal(state, code):
        raise why_illegal(state, code)
    return code
