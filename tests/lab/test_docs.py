"""What the pages on editions and research show can be run as it stands."""

import re
from pathlib import Path

import pytest

from tests.support.lab import rows_of, spacemaze, workbench  # noqa: F401

ROOT = Path(__file__).parents[2]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


def test_the_house_rules_are_an_edition():
    Path("house.toml").write_text(blocks("editions.md", "toml")[0])
    assert 'cost = 5\ncount = 5\neffect = "dash"\nsteps = 3' in spacemaze("edition", "show", "house.toml").out


@pytest.mark.parametrize(
    ("page", "number", "check"),
    [("editions.md", 0, "position.round == 1"), ("research.md", 0, "not env.agents"), ("research.md", 1, "custom")],
)
def test_the_python_examples_run(page, number, check):
    names = {}
    exec(blocks(page, "python")[number], names)
    assert eval(check, names)
