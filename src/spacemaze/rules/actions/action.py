"""Actions as the public sees them: one action, and the lazy sequence of the legal ones."""

import operator
from collections.abc import Iterator, Sequence
from typing import Any

from mypy_extensions import i64

from spacemaze.rules.actions.legal_actions import count_codes, every_code, nth_code
from spacemaze.rules.actions.play import is_legal
from spacemaze.rules.codes import roll_code
from spacemaze.rules.edition import Edition
from spacemaze.rules.editions.loading import load_edition
from spacemaze.rules.formats.notation import UNREADABLE, read, spell
from spacemaze.rules.state import State


class Action:
    """One action. `str(action)` is its notation, and it equals that string."""

    def __init__(self, edition: Edition, code: i64, action_dice: i64 = 0) -> None:
        self._edition = edition
        self._code = code
        self._action_dice = action_dice  # of a roll

    def __str__(self) -> str:
        return spell(self._edition, self._code, self._action_dice)

    def __repr__(self) -> str:
        return f"<Action {self}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Action | str) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle_action, (self._edition.reference(), str(self))


class Actions:
    """The legal actions of a state that nobody will change. An action is made only when it is asked for."""

    def __init__(self, state: State, acting: bool) -> None:
        self._state = state
        self._count: i64 = count_codes(state) if acting else 0

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return list(self)[index]
        number: int = index if isinstance(index, int) else operator.index(index)
        if not -len(self) <= number < len(self):
            raise IndexError("there is no such action")
        return Action(self._state.edition, nth_code(self._state, number + len(self) if number < 0 else number))

    def __iter__(self) -> Iterator[Action]:
        edition = self._state.edition
        return iter([Action(edition, code) for code in every_code(self._state)] if self._count else [])

    def __reversed__(self) -> Iterator[Action]:
        return iter(list(self)[::-1])

    def __contains__(self, action: object) -> bool:
        if self._count == 0 or not isinstance(action, Action | str):
            return False
        code = read(self._state.edition, str(action))
        return code != UNREADABLE and is_legal(self._state, code)

    def index(self, action: object) -> int:
        if action not in self:
            raise ValueError(f"{action} is not among the legal actions")
        return every_code(self._state).index(read(self._state.edition, str(action)))

    def count(self, action: object) -> int:
        return int(action in self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Actions | list | tuple) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"<{len(self)} actions>"

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


Sequence.register(Actions)


def _unpickle_action(reference: object, text: str) -> Action:
    edition = load_edition(reference)
    if not text.startswith("roll "):
        return Action(edition, read(edition, text))
    action_dice, move_dice = edition.read_dice(text.split(" ")[1:])
    return Action(edition, roll_code(move_dice), action_dice)
