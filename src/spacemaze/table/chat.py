"""A table's chat: what a line is, and how much of it there may be."""

from typing_extensions import TypedDict

from spacemaze.table.refusals import Invalid

LINES_KEPT = 100


class ChatLine(TypedDict):
    n: int
    seat: int
    name: str
    text: str
    at: float


def checked_line(typed: str, limit: int) -> str:
    text = typed.strip()
    if len(text) > limit:
        raise Invalid("chat_too_long", f"A line of chat may have at most {limit} characters.", limit=limit)
    if not text:
        raise Invalid("chat_empty", "There is nothing to say.")
    return text
