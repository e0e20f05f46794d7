import os

import pytest

from tests.support.server import environment


@pytest.fixture(autouse=True)
def as_the_servers_run(tmp_path, monkeypatch):
    """So a command that is run in this process finds their data, and none of the developer's."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("SPACEMAZE_")]:
        monkeypatch.delenv(name)
    for name, value in environment(tmp_path).items():
        if name.startswith("SPACEMAZE_"):
            monkeypatch.setenv(name, value)
