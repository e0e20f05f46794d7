from spacemaze.lab.running.batch_size import BatchSize


def pace_after(*batches):
    pace = BatchSize()
    for games, seconds in batches:
        pace.note(games, seconds)
    return pace.batch_size()


def test_a_batch_is_never_larger_than_what_has_been_timed():
    assert [pace_after(*[(1, 0.001)] * timed) for timed in (0, 1, 3, 500)] == [1, 1, 3, 100]


def test_slow_games_go_one_at_a_time():
    assert pace_after(*[(1, 30)] * 10) == 1


def test_a_pause_of_the_machine_does_not_shrink_the_batches():
    usual = [(10, 0.25)] * 10
    assert pace_after(*usual, (10, 8 * 3600)) == pace_after(*usual) == 10
