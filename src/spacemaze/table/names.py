"""People's names. Wherever one comes in, it has one limit, and shows as something."""

import unicodedata
from collections.abc import Collection
from itertools import count

from spacemaze.table.refusals import Invalid

# Not those that this Python has yet to learn of, such as a new emoji.
_UNSEEN = ("Cc", "Cf", "Me", "Mn", "Zl", "Zp", "Zs")
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0\u2800"


def checked_name(typed: str, limit: int) -> str:
    """Empty if nothing of it would be seen."""
    name = typed.strip()
    if len(name) > limit:
        raise Invalid("name_too_long", f"A name may have at most {limit} characters.", limit=limit)
    return name if _looks(name) else ""


def shortened(name: str, limit: int) -> str:
    """For a name that cannot be typed again, as in a saved game."""
    name = "".join(" " if unicodedata.category(each) in ("Cc", "Zl", "Zp") else each for each in name)
    return checked_name(name if len(name) <= limit else name[: limit - 1] + "…", limit)


def name_for(seat: int, name: str) -> str:
    return name or f"Player {seat + 1}"


def unlike(name: str, others: Collection[str | None], limit: int) -> str:
    """With a number after it, if someone at the table already has a name that looks like this."""
    taken = {_looks(other) for other in others if other}
    numbered = (f"{name[: limit - 2]} {number}" if number > 1 else name for number in count(1))
    return next(each for each in numbered if _looks(each) not in taken)


def _looks(name: str) -> str:
    """Without case, spaces, and whatever else cannot be seen by itself."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    return "".join(each for each in letters if unicodedata.category(each) not in _UNSEEN and each not in _BLANK_LETTERS)
