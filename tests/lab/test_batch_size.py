from spacemaze.lab.running.batch_size import BatchSize


def size_after(*batches):
    size = BatchSize()
    for games, seconds in batches:
        size.add_timing(games, seconds)
    return size.suggest()


def test_a_batch_is_never_larger_than_what_has_been_timed():
    assert [size_after(*[(1, 0.001)] * timed) for timed in (0, 1, 3, 500)] == [1, 1, 3, 100]


def test_slow_games_go_one_at_a_time():
    assert size_after(*[(1, 30)] * 10) == 1


def test_a_pause_of_the_machine_does_not_shrink_the_batches():
    usual = [(10, 0.25)] * 10
    assert size_after(*usual, (10, 8 * 3600)) == size_after(*usual) == 10
