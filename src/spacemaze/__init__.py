"""Space Maze. The names listed here and in `spacemaze.bots` are public; every other module is private."""

from spacemaze.rules import state as _state
from spacemaze.rules.actions.action import Action
from spacemaze.rules.errors import IllegalAction, InvalidEdition, InvalidPosition
from spacemaze.rules.position import Position, View

__all__ = ["COMPILED", "Action", "IllegalAction", "InvalidEdition", "InvalidPosition", "Position", "View"]

COMPILED: bool = not _state.__file__.endswith((".py", ".pyc"))
