"""The page plays effects that it has never heard of, by how they are aimed."""

import json
import os
import subprocess
import sys

from playwright.sync_api import expect

from tests.support import new_effects
from tests.support.server import Server

PREPARE = """
import json, sys
from tests.support.new_effects import EDITION
from tests.support.positions import drawn
from tests.support.server import prepare_table

position = drawn("0g:c2 1o:d4 1g:d4", (["recall"], ["bounty"]), edition=EDITION)
print(json.dumps(prepare_table(sys.argv[1], position, [{"name": "Ada"}, {"name": "Ben"}], hands="open")))
"""


def test_recall_is_aimed_on_the_board_and_bounty_at_nothing(open_screen, tmp_path):
    env = new_effects.install(tmp_path / "package")
    with Server(tmp_path, env=env) as server:
        table = json.loads(
            subprocess.check_output([sys.executable, "-c", PREPARE, server.database], env=os.environ | env)
        )
        screen = open_screen(at=server)
        screen.join(table, [0, 1])
        screen.ready()
        screen.card("recall")
        assert screen(".cell[data-lit]").evaluate_all("cells => cells.map(cell => cell.dataset.cell)") == ["d4", "c2"]
        screen.cell("d4")
        screen.button("aim-1o")
        screen.says("Recall on Ben’s Orange?")
        screen.button("confirm")
        expect(screen(".feed")).to_contain_text("Ada played Recall on Ben’s Orange.")
        screen.ready()
        screen.card("bounty")
        screen.says("play Bounty?")
        screen.button("confirm")
        expect(screen(".feed")).to_contain_text("Ben played Bounty (+1 token).")
        assert screen.state()["view"]["players"][1]["aliens"] == {"g": "d4", "o": "ufo", "p": "ufo"}
        screen.visit("rules")
