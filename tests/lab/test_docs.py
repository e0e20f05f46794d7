"""What the pages on editions and research show can be run as it stands."""

import os
import re
import shutil
import subprocess
import sys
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


def test_a_new_effect_is_one_class_and_one_line():
    shutil.copytree(ROOT / "src/spacemaze", "spacemaze", ignore=shutil.ignore_patterns("web", "server", "store"))
    effects, line = Path("spacemaze/rules/effects.py"), 'Recall("recall", [], whiches=1, wheres=4, by_colour=True)'
    assert line in (ROOT / "docs/editions.md").read_text("utf-8")
    heading = "EFFECTS: Final[list[Effect]] = ["
    effects.write_text(effects.read_text().replace(heading, f"{blocks('editions.md', 'python')[1]}\n{heading}{line},"))
    card = 'title = "Recall"\ncost = 1\ncount = 99\neffect = "recall"'
    Path("new.toml").write_text(f'extends = "standard"\n[cards.recall]\n{card}')

    options = ["--bots", "random,medium", "--games", "1", "--max-rounds", "4", "--jobs", "1", "--csv", "games.csv"]
    command = [sys.executable, "-m", "spacemaze", "simulate", "--edition", "new.toml", *options]
    subprocess.run(command, check=True, env=os.environ | {"PYTHONPATH": "."})
    assert int(rows_of("games.csv")[0]["played_recall"]) > 0
