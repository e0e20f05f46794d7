"""The statistics, on made-up rows whose true answers are known. Every generator is seeded."""

import math
import statistics
import tracemalloc
from dataclasses import replace
from random import Random

import pytest
from scipy import stats

from spacemaze.estimates import Lengths, Ratio, Sample, share_of
from spacemaze.lab.reports.balance import _on_cards, _on_length, _on_seats
from spacemaze.lab.rows import CardUse, Row
from spacemaze.lab.stats.inference import average, differences, layout_share
from spacemaze.lab.stats.tally import Measure, Results
from tests.support.lab import match_of

PAIR = match_of("easy", "random")
CARDS = ("dash", "slide", "warp")


def made_up(seed, games, seats=2, seat_0=None, finishing=0.97, longer=0, slide=0.3):
    """Games in which each deal has a favourite seat and a pace, so that its rotations are alike."""
    rng = Random(seed)
    for game in range(games):
        if game % seats == 0:
            favourite, pace = rng.randrange(seats), rng.expovariate(1 / 4)
        winner = favourite if rng.random() < 0.6 else rng.randrange(seats)
        winner = 0 if seat_0 and rng.random() < seat_0 else winner
        winner = winner if rng.random() < finishing else None
        cards = {}
        for card in CARDS:
            drawn = rng.randrange(5)
            played = sum(rng.random() < (slide if card == "slide" else 0.6) for _ in range(drawn))
            cards[card] = CardUse(drawn, played, 0, drawn - played)
        rounds = 200 if winner is None else 5 + longer + int(pace + rng.expovariate(1 / 3))
        comeback = winner is not None and rng.random() < 0.3
        yield Row(game, winner, rounds, 3, int(pace * rng.random()), 3, comeback, (0,) * seats, cards)


def tallied(*sides, match=PAIR):
    results = Results([match] * len(sides), compared=True)
    for rows in zip(*sides, strict=True):
        results.add(rows)
    results.finish()
    return results.tallies


def real(*sides):
    return {difference.measure: difference.gap for difference in differences(tallied(*sides)) if difference.real}


def ratio_of(samples):
    ratio = Ratio()
    for top, bottom in samples:
        ratio.add(Sample(top, bottom, bottom))
    return ratio


@pytest.mark.parametrize(("games", "finishing"), [(24, 0.97), (100, 0.97), (60, 0.3)])
def test_of_200_comparisons_between_equals_about_one_in_twenty_or_fewer_finds_a_difference(games, finishing):
    pairs = ([made_up(f"{trial} {side}", games, finishing=finishing) for side in "AB"] for trial in range(200))
    assert sum(bool(real(*pair)) for pair in pairs) <= 10


def test_a_planted_advantage_is_found_and_nothing_else():
    found = real(made_up(1, 1000), made_up(2, 1000, seat_0=0.3))
    assert set(found) == {Measure("seat", 0)}
    assert found[Measure("seat", 0)].low < 0.15 < found[Measure("seat", 0)].high
    assert set(real(made_up(1, 400), made_up(2, 400, slide=0.5))) == {Measure("played", "slide")}


def test_the_same_deals_show_a_difference_that_other_deals_would_hide():
    assert set(real(made_up(1, 40, finishing=1), made_up(1, 40, finishing=1, longer=1))) == {Measure("rounds")}
    assert not real(made_up(1, 40, finishing=1), made_up(2, 40, finishing=1, longer=1))


def test_an_event_that_neither_edition_showed_is_not_called_impossible():
    found = differences(tallied(made_up(1, 40, finishing=1), made_up(2, 40, finishing=1)))
    (gap,) = [difference.gap for difference in found if difference.measure.kind == "unfinished"]
    assert gap.value == 0
    assert gap.high > 3 / 40  # the rule of three


def test_a_few_deals_never_show_a_real_difference():
    assert not real(made_up(1, 18, finishing=1), made_up(1, 18, finishing=1, longer=50))


def test_a_difference_of_averages_is_a_paired_t_test_on_the_deals():
    sides = [list(made_up(seed, 60, finishing=1)) for seed in (1, 2)]
    found = differences(tallied(*sides))
    first, second = ([(one.rounds + two.rounds) / 2 for one, two in zip(r[::2], r[1::2], strict=True)] for r in sides)
    expected = stats.ttest_rel(second, first).confidence_interval(1 - 0.05 / len(found))
    assert (found[0].gap.low, found[0].gap.high) == pytest.approx(expected)


def test_an_average_has_the_interval_of_the_deals_means():
    totals = [21, 30, 18, 44, 25, 27]
    expected = stats.ttest_1samp([total / 2 for total in totals], 0).confidence_interval()
    assert average(ratio_of((total, 2) for total in totals))[1:3] == pytest.approx(expected)


@pytest.mark.parametrize(("wins", "games"), [(0, 10), (3, 10), (81, 263), (50, 50)])
def test_a_share_of_independent_games_has_wilsons_interval(wins, games):
    expected = stats.binomtest(wins, games).proportion_ci(method="wilson")
    assert share_of(wins, games, games, games)[1:3] == pytest.approx(expected)


def test_a_deal_whose_rotations_all_end_alike_counts_once():
    once = ratio_of((deal % 3 == 0, 1) for deal in range(90)).share()
    four_times = ratio_of((4 * (deal % 3 == 0), 4) for deal in range(90)).share()
    assert four_times[:3] == pytest.approx(once[:3])
    assert (once.games, four_times.games) == (90, 360)


def test_intervals_hold_the_truth_nineteen_times_in_twenty_though_rotations_are_alike():
    match = match_of(*["easy"] * 4)
    true_median = statistics.median(row.rounds for row in made_up("all", 20_000, seats=4))
    seat = median = 0
    for trial in range(200):
        (tally,) = tallied(made_up(trial, 160, seats=4), match=match)
        share, length = tally.ratio("seat", 0).share(), tally.lengths.median()
        seat += share.low <= 1 / 4 <= share.high
        median += length.low <= true_median <= length.high
    # 184 is two standard errors below 95% of 200.
    assert 184 <= seat < 200
    assert median >= 184


@pytest.mark.parametrize("rounds", [[7], [7, 10], [3, 9, 9, 200, 200], [1, 2, 3, 4]])
def test_the_median_is_the_usual_one_and_a_few_games_do_not_bound_it(rounds):
    lengths = Lengths()
    for start in range(0, len(rounds), 2):
        lengths.add(rounds[start : start + 2])
    assert lengths.median() == (statistics.median(rounds), 1, math.inf, len(rounds))


@pytest.mark.parametrize("sway", [0, 0.5, 1])
def test_the_layouts_part_is_the_share_of_variance_between_layouts(sway):
    rng, rows = Random(3), []
    for row in made_up(1, 12 * 150, seats=3):
        favourite = row.game // 12 % 3
        rows.append(row._replace(winner=favourite if rng.random() < sway else rng.randrange(3)))
    found = layout_share(*tallied(rows, match=match_of(*["easy"] * 3).on_layouts()))
    assert found.low <= sway**2 <= found.high < found.low + 0.1


def test_the_layouts_interval_holds_the_truth_with_only_a_few_layouts():
    rng, match, (row,), held = Random(1), PAIR.on_layouts(), made_up(1, 1), 0
    for _ in range(200):
        winners = [
            0 if rng.random() < 0.5 + sway / 2 else 1 for sway in rng.choices((-0.25, 0.25), k=6) for _ in range(12)
        ]
        found = layout_share(*tallied((row._replace(winner=winner) for winner in winners), match=match))
        held += found.low <= 0.25**2 <= found.high
    assert held >= 184


def test_a_few_layouts_that_split_evenly_do_not_prove_that_layouts_never_matter():
    (row,) = made_up(1, 1)
    found = layout_share(*tallied((row._replace(winner=game % 2) for game in range(72)), match=PAIR.on_layouts()))
    assert found.value == 0
    assert found.high > 0.1


def test_an_average_of_equal_deals_is_not_known_exactly():
    assert average(ratio_of([(0, 2)] * 10)).high > 0.1


def test_a_report_names_a_favoured_seat_a_dead_card_and_games_that_drag():
    (fair,), (faulty,) = (
        tallied(made_up(1, 600, finishing=1)),
        tallied(made_up(1, 600, seat_0=0.3, slide=0.02, finishing=0.9)),
    )
    assert "No seat" in _on_seats(fair)
    assert "Seat 0 wins more than its share" in _on_seats(faulty)
    assert [line.endswith(": Slide.") for line in _on_cards(faulty) if "Dead" in line] == [True]
    assert not any("Dead" in line for line in _on_cards(fair))
    assert "drag" in _on_length(faulty)
    assert "drag" not in _on_length(fair)


def test_memory_is_flat_in_the_number_of_games():
    results, rows = Results([PAIR, replace(PAIR, study="B")], compared=True), list(made_up(1, 200))
    sizes = []
    tracemalloc.start()
    try:
        for _ in range(10):
            for row in rows:
                results.add([row, row])
            sizes.append(tracemalloc.get_traced_memory()[0])
    finally:
        tracemalloc.stop()
    assert sizes[-1] - sizes[1] < 8 * 200 * 8  # less than a pointer for each game
