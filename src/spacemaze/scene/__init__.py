"""Private. What the page is told, so that it need know no rule. Every function takes a view, never a position."""

from spacemaze.scene.boards import board
from spacemaze.scene.choices import offers
from spacemaze.scene.previews import preview
from spacemaze.scene.solo import plan, sandbox
from spacemaze.scene.story import entry

__all__ = ["board", "entry", "offers", "plan", "preview", "sandbox"]
