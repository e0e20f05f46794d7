"""An edition as a TOML file: read as people type and save it, and written out whole. Nothing here touches a path."""

import codecs
import re
import tomllib
import unicodedata
from collections import defaultdict
from typing import Any

import tomli_w

from spacemaze.rules.edition import Edition
from spacemaze.rules.edition_keys import KEYS, SECTIONS, check
from spacemaze.rules.edition_table import BUILT_IN, FORMAT, UNNAMED, load_edition
from spacemaze.rules.effects import EFFECTS
from spacemaze.rules.errors import InvalidEdition, shown
from spacemaze.rules.faults import invalid_edition

MOST_BYTES = 64 * 1024

_MOST_DOTS = 200  # tomllib needs memory for the square of a dotted key's length
_DEEPEST = 5

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)

# What a word processor, a forum or habit puts in. Strings and comments are matched only to be passed over.
_SLIPS = re.compile(
    r"""(?P<kept> "(?:[^"\\\n]|\\.)*"? | '[^'\n]*'? | \#.* )
      | [“„«] (?P<curly> [^“”„«»"\\\n]* ) [”“»]
      | (?P<truth> \b(?i:true|false)\b )
      | (?P<space> [^\S\n] | [\ufeff\u200b] | ^```\w*$ )""",
    re.VERBOSE | re.MULTILINE,
)

# A heading, or what stands before an `=`.
_KEY = re.compile(r"^(?P<before> *+(\[)?+)(?P<key>[\w. -]++)(?=(?(2)\]|=))", re.MULTILINE)

_EFFECTS = [one.name + (f" (with {' and '.join(one.parameters)})" if one.parameters else "") for one in EFFECTS]
_COMMENTS = {
    "name =": "What players see.",
    "tiles =": "Each tile's doors, north, east, south and west: r is red, y yellow and b blue.",
    "move_die =": "Each face's feet. A foot is a step for your green, orange or purple alien.",
    "[docks]": "Where each seat's aliens enter, by the number of players.",
    "[hand]": "The cards dealt to each player, and the most that may be kept after a round.",
    "[tokens]": "What a grab and a delivery earn, and how many tokens win.",
    "[cards.": "A card's cost is the least that its die must show, and its count the copies in the deck.\n"
    f"Effects: {', '.join(_EFFECTS[:-1])} and {_EFFECTS[-1]}.",
}

_FREE_TEXT = ("name", "title")
_LISTS = ("tiles", "move_die", "turns", *SECTIONS["docks"])
_LOOKALIKES = str.maketrans("аесорух", "aecopyx")  # a Russian keyboard's `с1` cannot be told from `c1` by eye


def read_edition(data: bytes) -> Edition:
    """Raises `InvalidEdition`, with a sentence that names the line or the key."""
    if len(data) > MOST_BYTES:
        raise invalid_edition("", "fault_file_too_large", most=MOST_BYTES // 1024)
    text = _decode(data)
    if not text.strip("\ufeff \t\r\n"):
        raise invalid_edition("", "fault_file_empty")
    edition = _from_table(_parse(text))
    # A copy of a built-in edition keeps its name through any edit, and players must not take it for the original.
    if edition.name in BUILT_IN and not edition.built_in:
        return load_edition(edition.table() | {"name": f"{edition.name} (edited)"})
    return edition


def _from_table(table: dict[str, Any]) -> Edition:
    if table.get("cards") == []:
        table["cards"] = {}
    if "extends" in table:
        return load_edition(table)
    table = {"format": FORMAT, "name": UNNAMED} | table
    missing = [key for key in KEYS if key not in table]
    if missing and table["format"] == FORMAT:
        check.part(table, "", (*KEYS, "extends"))
        raise invalid_edition("", "fault_no_extends", name=missing[0])
    return load_edition(table)


def write_edition(edition: Edition) -> str:
    """The whole table, which `read_edition` reads back as the same edition."""
    # With each tile on a line of its own, as the library has it, the cards would be screens down.
    text = re.sub(r"(?m)= \[\n((?: {4}.*\n)+)\]$", _compact, tomli_w.dumps(edition.table()))
    for start, comment in _COMMENTS.items():
        text = text.replace(f"\n{start}", "".join(f"\n# {line}" for line in comment.split("\n")) + f"\n{start}", 1)
    return text


def _compact(array: re.Match[str]) -> str:
    items = array[1].split()
    rows = [" ".join(items[start : start + 8]) for start in range(0, len(items), 8)]
    return f"= [{rows[0][:-1]}]" if len(rows) == 1 else "= [\n" + "".join(f"    {row}\n" for row in rows) + "]"


def _decode(data: bytes) -> str:
    unmarked = "utf-16-le" if data[1:2] == b"\0" else "utf-16-be" if data[:1] == b"\0" else "utf-8"
    encoding = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), unmarked)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        # An old code page cannot be told from another, and a wrong guess would garble the titles.
        line = data.count(b"\n", 0, error.start) + 1
        raise invalid_edition("", "fault_not_unicode", line=line) from None


def _parse(text: str) -> dict[str, Any]:
    lines = re.split(r"\r*\n|\r", text.rstrip("\x1a"))
    for number, line in enumerate(lines, start=1):
        if line.count(".") > _MOST_DOTS:
            raise invalid_edition("", "fault_line_too_long", line=number)
    try:
        mended = _KEY.sub(_quote, _SLIPS.sub(_mend, "\n".join(lines)))
        return _tidy_tables([tomllib.loads(mended + "\n")], [])
    except tomllib.TOMLDecodeError as error:
        raise _not_toml(str(error), lines) from None
    except InvalidEdition:
        raise
    except (RecursionError, ValueError):
        raise invalid_edition("", "fault_too_deep") from None


def _mend(slip: re.Match[str]) -> str:
    if slip["curly"] is not None:
        return f'"{slip["curly"]}"'
    return slip["kept"] or (slip["truth"] or " ").lower()


def _quote(key: re.Match[str]) -> str:
    """TOML takes a key with a space or a Cyrillic letter only in quotes, and then it can be tidied or named."""
    parts = [part.strip() for part in key["key"].split(".")]
    return key["before"] + ".".join(part if part.isascii() and " " not in part else f'"{part}"' for part in parts)


def _not_toml(complaint: str, lines: list[str]) -> InvalidEdition:
    cause, _, place = complaint.rpartition(" (at ")
    cause = cause[:1].lower() + cause[1:120]
    found = re.match(r"line (\d+)", place)
    if not found:
        return invalid_edition("", "fault_cut_short", complaint=cause)
    number = min(int(found[1]), len(lines))
    text = repr(lines[number - 1].strip()[:60])
    if cause == "invalid value":
        return invalid_edition("", "fault_unquoted", line=number, text=text)
    return invalid_edition("", "fault_not_toml", line=number, text=text, complaint=cause)


def _tidy_tables(tables: list[dict[str, Any]], path: list[str]) -> dict[str, Any]:
    """As one table: to TOML, `[Cards.dash]` and `[cards.warp]` are parts of two."""
    if len(path) >= _DEEPEST:
        raise invalid_edition("", "fault_too_deep")
    by_key = defaultdict(list)
    for table in tables:
        for typed, value in table.items():
            by_key[_word(typed.replace("-", " "), "_")].append(value)
    tidy: dict[str, Any] = {}
    for key, values in by_key.items():
        if all(isinstance(value, dict) for value in values):
            tidy[key] = _tidy_tables(values, [*path, key])
        elif len(values) == 1:
            tidy[key] = _tidy(values[0], key)
        else:
            raise invalid_edition("", "fault_key_twice", value=shown(".".join([*path, key])))
    return tidy


def _tidy(value: object, key: str) -> object:
    """The value as a clean file would have it. What cannot be understood is left for the checks to name."""
    if isinstance(value, list):
        return [_word(item) if isinstance(item, str) else item for item in value]
    if key in _FREE_TEXT and isinstance(value, str | int) and not isinstance(value, bool):
        return unicodedata.normalize("NFC", str(value)).replace("\u00a0", " ").strip()
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e9:
        return int(value)
    if not isinstance(value, str):
        return value
    if key in _LISTS:
        return [_word(item) for item in value.replace(",", " ").split()]
    word = _word(value, " ")
    if re.fullmatch(r"[-+]?[0-9]{1,9}(\.0)?", word):
        return int(float(word))
    return {"true": True, "false": False}.get(word, word)


def _word(text: str, space: str = "") -> str:
    """In small Latin letters where it can be, with `space` for each gap inside it."""
    word = space.join(unicodedata.normalize("NFKC", text).lower().split())
    latin = word.translate(_LOOKALIKES)
    return latin if latin.isascii() else word
