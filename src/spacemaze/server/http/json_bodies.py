"""JSON, out and in."""

import codecs
from collections.abc import Iterable

from pydantic_core import from_json, to_json

from spacemaze.table.refusals import Malformed, TooLarge


def encode(value: object) -> bytes:
    return to_json(value, inf_nan_mode="null")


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


def _children(item: object) -> Iterable[object]:
    if isinstance(item, dict):
        return item.values()
    return item if isinstance(item, list) else ()
