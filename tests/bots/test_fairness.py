import os
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from spacemaze import Position, View, bots
from spacemaze.bots.outlook import value_of
from spacemaze.bots.playouts import Playouts
from spacemaze.bots.prospects import trained_judge
from spacemaze.bots.survey import Survey
from spacemaze.rules.position import state_of
from tests.bots.games import bot, choices
from tests.support.positions import drawn

RIVAL_HANDS = (["dash", "beam"], ["left", "left"])


def guarded(hand):
    return drawn("0g:c3 0o:c2 1o:c4 1p:c3", (["spin"], hand), carrier="0g")


@pytest.mark.parametrize("name", bots.NAMES)
def test_a_rivals_hand_changes_no_choice(name):
    first, second = (bot(name).choose(guarded(hand).view(0)) for hand in RIVAL_HANDS)
    assert first == second


def test_in_a_playout_too_a_seat_is_judged_without_its_rivals_cards():
    first, second = (state_of(guarded(hand)) for hand in RIVAL_HANDS)
    judge = trained_judge(first)
    assert value_of(judge, first, 0) == value_of(judge, second, 0)
    assert value_of(judge, first, 1) != value_of(judge, second, 1)


@pytest.mark.parametrize("deck", [["slide", "warp", "half"], ["slide"], []], ids=len)
def test_a_sample_never_holds_a_card_seen_elsewhere_even_when_the_plan_empties_the_deck(deck):
    known = state_of(drawn("0g:c2 0o:b2 0p:d2", (["spin"], ["beam", "dash"]), deck=deck).view(0))
    judge, cards = trained_judge(known), known.edition
    plans = Survey(judge, known, True).run().plans
    assert max(plan.state.hand_size(0) for plan in plans) == 4
    for number, plan in enumerate(plans):
        sample = Playouts(judge, known, 0).dealt(plan, random.Random(number))
        piles = [*sample.hands, sample.deck, sample.discard, sample.played]
        assert Counter(name for pile in piles for name in cards.spell_pile(pile)) == Counter(
            cards.spell_pile(cards.all_cards)
        )
        assert [len(cards.spell_pile(hand)) for hand in sample.hands] == [plan.state.hand_size(0), 2]
        if plan.state.discard == known.discard:
            assert set(cards.spell_pile(sample.hands[1])) <= {"beam", "dash", *deck}


def test_a_new_bot_that_takes_over_at_any_moment_chooses_the_same():
    names = bots.NAMES
    position = Position.new(4, rng=random.Random(4))
    for action in choices(position, names, 4, last_round=1):
        seat = position.turn
        view = View.from_dict(position.view(seat).to_dict())
        assert str(bot(names[seat], 4 + seat).choose(view)) == action


def test_choosing_leaves_the_view_as_it_was():
    view = guarded(["dash"]).view(0)
    before = view.to_dict()
    for name in bots.NAMES:
        bot(name).choose(view)
    assert view.to_dict() == before


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_the_choices_are_the_golden_ones_compiled_or_not_and_under_any_hash_seed(hash_seed):
    here = Path(__file__).parent
    played = subprocess.check_output(
        [sys.executable, "-m", "tests.bots.games"],
        cwd=here.parent.parent,
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
        text=True,
    )
    assert played.splitlines() == (here / "golden.txt").read_text().splitlines()
