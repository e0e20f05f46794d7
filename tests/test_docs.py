"""The docs' examples run, and their links lead somewhere."""

import re
from pathlib import Path

import pytest

import spacemaze

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
API = (ROOT / "docs" / "python-api.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("example", re.findall(r"```python\n(.*?)```", API, re.S), ids=lambda _: "example")
def test_an_example_of_the_python_api_runs(example):
    assert "assert" in example
    exec(example, {})


def test_every_public_name_is_documented():
    members = [name for kind in (spacemaze.Position, spacemaze.View) for name in dir(kind) if not name.startswith("_")]
    assert [name for name in [*spacemaze.__all__, *members] if not re.search(rf"[`.]{name}\b", API)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
