from pathlib import Path

import pytest

from spacemaze.records.file import read_record
from spacemaze.rules.position import state_of
from tests.support.lab import QUICK, quick, rows_of, workbench  # noqa: F401
from tests.support.lab_pages import Parts


def test_a_sweep_plays_each_value_and_plots_the_effect():
    answer = quick("sweep", "Tokens.Win", "1..2, 9", "--games", 20, "--max-rounds", 8, "--csv", "games.csv")
    for row in rows_of("games.csv"):
        if row["winner_seat"]:
            assert int(row[f"tokens_{row['winner_seat']}"]) >= int(row["study"].removeprefix("tokens.win="))
    assert "Each value is compared with 1, the edition's own." in answer.out
    assert "Average rounds: higher with tokens.win=9" in answer.out
    page = Parts("sweep-tokens.win.html")
    assert page.texts["h2"][1] == "Average rounds"
    assert page.texts["th"][:5] == ["tokens.win", "Value", "1", "2", "9"]
    averages = [float(text) for text in page.texts["b"][:3]]
    assert averages[0] < averages[1] < averages[2]
    assert page.tags.count("svg") == page.tags.count("table")


def test_values_are_compared_with_the_editions_own():
    result = quick("sweep", "cards.dash.count", "0,5", "--games", 2, "--max-rounds", 2, "--json").json()
    assert {tuple(one["studies"]) for one in result["differences"]} == {("cards.dash.count=5", "cards.dash.count=0")}
    assert result["editions"][1]["cards"]["dash"]["played"] is None
    assert Parts("sweep-cards.dash.count.html").texts["h2"][1] == "Dash played once drawn"


@pytest.mark.parametrize(
    ("key", "values", "played"),
    [
        ("after_delivery", "All_Home, clear_hub,nothing", ["nothing", "all_home", "clear_hub"]),
        ("carrying_team_draws", "false,true", [True, False]),
        ("boarding_steps", "1,0", [0, 1]),
    ],
)
def test_each_value_of_a_switch_is_played_and_the_editions_own_comes_first(key, values, played):
    options = ["--games", 1, "--max-rounds", 1, "--records", "records", "--save-game", 0]
    saved = quick("sweep", f"rules.{key}", values, *options).out.splitlines()
    records = [read_record(Path(line.removeprefix("Saved ")).read_bytes()) for line in saved]
    assert [state_of(record.opening).edition.values["rules"][key] for record in records] == played


def test_a_switchs_chart_has_a_row_for_each_value():
    Path("quick.toml").write_text(QUICK.replace("standard", "raid"))
    answer = quick("sweep", "rules.after_delivery", "nothing,all_home", "--games", 2, "--csv", "games.csv")
    assert """compared with "all_home", the edition's own.""" in answer.out
    assert [row["study"] for row in rows_of("games.csv")[:2]] == [
        "rules.after_delivery=all_home",
        "rules.after_delivery=nothing",
    ]
    page = Parts("sweep-rules.after_delivery.html")
    assert page.texts["th"][:4] == ["rules.after_delivery", "Value", "nothing", "all_home"]
    assert page.texts["text"].count("nothing") == page.texts["text"].count("all_home") == page.tags.count("svg") > 0


@pytest.mark.parametrize(
    ("key", "values", "cause"),
    [
        ("token.wins", "1,2", "the nearest is tokens.win"),
        ("dash.cost", "1,2", "the nearest is cards.dash.cost"),
        ("after_delivery", "nothing,all_home", "the nearest is rules.after_delivery"),
        ("cards.warp.title", "a,b", "no number or switch 'cards.warp.title'"),
        ("cards.warp.empty", "0,1", "cards.warp.empty: 0 is not true or false"),
        ("rules.after_delivery", "nothing,all", "after_delivery: 'all' is not one of nothing, clear_hub, all_home"),
        ("rules.rob_on_display", "yes,no", "rules.rob_on_display: 'yes' is not true or false"),
        ("rules.boarding_steps", "0..2", "rules.boarding_steps: 2 is not a whole number from 0 to 1"),
        ("rules.boarding_steps", "1,true", "rules.boarding_steps: True is not a whole number"),
        ("cards.dash.cost", "5..7", "cards.dash.cost: 7 is not"),
        ("hand.start", "4,12", "too few to deal 12 to each of 4"),
        ("tokens.win", "3,3", "2 to 20"),
        ("tokens.win", "1..99", "2 to 20"),
        ("tokens.win", "1.5,2", "'1.5' is not"),
    ],
)
def test_a_sweep_that_cannot_be_made_is_refused_before_any_game(key, values, cause):
    assert cause in quick("sweep", key, values, "--players", 4, "--csv", "games.csv").refusal()
    assert list(Path().iterdir()) == [Path("quick.toml")]
