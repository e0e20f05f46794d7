import json
import unicodedata
from pathlib import Path

import pytest

from spacemaze.records.file import read_record
from spacemaze.records.record import FORMAT, InvalidRecord, Record
from spacemaze.rules.errors.invalid_messages import SENTENCES
from tests.support.tables import about_to_win

FIXTURES = Path(__file__).parent / "fixtures"
SEATS = [{"name": "Алёна"}, {"bot": "easy"}]
CLEAN = Record(SEATS, {"winner": 0, "reason": "tokens"}, about_to_win(), ["move ggop", "g board"]).to_dict()
TEXT = json.dumps(CLEAN, indent=2, ensure_ascii=False)


def file_with(**changes):
    return json.dumps(CLEAN | changes).encode()


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_record_of_every_format_replays_to_the_position_that_it_reached_when_written(version):
    record = read_record((FIXTURES / f"record-{version}.json").read_bytes())
    assert record.final().to_dict() == json.loads((FIXTURES / f"record-{version}-end.json").read_bytes())
    assert record.final().winner == record.result["winner"]


def test_a_record_replays_position_by_position():
    assert [position.phase for position in Record.from_dict(CLEAN).replay()] == ["pick", "steps", "over"]


@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32")),
        TEXT.replace("\n", "\r\n").encode() + b"\r\n\x1a",
        json.dumps(CLEAN, indent="\t").encode(),
        file_with(actions=["MOVE  GGOP ", "G Board"], result={"Winner": 0.0, "REASON": "Tokens"}),
        file_with(position=CLEAN["position"] | {"tiles": [rank.upper() for rank in CLEAN["position"]["tiles"]]}),
        file_with(result=None, comment="A good one", seats=[seat | {"remarks": "lucky"} for seat in SEATS]),
        unicodedata.normalize("NFD", TEXT).encode(),
    ],
    ids=lambda data: str(len(data)),
)
def test_a_file_opens_the_same_however_it_was_saved(data):
    assert read_record(data).to_dict() == CLEAN


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_short_anywhere_says_so(encoding):
    data = json.dumps(CLEAN).replace("\\u0410", "А").encode(encoding)
    for length in range(6, len(data)):
        with pytest.raises(InvalidRecord, match="cut short"):
            read_record(data[:length])


@pytest.mark.parametrize(
    ("data", "code", "place"),
    [
        (b"", "not_a_record", "not the record"),
        (b'{"kind": "spacemaze-backup", "format": 1}', "record_is_backup", "backup"),
        (b"[]", "not_a_record", "not the record"),
        (b'extends = "standard"', "not_a_record", "not the record"),
        (TEXT.encode("cp1251"), "record_not_text", "Line 5"),
        (TEXT.replace('"format": 1,', '"format": 1', 1).encode(), "record_not_json", "Line 3, column 3"),
        (b'{"format": 1, "Format": 1}', "record_invalid", "'format' is given twice"),
        (b'{"a": ' * 100_000, "record_invalid", "nested"),
        (b'{"format": ' + b"9" * 5000 + b"}", "record_invalid", "too long"),
        (file_with(format=FORMAT + 1), "record_newer", "newer release"),
        (file_with(format=True), "record_invalid", "format"),
        (file_with(position=CLEAN["position"] | {"carrier": "0p"}), "record_invalid", "position: carrier"),
        (file_with(seats=SEATS[:1]), "record_invalid", "seats"),
        (file_with(seats=[SEATS[0], {"name": "a\nb"}]), "record_invalid", "seats.1"),
        (file_with(position={"\ud800": 1}), "record_invalid", "half of a character"),
        (file_with(actions="move ggop"), "record_invalid", "actions"),
        (file_with(actions=["move ggop", "g e5"]), "record_illegal", "number 2, 'g e5', in round 1"),
        (file_with(actions=[7]), "record_illegal", "number 1"),
        (file_with(actions=["move ggop"]), "record_unfinished", "after 1 actions"),
        (file_with(result={"winner": 1, "reason": "tokens"}), "record_invalid", "result"),
        (file_with(actions=[], result={"winner": 2, "reason": "resigned"}), "record_invalid", "result"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_names_the_place_and_the_cause(data, code, place):
    with pytest.raises(InvalidRecord, match=place) as caught:
        read_record(data)
    assert caught.value.code == code
    if code == "record_invalid":
        cause = caught.value.params["cause"]
        assert SENTENCES[cause["code"]].format(**cause["params"]) in str(caught.value), (
            "the page could not translate it"
        )
