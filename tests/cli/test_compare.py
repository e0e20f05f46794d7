from pathlib import Path

from tests.support.lab import QUICK, own, quick, workbench  # noqa: F401
from tests.support.lab_pages import Parts


def test_an_edition_does_not_differ_from_itself():
    result = quick("compare", "quick.toml", "quick.toml", "--games", 20, "--max-rounds", 6, "--json").json()
    assert result["editions"][0] == result["editions"][1]
    assert {(one["real"], one["difference"]["value"]) for one in result["differences"]} == {(False, 0)}


def test_a_real_difference_is_told_in_words_and_the_rest_as_noise():
    Path("[far] &lt.toml").write_text(QUICK.replace("win = 1", "win = 50"))
    options = ["--games", 30, "--max-rounds", 6, "--report", "out.html"]
    answer = quick("compare", "quick.toml", "[far] &lt.toml", *options, bots=own("Rusher", "Chatty"))
    words = " ".join(answer.out.split())
    assert "Unfinished games: higher with B, 100.0% against" in words
    assert "Every other difference may be noise" in words
    page = Parts("out.html")
    assert all(finding.rstrip(".") in words for finding in page.texts["li"])
    assert page.tags.count("mark") == words.count("a real difference")
    assert words.startswith("A is quick.toml, and B is [far] &lt.toml")
    assert "What changes from A to B: tokens.win from 1 to 50." in words


def test_a_card_that_only_one_edition_has_gets_its_figure():
    cards = '[cards.slide]\ncount = 0\n[cards.hop]\ntitle = "Hop"\ncost = 1\ncount = 20\neffect = "dash"\nsteps = 1'
    Path("new.toml").write_text(QUICK + cards)
    command = ["compare", "quick.toml", "new.toml", "--games", 10, "--max-rounds", 4]
    first, second = (edition["cards"] for edition in quick(*command, "--json").json()["editions"])
    hop, slide = (f"{card['played']['value']:.1%}" for card in (second["hop"], first["slide"]))
    words = " ".join(quick(*command, "--report", "out.html").out.split())
    assert f"Hop played once drawn - {hop} - - only in B" in words
    assert f"Slide played once drawn, only in A: {slide}" in words
    page = Parts("out.html")
    assert {"Hop", "Slide"} <= set(page.texts["th"]) & set(page.texts["text"])


def test_a_copy_that_was_never_edited_is_said_to_be_the_same():
    Path("copy.toml").write_text(f'name = "Ours"\n{QUICK}')
    answer = quick("compare", "quick.toml", "copy.toml", "--games", 2, "--max-rounds", 2)
    assert "have the same rules" in answer.err
    assert answer.out.endswith(answer.err)


def test_every_switch_that_differs_from_its_default_is_named_and_no_other():
    Path("open.toml").write_text('extends = "raid"\n[rules]\nhub_doors = "open"\ncarrying_team_draws = true')
    answer = quick("compare", "raid", "open.toml", "--games", 2, "--max-rounds", 1)
    assert answer.out.splitlines()[-3:-1] == [
        "What changes from A to B: rules.carrying_team_draws from false to true; "
        'rules.hub_doors from "wild" to "open".',
        'Both have rules.after_delivery = "all_home".',
    ]
    assert "same rules" not in answer.err


def test_a_handful_of_games_is_said_to_be_too_few():
    answer = quick("compare", "quick.toml", "standard", "--games", 2, "--max-rounds", 2)
    assert "any difference may be noise" in answer.out


def test_a_fault_in_the_second_edition_is_told_before_any_game():
    Path("bad.toml").write_text('extends = "heist"\ntokens.wins = 2')
    assert "bad.toml: edition.tokens" in quick("compare", "standard", "bad.toml", "--csv", "games.csv").refusal()
    assert not Path("games.csv").exists()
