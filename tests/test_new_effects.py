"""An effect is one class: the bots, the coach and the scene follow from what it declares."""

import json
import os
import subprocess
import sys

import pytest

from tests.support import new_effects

PROBE = """
import json
from spacemaze import bots, coach
from spacemaze.scene.offers import offers
from tests.support.new_effects import EDITION
from tests.support.positions import drawn

def seen(position):
    view = position.view(0)
    chosen = {name: str(bots.create(name, seed=1, effort=0.002).choose(view)) for name in ("easy", "medium", "hard")}
    return {"chosen": chosen, "hint": coach.hint(view, 0.01), "offers": offers(view)["cards"]}

print(json.dumps({
    "win": seen(drawn("", (["bounty"], []), edition=EDITION, tokens=(2, 0))),
    "gain": seen(drawn("", (["bounty"], []), edition=EDITION, then=["move ggop", "end", "skip g2"])),
    "thief": seen(drawn("0g:c2 1o:c2", (["recall"], []), edition=EDITION, carrier="0g", tokens=(2, 2),
                        pool="g2 g2 o3 o3 p1 p1 oopp oopp", then=["move oopp", "end", "skip g2"])),
}))
"""


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    env = os.environ | new_effects.install(tmp_path_factory.mktemp("effects"))
    return json.loads(subprocess.check_output([sys.executable, "-c", PROBE], env=env))


@pytest.mark.parametrize("position", ["win", "gain"])
def test_every_level_plays_an_effect_that_moves_nothing_for_its_token(seen, position):
    assert {action.split()[0] for action in seen[position]["chosen"].values()} == {"bounty"}


def test_the_coach_sees_what_such_an_effect_does(seen):
    hint = seen["win"]["hint"]
    assert (hint["reason"]["code"], hint["plan"]["entries"][0]["tokens"]) == ("wins", 1)


def test_the_stronger_levels_recall_a_thief_and_the_coach_says_why(seen):
    thief = seen["thief"]
    assert thief["chosen"]["medium"] == thief["chosen"]["hard"] == "recall o3 1"
    assert thief["hint"]["reason"]["code"] == "out_of_reach"


def test_the_page_is_told_how_each_is_aimed(seen):
    recall, bounty = seen["thief"]["offers"]["recall"], seen["win"]["offers"]["bounty"]
    assert (recall["aim"], bounty["aim"]) == ("alien", "nothing")
    assert [(target["cells"], target["owner"], target["alien"]) for target in recall["targets"]] == [(["c2"], 1, "o")]
