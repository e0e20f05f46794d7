"""The examples of the lab and the adapters run as their first lines say."""

import importlib
import re
import runpy
import sys
from pathlib import Path

import pytest

from tests.support.lab import spacemaze, workbench  # noqa: F401

EXAMPLES = Path(__file__).parents[2] / "examples"


def run(name, argument, monkeypatch):
    monkeypatch.setattr(sys, "argv", [name, str(argument)])
    return runpy.run_path(str(EXAMPLES / name), run_name="__main__")


def test_the_pettingzoo_example_learns_to_leave_the_ufo(monkeypatch, capsys):
    example = run("pettingzoo_reinforce.py", 40, monkeypatch)
    assert re.fullmatch(r"games 1 to 40: won [1-9]\d*, lost \d+\n", capsys.readouterr().out)
    number, weights = example["env"].unwrapped.action_number, example["weights"]
    assert sum(weights[number(f"{colour} enter")].sum() for colour in "gop") > 0 > weights[number("end")].sum()


def test_the_openspiel_example_plays_to_the_end(monkeypatch, capsys):
    assert run("openspiel_ismcts.py", 3, monkeypatch)["state"].is_terminal()
    assert "ISMCTS: " in capsys.readouterr().out


def test_the_example_bot_plays_the_example_edition():
    bots, edition = f"{EXAMPLES / 'own_bot.py'}:Greedy,random", EXAMPLES / "house_rules.toml"
    options = ["--games", 1, "--max-rounds", 2, "--jobs", 1, "--json"]
    assert "nudge" in spacemaze("simulate", "--bots", bots, "--edition", edition, *options).json()["cards"]


@pytest.mark.parametrize(
    ("adapter", "library", "extra"),
    [("pettingzoo_v0", "pettingzoo", "pettingzoo"), ("openspiel", "pyspiel", "openspiel")],
)
def test_an_adapter_without_its_library_names_the_extra(adapter, library, extra, monkeypatch):
    monkeypatch.setitem(sys.modules, library, None)
    monkeypatch.delitem(sys.modules, f"spacemaze.adapters.{adapter}", raising=False)
    with pytest.raises(ImportError, match=rf"""needs the extra '{extra}': run pip install ".+\[{extra}\]"""):
        importlib.import_module(f"spacemaze.adapters.{adapter}")
