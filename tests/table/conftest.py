from contextlib import contextmanager

import pytest

from spacemaze.table.refusals import Refusal


@pytest.fixture
def refused():
    @contextmanager
    def with_code(code):
        with pytest.raises(Refusal) as caught:
            yield
        assert caught.value.code == code

    return with_code
