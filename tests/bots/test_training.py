from dataclasses import replace
from random import Random

import numpy as np
import pytest

from spacemaze.bots.evaluation.features import FEATURES_A_TEAM
from spacemaze.bots.evaluation.network import CERTAIN, Accumulator, chance
from spacemaze.bots.evaluation.weight_files import read_rows
from training import train
from training.learner import Learner
from training.openings import opening
from training.samples import Samples
from training.selfplay import play_game
from training.weight_files import read_weights, write_weights


def test_targets_blend_later_chances_with_the_result_discount_each_round_and_leave_luck_out():
    samples = Samples(2)
    for luck, rolled in ((0, False), (0.1, True), (0, False)):
        samples.add_moment([[0], [0]], [luck, -luck], rolled, [True, True])
    samples.end_game(0, 2)
    samples.add_moment([[0], [0]], [0, 0], False, [True, True])
    samples.end_game(None, 30)
    chances = np.float32([0.5, 0.5, 0.6, 0.4, 0.8, 0.2, 0.3, 0.6])
    targets = samples.targets(chances, discount=0.9, trace=0.5)
    assert targets[::2] == pytest.approx([0.9 * (0.5 * 0.6 + 0.5 * 0.9 - 0.1), 0.5 * 0.8 + 0.5, 1, 0.3])


def test_learning_lowers_the_error_and_the_whole_number_weights_agree():
    learner, samples = Learner(2, seed=1), Samples(2)
    play_game(
        samples, read_rows(write_weights(learner.weights(), 1)), opening("raid", 2, Random(1)), Random(1), [True, True]
    )
    features = samples.features()
    targets = samples.targets(learner.chances(features), discount=1, trace=1)
    errors = [learner.learn(features, targets, 1e-3) for _ in range(100)]
    assert errors[-1] < errors[0] / 4
    rows = read_rows(write_weights(learner.weights(), 1))
    for lesson, expected in zip(features, learner.chances(features), strict=True):
        accumulator = Accumulator(rows, None)
        for feature in np.repeat(lesson.indices, lesson.data.astype(int)):
            accumulator.add(int(feature))
        assert chance(accumulator.value()) / CERTAIN == pytest.approx(expected, abs=0.02)


def test_a_short_course_writes_weights_that_a_larger_table_can_start_from(tmp_path, monkeypatch):
    monkeypatch.setattr(train, "MOMENTS_A_GENERATION", 1)
    monkeypatch.setattr(train, "PARTS", 1)
    monkeypatch.setattr(train, "MOMENTS_A_STEP", 32)
    course = replace(train.COURSES["standard-2"], generations=3, rate=(1e-2, 1e-2))
    learner = train.first_learner(course, tmp_path, seed=1)
    untrained = learner.weights()
    train.train(learner, course, Random(1), tmp_path / "standard-2.gz")
    written = read_weights((tmp_path / "standard-2.gz").read_bytes())
    assert abs(written - learner.weights()).max() <= 0.5 < abs(written - untrained).max()
    larger = train.first_learner(train.COURSES["standard-3"], tmp_path, seed=2)
    assert abs(larger.weights()[:FEATURES_A_TEAM] - written[:FEATURES_A_TEAM]).max() < 1
