import json
from functools import cache
from importlib import resources
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from spacemaze import IllegalAction, View
from spacemaze.coach import lessons
from spacemaze.coach.analysis import Analysis
from spacemaze.coach.lessons import Task, progress
from spacemaze.coach.solver import solve
from spacemaze.coach.turn_plans import plan_of
from spacemaze.rules.actions.legal_actions import every_code
from spacemaze.rules.formats.notation import spell
from spacemaze.rules.position import state_of
from spacemaze.rules.steps import BOARD, GRAB
from spacemaze.scene.sandbox import begin_alone, is_spent, perform_alone, play_alone, sandbox
from spacemaze.scene.threats import threat
from tests.support.positions import drawn

FILE = resources.files("spacemaze") / "web" / "lessons.json"
LESSONS = {lesson["id"]: lesson for lesson in json.loads(FILE.read_text(encoding="utf-8"))["lessons"]}
EACH = pytest.mark.parametrize("name", LESSONS)


@cache
def view(name):
    return View.from_dict(LESSONS[name]["view"])


def after(name, actions):
    return progress(view(name), actions, LESSONS[name].get("draws", []), LESSONS[name]["tasks"])


def is_done(name, actions):
    return after(name, actions)["task"] == len(LESSONS[name]["tasks"])


def open_actions(name, actions):
    state = begin_alone(view(name))
    list(play_alone(state, 0, actions, LESSONS[name].get("draws", [])))
    return [] if is_spent(state, 0) else [spell(state.edition, code) for code in every_code(state)]


def test_the_first_release_s_lessons_keep_their_ids_and_six_in_tactics_follow():
    basics = [name for name, lesson in LESSONS.items() if lesson["course"] == "basics"]
    assert {"enter", "mix", "turn", "draft", "display", "grab", "rob", "deliver"} <= set(basics)
    assert list(LESSONS) == [*basics, "deny", "shut", "relay", "fill", "stock", "wait"]


@EACH
def test_each_solution_finishes_its_lesson_with_its_last_action_and_is_never_astray(name):
    tasks = LESSONS[name]["tasks"]
    assert TypeAdapter(list[Task]).validate_python(tasks) == tasks
    for solution in LESSONS[name]["solutions"]:
        steps = [after(name, solution[:length]) for length in range(len(solution) + 1)]
        assert [step["task"] == len(tasks) for step in steps] == [False] * len(solution) + [True]
        assert not any(step["astray"] for step in steps)


@EACH
def test_the_first_solution_meets_every_task_in_turn(name):
    solution = LESSONS[name]["solutions"][0]
    reached = [after(name, solution[:length])["task"] for length in range(len(solution) + 1)]
    assert list(dict.fromkeys(reached)) == list(range(len(LESSONS[name]["tasks"]) + 1))


def test_no_route_that_finishes_was_called_astray_on_the_way():
    """Each route leaves a solution by one action of any kind, and then goes on with what is still legal of it."""
    rng, finished = Random(1), 0
    for name, solution in [(each["id"], line) for each in LESSONS.values() for line in each["solutions"]]:
        for length in range(len(solution)):
            others = open_actions(name, solution[:length])
            for other in rng.sample(others, min(len(others), 5)):
                route = [*solution[:length], other]
                astray = after(name, route)["astray"]
                for action in solution[length:]:
                    route += [action] if action in open_actions(name, route) else []
                assert not (astray and is_done(name, route)), route
                finished += is_done(name, route)
    assert finished > 50


@pytest.mark.parametrize(
    ("name", "route", "astray"),
    [
        ("deliver", "move ggop, g c1", False),
        ("deliver", "skip g2, skip p6, move ggoo, o enter", False),
        ("deliver", "move ggop, g b2", True),
        ("enter", "move ggop, g enter, end", True),
        ("turn", "skip p6", False),
        ("turn", "right g2 e5", True),
        ("turn", "move ggoo, end", True),
        ("draft", "skip p6, skip g2", True),
        ("colour", "dash g3", True),
        ("deny", "move oopp", True),
        ("shut", "right g2 c2", True),
        ("relay", "move ggoo", True),
        ("fill", "move ggpp", True),
        ("colour", "dash o4, o c4", False),
        ("rob", "g b3", True),  # without the artifact
        ("stock", "move ggpp", True),
        ("stock", "move ggop, end", True),
        ("wait", "move oopp, g board", True),
    ],
)
def test_a_route_is_astray_once_it_cannot_finish(name, route, astray):
    assert after(name, route.split(", "))["astray"] == astray


def test_the_hand_limit_s_lesson_leaves_nothing_to_do_after_the_discard():
    assert [sandbox(view("limit"), actions)["spent"] for actions in ([], ["discard left"])] == [False, True]


def endings(name):
    """Every legal way to play the round out, with the state that it leaves."""
    stack, seen = [((), begin_alone(view(name)))], set()
    while stack:
        line, state = stack.pop()
        if is_spent(state, 0):
            yield line, state
            continue
        for code in every_code(state):
            later, action = state.copy(), spell(state.edition, code)
            perform_alone(later, code)
            maze = (later.maze.north, later.maze.east)
            key = (maze, later.places, later.on_displays, later.carrier, later.tokens, later.feet, later.phase)
            if (key := (*key, later.move_dice, later.dice_taken(0))) not in seen:
                seen.add(key)
                stack.append(((*line, action), later))


def test_only_taking_the_rival_s_die_stops_that_delivery():
    assert solve(view("deny"), kind="stop").solutions == [["move ggop", "end"]]
    assert {("move ggop" in line, threat(state, 0, BOARD) is None) for line, state in endings("deny")} == {
        (True, True),
        (False, False),
    }


def test_only_turning_the_carrier_s_tile_left_shuts_the_thief_out():
    safe = [line for line, state in endings("shut") if threat(state, 0, GRAB) is None]
    assert [(action.split()[0], action.split()[2]) for (action,) in safe] == [("left", "c2")]


def test_only_a_relay_delivers():
    proof = solve(view("relay"))
    assert (proof.changes_hands, proof.solutions) == (True, LESSONS["relay"]["solutions"][:1])


def test_only_filling_the_dock_stops_that_delivery():
    assert solve(view("fill"), kind="stop").dice == 1
    stopped = [state for _, state in endings("fill") if threat(state, 0, BOARD) is None]
    assert {state.full for state in stopped} == {1 << state.dock(1) for state in stopped[:1]} != set()


def test_the_search_clearly_prefers_three_cards_to_any_turn_with_one_or_none():
    walks = {tuple(action for action in line if "skip" not in action) for line, _ in endings("stock")}
    few = [walk for walk in sorted(walks) if sum("display" in action for action in walk) <= 1]
    known, turns = state_of(view("stock")), [LESSONS["stock"]["solutions"][0], *few]
    stocked, *others = (Analysis(known).chance(plan_of(known, turn), 0) for turn in turns)
    assert stocked > max(others) + 0.03


def test_any_delivery_now_lets_the_rival_win_and_the_wait_does_not():
    delivered = [state for line, state in endings("wait") if "g board" in line]
    assert delivered and all(threat(state, 0, BOARD) for state in delivered)
    assert sandbox(view("wait"), ["move oopp", "g board"])["threat"]["board"]["winner"] == 1
    assert sandbox(view("wait"), LESSONS["wait"]["solutions"][0])["threat"] is None


def test_a_search_that_runs_out_of_work_does_not_say_astray(monkeypatch):
    tried = []
    monkeypatch.setattr(lessons, "perform_alone", lambda state, code: tried.append(perform_alone(state, code)))
    position = drawn("0g:c2", (["warp", "spin", "swap", "beam"], []))
    assert progress(position.view(0), [], [], [{"deed": {"kind": "fly"}}]) == {
        "task": 0,
        "end_first": False,
        "astray": False,
    }
    assert len(tried) == lessons._MOST_WORK


WORDS = st.sampled_from(["", "g", "c2c3", "c3c3", "a1e5", "walk", "draw", "dash"]) | st.text(max_size=4)
DEEDS = st.fixed_dictionaries({"kind": WORDS}, optional={"alien": WORDS, "owner": st.integers()})
PARTS = {"deed": DEEDS, "times": st.integers(), "goal": st.sampled_from(["no_delivery", "no_robbery"])}
TASKS = st.fixed_dictionaries({}, optional=PARTS | {"passage": st.fixed_dictionaries({"gap": WORDS, "colour": WORDS})})


@settings(max_examples=40)
@given(st.sampled_from(list(LESSONS)), st.lists(WORDS, max_size=3), st.lists(TASKS, max_size=4))
def test_any_well_typed_tasks_get_an_answer(name, draws, tasks):
    found = progress(view(name), LESSONS[name]["solutions"][0][:1], draws, tasks)
    assert 0 <= found["task"] <= len(tasks) - found["astray"]


def test_an_illegal_action_is_refused_as_in_the_sandbox():
    with pytest.raises(IllegalAction, match="Take a die"):
        after("enter", ["end"])
