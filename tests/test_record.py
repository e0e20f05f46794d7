import json
from pathlib import Path

import pytest

from spacemaze.record import FORMAT, InvalidRecord, Record
from tests.support.tables import about_to_win

FIXTURES = Path(__file__).parent / "fixtures"


def record_with(**changes):
    result = {"winner": 0, "reason": "tokens"}
    return (
        Record([{"name": "Ada"}, {"bot": "easy"}], result, about_to_win(), ["move ggop", "g board"]).to_dict() | changes
    )


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_record_of_every_format_replays_to_the_position_that_it_reached_when_written(version):
    record = Record.from_dict(json.loads((FIXTURES / f"record-{version}.json").read_text(encoding="utf-8")))
    assert record.final().to_dict() == json.loads((FIXTURES / f"record-{version}-end.json").read_text(encoding="utf-8"))
    assert record.final().winner == record.result["winner"]


def test_a_record_survives_json_and_replays_position_by_position():
    record = Record.from_dict(json.loads(json.dumps(record_with())))
    assert record.to_dict() == record_with()
    assert [position.phase for position in record.replay()] == ["pick", "steps", "over"]


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        ([], "JSON object"),
        (record_with(format=FORMAT + 1), "newer release"),
        (record_with(format=True), "format"),
        (record_with(position=None), "position"),
        (record_with(result="won"), "result"),
        (record_with(seats=["Ada"]), "seats"),
        (record_with(actions=[1]), "actions"),
        (record_with(actions=["move ggop", "g e5"]), "number 2, 'g e5'"),
    ],
)
def test_a_bad_record_names_the_place_and_the_cause(data, complaint):
    with pytest.raises(InvalidRecord, match=complaint):
        Record.from_dict(data)
