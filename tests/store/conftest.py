from contextlib import closing

import pytest

from spacemaze.store.migrate import open_database
from tests.support.postgres import cluster, database_url  # noqa: F401


@pytest.fixture
def database(database_url):  # noqa: F811
    with closing(open_database(database_url)) as opened:
        yield opened
