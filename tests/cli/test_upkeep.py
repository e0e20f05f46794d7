import os
from contextlib import closing

from spacemaze.store import logs
from spacemaze.store.migrate import open_database
from tests.support.client import ADA, BEN, RemoteTable
from tests.support.lab import spacemaze
from tests.support.server import Server, wait_for
from tests.support.tables import Game


def store_a_table_from_1970(url):
    with closing(open_database(url)) as database:
        logs.append(database, [Game(ADA, BEN).opening_write])


def test_a_backup_of_a_running_server_can_itself_be_served_with_the_same_keys(tmp_path):
    with Server(tmp_path) as server:
        table = RemoteTable.make(server.url, ADA, BEN)
        before = table.pick(0, "move")
        assert spacemaze("backup", "copy.db").out == "Copied 1 game to copy.db.\n"
        assert "already exists" in spacemaze("backup", "copy.db").refusal()
        assert "cannot be written" in spacemaze("backup", "no/such/copy.db").refusal()
    with Server(tmp_path, env={"SPACEMAZE_DATABASE": "copy.db"}) as restored:
        assert table.through(restored.url).state(0) == before
    if os.name == "posix":
        assert {file.stat().st_mode & 0o777 for file in tmp_path.rglob("*.db*")} == {0o600}


def test_old_tables_go_only_when_the_host_says_so(tmp_path):
    server = Server(tmp_path)
    store_a_table_from_1970(server.database)
    with server:
        recent = RemoteTable.make(server.url, ADA, BEN)
        assert spacemaze("prune", "--older-than=30", "--dry-run").out == "Would delete 1 game.\n"
        assert spacemaze("prune", "--older-than=30").out == "Deleted 1 game.\n"
    store_a_table_from_1970(server.database)
    with Server(tmp_path, "--prune-after=30") as pruning:
        wait_for(lambda: "30 days: 1." in pruning.output)
        assert recent.through(pruning.url).state()["status"] == "playing"
