"""JSON, out and in. What many listeners get is encoded once, and joined to what each gets alone."""

import codecs
from collections.abc import Iterable

from pydantic import ValidationError
from pydantic_core import ErrorDetails, from_json, to_json

from spacemaze.table.refusals import Invalid, Malformed, TooLarge


def encode(value: object) -> bytes:
    return to_json(value, inf_nan_mode="null")


def with_members(encoded_object: bytes, **members: bytes) -> bytes:
    """Adds members that are already encoded to an object that is not empty."""
    added = (b',"%b":%b' % (name.encode(), value) for name, value in members.items())
    return b"".join([encoded_object[:-1], *added, b"}"])


def array(encoded_items: Iterable[bytes]) -> bytes:
    return b"[%b]" % b",".join(encoded_items)


def decode(data: bytes, max_depth: int) -> object:
    """Strict JSON: valid UTF-8, no half of a surrogate pair, no NaN, and nothing deep enough to overflow a stack."""
    too_deep = TooLarge("too_deep", f"The JSON is nested more than {max_depth} deep.", limit=max_depth)
    try:
        value = from_json(data.removeprefix(codecs.BOM_UTF8), allow_inf_nan=False)
    except ValueError as error:
        if "recursion limit" in str(error):
            raise too_deep from None
        raise Malformed("bad_json", f"This is not valid JSON: {error}.") from None
    level = [value]
    for _ in range(max_depth):
        level = [child for item in level for child in _children(item)]
        if not level:
            break
    if any(isinstance(item, dict | list) for item in level):
        raise too_deep
    return value


def malformed(error: ErrorDetails | ValidationError) -> Invalid:
    """Names the field and the cause, but never repeats the value, which might be a key."""
    first = error.errors()[0] if isinstance(error, ValidationError) else error
    place = [str(part)[:40] for part in first["loc"]]
    field = ".".join(place[1:] if place[:1] in (["body"], ["query"], ["path"]) else place) or "the request's body"
    cause = first["msg"].removeprefix("Value error, ")
    return Invalid("malformed", f"{field}: {cause[0].lower()}{cause[1:]}.", field=field)


def _children(item: object) -> Iterable[object]:
    if isinstance(item, dict):
        return item.values()
    return item if isinstance(item, list) else ()
