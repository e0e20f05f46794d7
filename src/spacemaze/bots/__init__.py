"""The built-in bots. The names listed here are public; the modules of this package are private."""

from spacemaze.bots.levels import LADDER, NAMES, Bot, create

__all__ = ["LADDER", "NAMES", "Bot", "create"]
