"""The conformance cases: rulings that are easy to get wrong, positions to refuse, and whole games."""

import json
import zlib
from pathlib import Path

import pytest

from spacemaze import IllegalAction, InvalidPosition, Position
from spacemaze.rules.editions.loading import load_edition


def cases(*names):
    lines = [
        line for name in names for line in (Path(__file__).parent / "cases" / f"{name}.jsonl").read_text().splitlines()
    ]
    return pytest.mark.parametrize("case", [json.loads(line) for line in lines], ids=lambda case: case["name"])


def listed(position):
    return sorted(map(str, position.legal_actions()))


@cases("rulings", "switches")
def test_a_ruling(case):
    position = Position.from_dict(case["position"])
    for action in case["actions"]:
        position.apply(action)
    assert set(case["legal"]) <= set(listed(position))
    assert len(position.legal_actions()) == len(listed(position)) == case["legal_count"]
    for action in case["illegal"]:
        with pytest.raises(IllegalAction):
            position.apply(action)
    after = case.get("after", case["position"])
    assert position.to_dict() == after | {"edition": load_edition(after["edition"]).reference()}


@cases("invalid")
def test_a_position_that_breaks_a_rule_is_refused(case):
    with pytest.raises(InvalidPosition, match=case["names"]):
        Position.from_dict(case["position"])


@cases("games")
def test_a_whole_game(case):
    position = Position.from_dict(case["position"])
    for action, count, crc in case["steps"]:
        actions = listed(position)
        assert (len(actions), zlib.crc32("\n".join(actions).encode())) == (count, crc), f"before {action}"
        position.apply(action)
    assert position.to_dict() == case["after"]
