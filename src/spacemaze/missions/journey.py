"""The chapters of journey.toml, and their steps in order."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal, NamedTuple, cast, get_args

from spacemaze.missions.mission import Mission

Kind = Literal["lesson", "puzzle", "mission", "duel"]


class Step(NamedTuple):
    id: str  # of the lesson, the puzzle or the mission, or a duel's rival
    kind: Kind
    chapter: str
    mission: Mission | None = None


@cache
def steps() -> dict[str, Step]:
    """By id."""
    found = {}
    for chapter in tomllib.loads(files(__package__).joinpath("journey.toml").read_text("utf-8"))["chapter"]:
        for data in chapter["step"]:
            [kind] = data.keys() & get_args(Kind)
            step_id = data.pop(kind)
            mission = Mission(id=step_id, **data) if kind == "mission" else None
            found[step_id] = Step(step_id, cast(Kind, kind), chapter["id"], mission)
    return found


def missions() -> dict[str, Mission]:
    return {step.id: step.mission for step in steps().values() if step.mission}
