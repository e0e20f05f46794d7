import signal

import pytest

from spacemaze.lab.running import interrupts


@pytest.fixture(autouse=True)
def as_in_a_terminal():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def is_interrupted():
    try:
        signal.raise_signal(signal.SIGINT)
    except KeyboardInterrupt:
        return True
    return False


def test_a_ctrl_c_that_arrives_twice_counts_once_and_a_later_one_counts_again(monkeypatch):
    with interrupts.repeats_ignored():
        heard = []
        for now in (100, 100.1, 105):
            monkeypatch.setattr(interrupts.time, "monotonic", lambda now=now: now)
            heard.append(is_interrupted())
            monkeypatch.undo()
    assert heard == [True, False, True]


def test_ctrl_c_waits_until_a_game_is_saved():
    heard = []
    with pytest.raises(KeyboardInterrupt), interrupts.deferred():
        heard.append(is_interrupted())
    assert heard == [False]


def test_a_job_in_the_background_stays_deaf():
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with interrupts.repeats_ignored():
        assert not is_interrupted()
