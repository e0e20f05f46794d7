"""The editions that come with the game. Each file's keys replace those of `standard`."""

import tomllib
from importlib import resources
from typing import Any

BUILT_IN = ("standard", "heist", "raid")


def built_in_data(name: str) -> dict[str, Any]:
    return _read("standard") | _read(name)


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((resources.files("spacemaze.rules.editions") / f"{name}.toml").read_text("utf-8"))
