"""The built-in bots. `NAMES`, `create` and `Bot` are public; the modules of this package are private."""

from spacemaze.bots.levels import NAMES, Bot, create

__all__ = ["NAMES", "Bot", "create"]
