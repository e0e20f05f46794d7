"""Rows as CSV, and going on from them."""

import csv
from contextlib import closing
from pathlib import Path

import pytest

from spacemaze.lab import players
from spacemaze.lab.errors import LabError
from spacemaze.lab.running import game
from spacemaze.lab.running.csv_file import CsvFile
from tests.support.lab import QUICK, match_of, own, quick, rows_of, workbench  # noqa: F401

FILE = Path("games.csv")


@pytest.fixture
def played(monkeypatch):
    """The numbers of the games that are really played."""
    numbers, play = [], game.Game.play
    monkeypatch.setattr(game.Game, "play", lambda self: numbers.append(self._number) or play(self))
    return numbers


def run(games, *arguments):
    return quick("simulate", "--games", games, "--csv", FILE, "--json", *arguments)


def test_a_run_cut_off_anywhere_in_a_row_goes_on_to_the_same_file_and_result(played):
    result, whole = run(3).json(), FILE.read_bytes()
    *earlier, last = whole.splitlines(keepends=True)
    for length in (1, 4, 12, 40, len(last) - 3):
        FILE.write_bytes(b"".join(earlier) + last[:length])
        played.clear()
        answer = run(3)
        assert (answer.json(), FILE.read_bytes(), played) == (result, whole, [2])
        assert "Going on from 2 games" in answer.err


def test_a_shorter_run_is_read_from_a_longer_one_which_is_kept(played):
    shorter = quick("simulate", "--games", 3, "--json").json()
    run(6)
    whole = FILE.read_bytes()
    played.clear()
    assert (run(3).json(), FILE.read_bytes(), played) == (shorter, whole, [])


def test_a_run_for_a_time_takes_in_all_that_is_saved():
    run(5)
    assert quick("simulate", "--seconds", 0, "--csv", FILE, "--json").json()["games"] == 6


def test_a_report_plays_only_the_studies_that_a_plain_run_lacks(played):
    run(2)
    played.clear()
    run(2, "--report", "out.html", "--skill", own("Rusher", "Rusher"))
    assert [row["study"] for row in rows_of(FILE)] == ["main", "main", "layout", "skill", "layout", "skill"]
    assert len(played) == 4


@pytest.mark.parametrize(
    "change", [["--seed", 2], ["--max-rounds", 50], ["--edition", "heist"], ["--bots", own("Chatty")], ["--players", 3]]
)
def test_another_runs_games_are_never_mixed_in_or_written_over(change):
    run(2)
    before = FILE.read_bytes()
    assert "name another file" in run(4, *change).refusal()
    assert FILE.read_bytes() == before


def test_two_runs_cannot_write_to_one_file():
    match = match_of("random", "random", max_rounds=1)
    one, other, row = CsvFile(FILE, [match]), CsvFile(FILE, [match]), game.Game(match, 0).play()
    with closing(one), closing(other):
        one.append(match, row)
        with pytest.raises(LabError, match="Another program"):
            other.append(match, row)
    assert len(rows_of(FILE)) == 1


@pytest.mark.parametrize(
    ("text", "cell"),
    [("=1+1", "'=1+1"), ("@A1", "'@A1"), ("-2", "'-2"), ("a;=1+1", "a;'=1+1"), ("<b>x</b>",) * 2, ("Мой, тот",) * 2],
)
def test_a_users_text_stays_text_in_a_spreadsheet(text, cell):
    Path("quick.toml").write_text(f'name = "{text}"\n{QUICK}[cards.dash]\ntitle = "{text}"', encoding="utf-8")
    Path("=bot.py").write_text("class Bot:\n def choose(self, view): return view.legal_actions()[0]")
    run(1, "--bots", "=bot.py:Bot", "--max-rounds", 1)
    (row,) = rows_of(FILE)
    assert (row["edition"], row["bot_0"]) == (cell, "'=bot.py:Bot")
    assert FILE.read_bytes().startswith(b"\xef\xbb\xbf") == (not text.isascii())
    for separator in ",;":
        cells = [one for line in csv.reader(FILE.read_text("utf-8").splitlines(), delimiter=separator) for one in line]
        assert not [one for one in cells if one.startswith(tuple("=+-@"))]
    assert run(2, "--bots", "=bot.py:Bot", "--max-rounds", 1).json()["games"] == 2


def test_a_file_of_the_first_format_is_still_gone_on_from(played):
    FILE.write_bytes(Path(__file__).with_name("games-format-1.csv").read_bytes())
    Path("bot.py").write_text(
        "import random\nclass Bot:\n def choose(self, view): return random.choice(view.legal_actions())"
    )
    result = run(5, "--bots", "bot.py:Bot", "--max-rounds", 30).json()
    assert (result["games"], played) == (5, [4])
    assert result["unfinished"] == sum(row["winner_seat"] == "" for row in rows_of(FILE))


def test_games_that_have_a_row_and_no_record_are_played_again_for_it(played):
    result = quick("simulate", "--games", 5, "--json", "--csv", "whole.csv", "--records", "whole").json()
    run(1, "--records", "late")
    run(3)
    played.clear()
    assert (run(5, "--records", "late").json(), played) == (result, [1, 2, 3, 4])
    assert FILE.read_bytes() == Path("whole.csv").read_bytes()
    late, whole = ({path.name: path.read_bytes() for path in Path(name).iterdir()} for name in ("late", "whole"))
    assert late == whole


def test_a_run_of_the_first_release_goes_on_only_while_its_bots_choose_as_they_did(played, monkeypatch):
    FILE.write_bytes(Path(__file__).with_name("bots-format-1.csv").read_bytes())
    arguments = ("--bots", "medium,easy", "--edition", "heist", "--max-rounds", 30, "--seed", 1)
    assert (run(3, *arguments).json()["games"], played) == (3, [2])
    whole = FILE.read_bytes()
    monkeypatch.setattr(players, "revision", lambda name, edition: "another")
    assert "its bots no longer choose as they did" in run(4, *arguments).err
    assert FILE.read_bytes() == whole
