"""What a release left in the browser still counts."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

FIXTURES = Path(__file__).parent.parent / "fixtures"


def restore(screen, name):
    stored = json.loads((FIXTURES / name).read_text("utf-8"))
    screen.visit("rules").page.evaluate("stored => Object.assign(localStorage, stored) && null", stored)
    screen.page.reload()
    return {key.removeprefix("spacemaze."): json.loads(text) for key, text in stored.items()}


@pytest.mark.parametrize("name", ["browser-1.json", "browser-2.json"])
def test_settings_progress_house_rules_and_keys_are_kept(screen, name):
    stored = restore(screen, name)
    expect(screen("html")).to_have_attribute("data-theme", "light")
    expect(screen.visit("learn")("a.solved")).to_contain_text("Mixing colours")
    expect(screen.visit("puzzles")("a.solved")).to_have_text("1")
    expect(screen.visit()(".next-rival")).to_contain_text({"browser-1.json": "Comet", "browser-2.json": "Draco"}[name])
    expect(screen(".finished")).to_contain_text("None yet")
    screen.button("new-game")
    expect(screen('[name="name-0"]')).to_have_value("Ada")
    expect(screen('[name="edition"] option[value^="own/"]')).to_have_text(["standard (own rules)", "raid (own rules)"])
    # This host has none of those tables, but a restored backup might.
    assert {key: screen.stored(key) for key in stored} == stored
    screen.excuse("status of 401")
