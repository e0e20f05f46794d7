import pytest

from spacemaze.missions.journey import missions, steps
from tests.page.client import ME, NOVA, Refused, token

DUELS = [step.id for step in steps().values() if step.kind == "duel"]


def start(tab, mission="first", **more):
    return tab.ask("start_mission", mission=mission, token=token(), **more)["id"]


def next_step(tab):
    step = tab.earned()["next_step"]
    assert step == tab.ask("journey")["next_step"]
    return step and step["id"]


def marked(tab, mark):
    return [step["id"] for step in tab.ask("journey")["steps"] if step[mark]]


def test_a_mission_opens_as_its_briefing_shows_it_with_dice_really_rolled(tab):
    briefing, state = tab.ask("briefing", mission="turns"), tab.state(start(tab, "turns"))
    assert (state["board"]["tiles"], state["seats"][1:]) == (briefing["board"]["tiles"], [NOVA])
    assert (state["hands"]["0"], state["options"]["hints"]) == (sorted(missions()["turns"].hand), [0])
    assert [star["condition"] for star in state["mission"]["stars"]] == [
        star["condition"] for star in briefing["stars"]
    ]
    pools = {tuple(tab.state(start(tab, "turns", afresh=True))["board"]["pool"]) for _ in range(4)}
    assert len(pools) > 1


def test_a_mission_that_is_begun_is_gone_on_with_from_any_tab_until_it_is_over_or_begun_afresh(tab):
    table = start(tab)
    assert (start(tab.another()), tab.games()[table]["mission"]) == (table, "first")
    assert marked(tab, "begun") == ["first"]
    assert start(tab, "thief") != table
    tab.ask("resign", table)
    second = start(tab)
    assert len({table, second, start(tab, afresh=True)}) == 3


def test_a_duel_goes_on_with_a_standard_game_against_its_rival_and_with_no_other(tab):
    def duel(rival):
        return tab.ask("start_duel", rival=rival, token=token())["id"]

    lepus = {"bot": "lepus"}
    others = [tab.make(ME, lepus, edition="raid"), tab.make(ME, lepus, head_start=[1, 0]), tab.make(ME, lepus, NOVA)]
    assert marked(tab, "begun") == []
    table = duel("lepus")
    assert (table in others, duel("lepus"), marked(tab, "begun")) == (False, table, ["lepus"])
    assert tab.make(ME, NOVA) == duel("easy")
    tab.ask("resign", table)
    assert duel("lepus") != table
    with pytest.raises(Refused, match="no_mission"):
        duel("first")


@pytest.mark.parametrize("mission", ["nonesuch", "enter", "easy"])
def test_only_a_mission_can_be_started(tab, mission):
    with pytest.raises(Refused, match="no_mission"):
        start(tab, mission)


def test_stars_add_up_over_games_outlive_them_and_move_no_score_or_rung(tab):
    table = tab.complete("first", hint=True)
    ending = tab.ask("ending", table)
    assert (ending["ladder"], ending["uncounted"], ending["onward"]["id"]) == (None, None, "hub")
    assert (tab.stars(), tab.games()[table]["stars"]) == ({"first": [True, True, False]}, 2)
    tab.delete(table)
    tab.delete(start(tab))
    assert tab.another().stars() == {"first": [True, True, False]}
    tab.complete("first")
    earned = tab.earned()
    assert (earned["stars"], earned["next_rival"], earned["scores"]) == (3, "easy", [])


def test_a_click_that_was_made_before_a_hint_was_stored_still_holds(tab):
    state = tab.state(table := start(tab))
    tab.ask("hint", table)
    tab.ask("play", table, version=state["version"], actions=[f"skip {state['board']['pool'][0]}"])
    assert tab.state(table)["mission"]["stars"][-1]["mark"] == "missed"


def test_the_next_step_follows_the_path_and_a_mission_that_was_passed_by_holds_nobody_back(tab):
    assert next_step(tab) == tab.ask("about")["first_step"]["id"] == "enter"
    for lesson in ("enter", "grab"):
        tab.ask("finish_lesson", lesson=lesson)
    assert next_step(tab) == "mix"
    tab.complete("thief")
    assert next_step(tab) == "turn"


def test_what_was_done_before_counts_and_whoever_has_beaten_a_rival_is_spared_the_lessons_up_to_it(tab):
    puzzle = next(step.id for step in steps().values() if step.kind == "puzzle")
    tab.note(puzzle, "solved")
    table = tab.win({"bot": "lepus"})
    assert marked(tab, "done") == [puzzle, "lepus"]
    assert (next_step(tab), tab.ask("ending", table)["onward"]) == ("first", None)
    assert tab.ask("ending", tab.complete("first"))["onward"]["id"] == "thief"
    ending = tab.ask("ending", table)
    assert (ending["onward"]["id"], ending["ends_chapter"]) == ("swaps", None)
    for mission in ("sprint", "baton", "greenless"):
        tab.complete(mission)
    assert tab.ask("ending", table)["ends_chapter"] == "running"


def test_once_all_is_done_there_is_no_next_step(tab):
    for step in steps().values():
        if step.kind == "puzzle":
            tab.note(step.id, "shown")
        elif step.kind == "mission":
            tab.complete(step.id)
    assert next_step(tab) == DUELS[-1]
    tab.win({"bot": DUELS[-1]})
    assert next_step(tab) is None
