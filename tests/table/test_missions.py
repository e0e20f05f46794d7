import pytest

from spacemaze import Position
from spacemaze.missions.terms import Star, Terms
from spacemaze.table import leaving, missions, undo
from spacemaze.table.outcomes import Outcome
from spacemaze.table.state import record_of
from tests.support.client import ADA, EASY
from tests.support.tables import Game, about_to_win, rolled


def terms(second=("never_robbed",), last=("by_round", 3), **more):
    stars = [Star(**dict(zip(("condition", "n"), star, strict=False))) for star in (second, last)]
    return Terms(id="first", stars=stars, **more)


def marks(game):
    return [star["mark"] for star in missions.stars(game.table)]


def face_to_face():
    """Both teams stand on the player's dock, and the player has the artifact and two tokens."""
    data = about_to_win().to_dict()
    data["players"][0]["aliens"]["o"] = data["players"][1]["aliens"]["g"] = "c1"
    return Position.from_dict(data)


def test_the_goal_earns_the_first_star_and_the_outcome_keeps_them_out_of_every_score():
    game = Game(ADA, EASY, position=about_to_win(), mission=terms())
    assert marks(game) == ["open"] * 3
    game.click("move ggop", "g board")
    outcome = Outcome.of(game.table)
    assert (marks(game), outcome.stars, outcome.uncounted) == (["earned"] * 3, [0, 1, 2], "mission")


@pytest.mark.parametrize(
    ("star", "mark"),
    [
        (("never_robbed",), "missed"),
        (("untouched",), "missed"),
        (("robberies", 1), "earned"),
        (("robberies", 2), "missed"),
        (("hand_overs", 1), "earned"),
        (("hand_overs", 2), "missed"),
        (("deliveries", 1), "earned"),
        (("draws", 1), "earned"),
        (("draws", 2), "missed"),
        (("few_cards", 1), "earned"),
    ],
)
def test_each_condition_counts_the_players_own_deeds(star, mark):
    game = Game(ADA, EASY, position=face_to_face(), mission=terms(star))
    game.click("skip g6")
    game.click("move ggop", "g grab", "end")
    game.click("move ggop", "g grab", "g give o", "p enter")
    assert marks(game)[1] == ("missed" if star[0] in ("never_robbed", "untouched") else "open")
    game.click("end")
    game.pass_turns(3)
    while not (game.table.position.turn == 0 and (dice := orange_moves(game))):
        game.pass_turns()
    game.click(dice[0])
    game.click("o display")
    game.click("end")
    while game.table.position.turn or game.table.position.to_dict()["players"][0]["aliens"]["o"] != "c1":
        game.pass_turns()
    game.click(next(move for move in map(str, game.table.position.legal_actions()) if "move" in move), "o board")
    assert marks(game)[:2] == ["earned", mark]


def orange_moves(game):
    return [
        move for move in map(str, game.table.position.legal_actions()) if move.startswith("move") and "o" in move[5:]
    ]


def test_only_the_players_own_cards_count_against_a_limit():
    game = Game(ADA, EASY, mission=terms(("few_cards", 1)))
    found = []
    for _ in range(3):
        game.click(next(str(action) for action in game.table.position.legal_actions() if is_a_turn_of_tiles(action)))
        found.append(marks(game)[1])
    assert found == ["open", "open", "missed"]


def is_a_turn_of_tiles(action):
    return not str(action).startswith(("move", "skip", "dash"))


def test_an_undone_step_is_forgotten_and_costs_nothing():
    game = Game(ADA, EASY, position=face_to_face(), mission=terms(("hand_overs", 1)))
    game.click("move ggop")
    game.click("g give o")
    game.do(undo.undo, game.key(0), game.table.version)
    game.click("g board")
    assert marks(game) == ["earned", "missed", "earned"]


def test_a_turn_taken_back_undoes_a_robbery_and_costs_the_last_star():
    game = Game(ADA, EASY, position=face_to_face(), mission=terms())
    game.click("skip g6")
    game.click("move ggop", "g grab", "end")
    assert marks(game) == ["open", "missed", "open"]
    game.do(undo.undo, game.key(0), game.table.version)
    game.click("move ggop", "g board")
    assert marks(game) == ["earned", "earned", "missed"]


def test_a_hint_is_stored_once_costs_the_last_star_and_is_no_step_to_undo():
    game = Game(ADA, EASY, position=about_to_win(), mission=terms())
    game.click("move ggop")
    assert [len(game.do(missions.note_hint).changes) for _ in range(2)] == [1, 0]
    game.do(undo.undo, game.key(0), game.table.version)
    game.click("move ggop", "g board")
    assert marks(game) == ["earned", "earned", "missed"]
    assert missions.note_hint(Game(ADA, EASY).table) == []


@pytest.mark.parametrize(("goal", "stars"), [("win", []), ("hold_out", [0, 1, 2])])
def test_after_its_last_round_a_mission_stops_before_the_roll(goal, stars):
    game = Game(ADA, EASY, mission=terms(goal=goal, rounds=2))
    game.pass_turns(11)
    assert game.table.status == "playing"
    [write] = game.pass_turns()
    assert (write.ends_the_game, game.table.result.reason, game.table.position.phase) == (True, "stopped", "roll")
    assert Outcome.of(game.table).stars == stars
    assert record_of(game.table, game.log).to_dict()["result"] == {"winner": None, "reason": "stopped"}


@pytest.mark.parametrize("rivals", [1, 3])
def test_resigning_ends_a_mission_at_once_and_is_no_holding_out(rivals):
    game = Game(ADA, *[EASY] * rivals, position=rolled(rivals + 1), mission=terms(goal="hold_out", rounds=2))
    game.do(leaving.resign, game.key(0))
    assert (game.table.status, marks(game)) == ("over", ["missed"] * 3)


def test_a_bot_that_stands_in_earns_no_star():
    game = Game(ADA, EASY, position=about_to_win(), mission=terms())
    game.do(lambda table: [leaving.seat_changed(table, 0, "away", bot="medium")])
    game.click("move ggop", "g board")
    assert (game.table.result.winner, marks(game)) == (0, ["missed"] * 3)
