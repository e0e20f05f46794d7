import gzip
from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np
import pytest

from spacemaze.bots.evaluation.network import CERTAIN, Accumulator, chance, read_rows
from training import train
from training.learner import Learner
from training.samples import Samples
from training.selfplay import play_game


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
    play_game(samples, read_rows(learner.weights()), Random(1), [True, True])
    features = samples.features()
    targets = samples.targets(learner.chances(features), discount=1, trace=1)
    errors = [learner.learn(features, targets, 1e-3) for _ in range(100)]
    assert errors[-1] < errors[0] / 4
    rows = read_rows(learner.weights())
    for lesson, expected in zip(features, learner.chances(features), strict=True):
        accumulator = Accumulator(rows, None)
        for feature in np.repeat(lesson.indices, lesson.data.astype(int)):
            accumulator.add(int(feature))
        assert chance(accumulator.value()) / CERTAIN == pytest.approx(expected, abs=0.02)


def test_a_short_course_writes_weights_that_a_larger_table_can_start_from(tmp_path, monkeypatch):
    monkeypatch.setattr(train, "MOMENTS_A_GENERATION", 1)
    monkeypatch.setattr(train, "PARTS", 1)
    monkeypatch.setattr(train, "MOMENTS_A_STEP", 32)
    learner = Learner(2, seed=1)
    untrained = learner.weights()
    course = train.Course(generations=3, discount=0.97, rate=(1e-2, 1e-2), mixed=(0.1, 0.1), by_easy=5)
    with ThreadPoolExecutor(1) as workers:
        train.train(learner, course, Random(1), tmp_path / "2.gz", workers)
    assert gzip.decompress((tmp_path / "2.gz").read_bytes()) == learner.weights() != untrained
    larger = Learner(3, seed=2)
    larger.inherit(learner)
    own = len(untrained) // 2
    assert larger.weights()[:own] == learner.weights()[:own]
