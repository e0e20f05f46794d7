import re
import shlex
from pathlib import Path

from tests.support.lab import QUICK, own, quick, rows_of, spacemaze, workbench  # noqa: F401
from tests.support.lab_pages import Parts

TITLES = {"dash": "=1+1", "beam": "<b>x</b>", "warp": "$\\frac{$ 李雷", "spin": "</svg><script>"}


def report(*arguments):
    return quick("simulate", "--report", "out.html", "--skill", own("Rusher", "Idle"), "--max-rounds", 8, *arguments)


def test_a_report_is_one_page_with_every_figure_and_the_command_that_repeats_it():
    result = report("--games", 24, "--players", 3, "--json", "--csv", "games.csv").json()
    page, first = Parts("out.html"), Path("out.html").read_bytes()
    assert page.texts["h2"][1:-1] == [
        *("Length of games", "Wins by seat", "Cards", "Robberies and comebacks"),
        *("How much the layout decides", "How much skill decides"),
    ]
    assert page.tags.count("svg") == 6
    assert all(link.startswith(("#", "data:")) for link in page.links)
    assert "script" not in page.tags

    # Each figure is followed by its interval and its games.
    notes = page.texts["span"]
    assert len(notes) == 2 * page.tags.count("td") == 2 * len(page.texts["b"])
    assert all(re.fullmatch(r"(\S+ to \S+|too few games),", note) for note in notes[::2])
    assert all(re.fullmatch(r"\d+ games?", note) for note in notes[1::2])

    rounds = [int(row["rounds"]) for row in rows_of("games.csv") if row["study"] == "main"]
    assert page.texts["b"][1] == f"{sum(rounds) / 24:.2f}" == f"{result['mean_rounds']['value']:.2f}"
    assert result["skill"]["win_rate"]["value"] == 1

    _, *words = shlex.split(page.texts["pre"][0])
    assert spacemaze(*words, "--jobs", 1).status == 0
    assert Path("out.html").read_bytes() == first


def test_a_users_text_stays_text_in_the_tables_and_the_charts():
    cards = "".join(f"[cards.{card}]\ntitle = '{title}'\n" for card, title in TITLES.items())
    Path("quick.toml").write_text(f"name = '<i>mine</i>'\n{QUICK}{cards}", encoding="utf-8")
    assert report("--games", 2).err == "The report is in out.html\n"
    page = Parts("out.html")
    assert set(TITLES.values()) <= set(page.texts["th"]) & set(page.texts["text"])
    assert "x" not in page.texts["b"]
    assert not {"script", "i"} & set(page.tags)
    assert page.texts["h1"] == ["Balance of <i>mine</i>, 2 players"]
    assert "Too few layouts were played to say how much they decide." in page.texts["li"]


def test_one_unfinished_game_with_no_cards_still_makes_a_report():
    Path("quick.toml").write_text(f"{QUICK}[cards]")
    assert report("--games", 1, "--bots", own("Idle")).status == 0
    page = Parts("out.html")
    assert "Cards" not in page.texts["h2"]
    assert "No game was finished, so nothing is known of the seats." in page.texts["li"]


def test_a_median_that_the_round_limit_cut_off_is_given_nowhere():
    report("--games", 24, "--bots", own("Idle"))
    page = Parts("out.html")
    assert page.texts["li"][0].startswith("Median rounds: not known")
    assert page.texts["b"][0] == "-"
