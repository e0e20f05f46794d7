"""What holds at every moment of every game."""

import itertools
import random
from collections import Counter

import pytest

from spacemaze import IllegalAction, Position, View
from spacemaze.rules.editions.loading import load_edition
from tests.support.positions import playout

STANDARD = load_edition("standard").to_dict()
# More cards than fit a machine word, one alien to a tile, and cards that no built-in edition has.
ODD = STANDARD | {
    "name": "odd",
    "aliens_per_tile": 1,
    "move_die": ["g", "gggggggg", "op"],
    "hand": {"start": 3, "limit": 2},
    "cards": {
        f"{name}{copy}": card | {"count": 9} | extra
        for copy in range(2)
        for name, card in STANDARD["cards"].items()
        for extra in [
            {"dash": {"steps": 3}, "swap": {"distance": 2}, "spin": {"turns": ["left", "half"]}}.get(name, {})
        ]
    },
}


def switches_at_random(rng):
    return {
        "after_delivery": rng.choice(["nothing", "clear_hub", "all_home"]),
        "carrying_team_draws": rng.choice([True, False]),
        "boarding_steps": rng.choice([0, 1]),
        "hub_doors": rng.choice(["wild", "open"]),
        "rob_on_display": rng.choice([True, False]),
    }


GAMES = [
    (2, "standard"),
    (3, "standard"),
    (4, "standard"),
    (2, "heist"),
    (4, "heist"),
    (3, ODD),
    (2, STANDARD | {"cards": {}}),
    (3, "raid"),
    *((2 + seed % 3, STANDARD | {"rules": switches_at_random(random.Random(seed))}) for seed in range(6)),
]
CELLS = [file + rank for file in "abcde" for rank in "12345"]


@pytest.fixture(scope="module", params=range(len(GAMES)))
def game(request):
    return list(playout(*GAMES[request.param], seed=request.param, length=400))


def test_pieces_are_conserved(game):
    def pieces(data):
        panels = [slot.split() for player in data["players"] for slot in player["panel"]]
        hands = [card for player in data["players"] for card in player["hand"]]
        cards = Counter(hands + data["deck"] + data["discard"] + [card for slot in panels for card in slot[1:]])
        tiles = Counter(min(tile[n:] + tile[:n] for n in range(4)) for tile in " ".join(data["tiles"]).split())
        return cards, tiles, len(data["pool"]) + len(panels)

    cards, tiles, _ = pieces(game[0][0].to_dict())
    for position, _ in game:
        data = position.to_dict()
        dice = 0 if position.phase in ("roll", "discard") else 4 * len(data["players"])
        assert pieces(data) == (cards, tiles, dice)
        crowds = Counter(place[:2] for player in data["players"] for place in player["aliens"].values())
        assert max(crowds[cell] for cell in CELLS) <= load_edition(data["edition"]).aliens_per_tile


def test_json_gives_back_the_same_position_and_the_same_future(game):
    for (position, action), (after, _) in itertools.pairwise(game):
        twin = Position.from_dict(position.to_dict())
        assert twin.to_dict() == position.to_dict()
        assert len(twin.legal_actions()) == len(position.legal_actions())
        twin.apply(str(action))
        assert twin == after


def test_the_lazy_list_agrees_with_the_whole_one(game):
    rng = random.Random(0)
    for position, _ in game[::3]:
        actions = position.legal_actions()
        whole = [str(action) for action in actions]
        assert len(set(whole)) == len(whole) == len(actions)
        for index in rng.sample(range(-len(whole), len(whole)), min(12, len(whole))):
            assert str(actions[index]) == whole[index]
            assert actions.index(whole[index]) == index % len(whole)


def spellings(data, rng):
    """Well-formed actions, legal or not."""
    cards = list(load_edition(data["edition"]).to_dict()["cards"])
    dice = [colour + value for colour in "gop" for value in "123456"]
    yield "end"
    yield from (f"{colour} {step}" for colour in "gop" for step in [*CELLS, "enter", "display", "grab", "board"])
    yield from (f"{colour} give {other}" for colour in "gop" for other in "gop")
    yield from (f"{verb} {die}" for verb in ("move", "skip") for die in [*dice, *STANDARD["move_die"], *data["pool"]])
    yield from (f"discard {card}" for card in cards)
    for card in cards and [*data["players"][data["turn"]]["hand"], rng.choice(cards)]:
        for _ in range(12):
            die, cell, other = rng.choice(data["pool"] or dice), rng.choice(CELLS), rng.choice(CELLS)
            slide = f"{rng.choice('abcde12345')} {rng.choice('nesw')}"
            targets = [cell, f"{cell} {rng.choice(['left', 'half', 'right'])}", f"{cell} {other}", slide]
            yield from (f"{card} {die} {target}".strip() for target in [*targets, f"{rng.randrange(4)} {cell}", ""])


def test_every_listed_action_applies_and_every_other_is_refused_and_changes_nothing(game):
    rng = random.Random(1)
    for position, _ in game[::11]:
        before = position.to_dict()
        legal = {str(action) for action in position.legal_actions()}
        for action in legal:
            position.copy().apply(action)
        for action in set(spellings(before, rng)) - legal:
            with pytest.raises(IllegalAction):
                position.apply(action)
            assert action not in position.legal_actions()
        assert position.to_dict() == before


def test_positions_that_differ_only_in_secrets_give_equal_views(game):
    rng = random.Random(2)
    differed = 0
    for position, _ in game[::7]:
        for seat in [None, *range(len(position.to_dict()["players"]))]:
            view = position.view(seat)
            twin = view.sample(rng)
            differed += twin != position
            assert Position.from_dict(twin.to_dict()).view(seat).to_dict() == view.to_dict()
            assert View.from_dict(view.to_dict()) == view
            assert twin.view(seat).sample(random.Random(3)) == view.sample(random.Random(3))
            assert len(view.legal_actions()) == (len(position.legal_actions()) if seat == position.turn else 0)
    assert differed or not game[0][0].to_dict()["deck"]
