from collections.abc import Callable, Iterator
from typing import Any

import pytest

from spacemaze import Position
from tests.support.client import RemoteTable
from tests.support.postgres import BOTH, cluster, database_url, new_database  # noqa: F401
from tests.support.push import PushService
from tests.support.server import Server, prepare_table
from tests.support.tables import rolled


@pytest.fixture(scope="session")
def push(tmp_path_factory: pytest.TempPathFactory) -> Iterator[PushService]:
    with PushService(tmp_path_factory.mktemp("push")) as service:
        yield service


@pytest.fixture(scope="session", params=BOTH)
def server(
    request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory, push: PushService
) -> Iterator[Server]:
    """One server on each database, for the tests that leave it running."""
    folder = tmp_path_factory.mktemp("server")
    options = ("--limit", "shortest_turn_seconds=1", "--club", "The Den")
    with Server(folder, *options, database=new_database(request, folder), env=push.env) as running:
        yield running


@pytest.fixture
def table_of(server: Server) -> Callable[..., RemoteTable]:
    """Makes a table that starts from a known roll, or from `position`."""

    def make(*seats: dict[str, Any], position: Position | None = None, **options: Any) -> RemoteTable:
        return RemoteTable(server.url, prepare_table(server.database, position or rolled(len(seats)), seats, **options))

    return make
