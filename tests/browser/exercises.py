"""Lessons and puzzles, as the page has them."""

import json
from pathlib import Path

import spacemaze
from spacemaze import View
from spacemaze.scene.sandbox import sandbox

WEB = Path(spacemaze.__file__).parent / "web"
LESSONS = json.loads((WEB / "lessons.json").read_text("utf-8"))["lessons"]


def play_out(screen, exercise, actions, after_each=lambda: None):
    view, draws = View.from_dict(exercise["view"]), exercise.get("draws", [])
    for done, action in enumerate(actions):
        if screen.ready() and screen('[data-id="next"], [data-id="share"].main').count():
            return
        players = sandbox(view, actions[:done], draws)["board"]["players"]
        screen.perform(action, [player["aliens"] for player in players])
        screen('.table[data-acting="true"], .coach.done').first.wait_for(state="attached")
        after_each()
