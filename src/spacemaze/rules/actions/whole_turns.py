"""Every whole turn of the acting seat, for other people's bots. The built-in ones search with short cuts instead."""

from mypy_extensions import i64

from spacemaze.rules.actions.legal_actions import every_code
from spacemaze.rules.actions.play import perform
from spacemaze.rules.state import STEPS, State

Turn = tuple[list[int], State]  # its codes, and the state that they leave


def whole_turns(state: State) -> list[Turn]:
    """A turn is cut short where a card is drawn, as nobody can know which."""
    if state.phase == STEPS:
        return _finished(([], state))
    return [turn for code in every_code(state) for turn in _finished(_then(([], state), code))]


def _finished(begun: Turn) -> list[Turn]:
    """The shortest way to each outcome of the steps that are left."""
    turns = [begun]
    seen = {_outcome(begun[1])}
    for turn in turns:
        if turn[1].phase == STEPS:
            for code in every_code(turn[1]):
                longer = _then(turn, code)
                if _outcome(longer[1]) not in seen:
                    seen.add(_outcome(longer[1]))
                    turns.append(longer)
    return [turn for turn in turns if turn[1].phase != STEPS]


def _then(turn: Turn, code: i64) -> Turn:
    state = turn[1].copy()
    perform(state, code)
    return [*turn[0], code], state


def _outcome(state: State) -> tuple[int, ...]:
    return state.phase, state.feet, state.places, state.on_displays, state.carrier, state.tokens
