"""A record as a file, after editors, mail programs and people have had their way with it."""

import json
import re
import unicodedata
from typing import Any

from spacemaze.records.record import InvalidRecord, Record, invalid_record
from spacemaze.rules.errors import shown

# The values under these keys are people's own words. All else is notation, which has no capitals.
_FREE_TEXT = ("name", "title")
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")


def read_record(data: bytes) -> Record:
    """Raises `InvalidRecord`, with a sentence that names the place and the cause."""
    try:
        text = data.decode(json.detect_encoding(data))
        parsed = json.loads(text.lstrip("\ufeff").rstrip("\x00\x1a \t\r\n"), object_pairs_hook=_tidy_object)
    except UnicodeDecodeError as error:
        raise _not_text(error) from None
    except json.JSONDecodeError as error:
        raise _not_json(error) from None
    except InvalidRecord:
        raise
    except (RecursionError, ValueError):
        raise invalid_record("file", "fault_too_deep") from None
    return Record.from_dict(parsed)


def _not_text(error: UnicodeDecodeError) -> InvalidRecord:
    line = error.object.count(b"\n", 0, error.start) + 1
    if error.end == len(error.object):
        return _cut_short(line)
    # An old code page cannot be told from another, and a wrong guess would garble the names.
    message = f"Line {line} is not UTF-8 or UTF-16 text. Save the file as UTF-8."
    return InvalidRecord(message, "record_not_text", {"line": line})


def _not_json(error: json.JSONDecodeError) -> InvalidRecord:
    if not error.doc.lstrip().startswith("{"):
        return InvalidRecord("This is not the record of a Space Maze game, which begins with '{'.", "not_a_record")
    rest = error.doc[error.pos :]
    # What is left is nothing, a string with no end, or the beginning of a word or a number.
    if error.msg != "Extra data" and (not rest or error.msg.startswith("Unterminated") or rest.lstrip("\\").isalnum()):
        return _cut_short(error.doc.count("\n") + 1)
    message = f"Line {error.lineno}, column {error.colno}, is not valid JSON: {error.msg.lower().removesuffix(' at')}."
    return InvalidRecord(message, "record_not_json", {"line": error.lineno, "column": error.colno})


def _cut_short(line: int) -> InvalidRecord:
    message = f"The file is cut short: it stops in line {line}, in the middle of the record."
    return InvalidRecord(message, "record_cut_short", {"line": line})


def _tidy_object(members: list[tuple[str, Any]]) -> dict[str, Any]:
    tidy: dict[str, Any] = {}
    for typed, value in members:
        key = _text(typed).strip().lower()
        if key in tidy:
            raise invalid_record("file", "fault_key_twice", value=shown(key))
        tidy[key] = _text(value) if key in _FREE_TEXT and isinstance(value, str) else _tidy(value)
    return tidy


def _tidy(value: object) -> object:
    if isinstance(value, list):
        return [_tidy(item) for item in value]
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return " ".join(_text(value).lower().split()) if isinstance(value, str) else value


def _text(text: str) -> str:
    if _HALF_A_CHARACTER.search(text):
        raise invalid_record("file", "fault_half_character", value=shown(text))
    return unicodedata.normalize("NFC", text)
