"""Plain `spacemaze`."""

import os
import re
import socket
import sys

import pytest

from spacemaze.cli.own_machine import listen_near
from spacemaze.cli.sharing import likeliest
from tests.support.client import ADA, BEN, OPEN, RemoteTable, ask, http, refusal
from tests.support.lab import spacemaze
from tests.support.server import Server, on_network, run, wait_for


def found_tables(url, **headers):
    return ask(url, "own_games", headers=headers)["keys"]


def test_every_game_of_this_machine_is_found_again_on_another_port_but_never_by_serve(tmp_path):
    with Server(tmp_path, plain=True) as server:
        table = RemoteTable.make(server.url, ADA, OPEN, BEN)
        expected = [{"id": table.id, "host_key": table.host_key, "keys": list(table.keys)}]
        table.sit("A guest")
        RemoteTable.make(server.url, ADA, BEN, client="192.0.2.1")
        server.kill()
        server.port = 0
        server.start()
        assert found_tables(server.url) == expected
        assert found_tables(server.url, **{"x-forwarded-for": "127.0.0.1"}) == []
        assert found_tables(server.url, **{"sec-fetch-site": "cross-site"}) == []
    stored = b"".join(file.read_bytes() for file in (tmp_path / "data").iterdir())
    assert not any(key.encode() in stored for key in [*table.keys, table.host_key])
    if os.name == "posix":
        assert (tmp_path / "data" / "games.db-secret").stat().st_mode & 0o077 == 0
    with Server(tmp_path) as serving:
        assert found_tables(serving.url) == []
        assert table.through(serving.url).state(0)["status"] == "waiting"


def test_what_comes_through_the_tunnels_port_is_never_trusted(tmp_path):
    with Server(tmp_path, "--public-url", "https://tunnel.example", plain=True) as server:
        tunnel = wait_for(lambda: re.search(r"leads to (\S+)/\n", server.output))[1]
        table = RemoteTable.make(server.url, ADA, OPEN)
        assert [found["id"] for found in found_tables(server.url)] == [table.id]
        assert found_tables(tunnel) == found_tables(tunnel, host=f"127.0.0.1:{server.port}") == []
        assert table.through(tunnel).sit("Ben") == 1


def test_sharing_prints_the_address_and_its_code_and_gives_guests_no_trust(tmp_path):
    # Whatever networks this machine has, the server sees one adapter. Nothing is sent to its address.
    (tmp_path / "ifaddr.py").write_text(
        "from types import SimpleNamespace as N\n"
        "def get_adapters(): return [N(nice_name='wlan0', ips=[N(ip='192.0.2.7'), N(ip=('::1', 0, 0))])]"
    )
    with Server(tmp_path, "--share", plain=True, env={"PYTHONPATH": str(tmp_path), "PYTHONUTF8": "1"}) as server:
        wait_for(lambda: "Ctrl+C" in server.output)
        address = f"192.0.2.7:{server.port}"
        assert f"Friends on this network can join at http://{address}/" in server.output
        assert "▀" in server.output
        RemoteTable.make(server.url, ADA, OPEN)
        assert ask(server.url, "about")["share"] == {"url": f"http://{address}/", "reach": "network", "may_open": False}
        assert len(found_tables(server.url)) == 1
        assert found_tables(server.url, host=address) == found_tables(server.url, host="rebound.example") == []


only_on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Other systems have one loopback address.")


@only_on_linux
def test_the_own_screen_lets_its_network_join_until_the_next_start(tmp_path):
    with Server(tmp_path, plain=True, env=on_network(tmp_path)) as server:
        table, network = RemoteTable.make(server.url, ADA, OPEN), f"http://127.0.0.2:{server.port}"
        opening = f"{server.url}/ui/open_to_network"
        assert refusal(http.post(opening, headers={"via": "1.1 proxy"})) == (403, "not_own_screen")
        with socket.create_server(("127.0.0.2", server.port)):
            assert refusal(http.post(opening)) == (409, "port_taken")
        assert ask(server.url, "about")["share"]["may_open"]

        share = ask(server.url, "open_to_network")
        assert (share["url"], share["may_open"]) == (f"{network}/", False)
        assert ask(server.url, "open_to_network") == ask(network, "about")["share"] == share
        guests = table.through(network)
        with guests.page(guests.sit("Ben")) as page:
            assert page.next("state")["player_seat"] == 1
        assert found_tables(network) == found_tables(network, host=f"127.0.0.1:{server.port}") == []
        assert refusal(http.post(f"{network}/ui/open_to_network")) == (403, "not_own_screen")
        assert len(found_tables(server.url)) == 1

        assert server.stop() == 0
        server.start()
        assert ask(server.url, "about")["share"]["url"] is None
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.2", server.port))


def test_with_no_network_there_is_none_to_let_in(tmp_path):
    with Server(tmp_path, plain=True, env=on_network(tmp_path, None)) as server:
        assert refusal(http.post(f"{server.url}/ui/open_to_network")) == (409, "no_network")
        assert ask(server.url, "about")["share"]["url"] is None


def test_the_address_to_share_is_that_of_a_real_network():
    adapters = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("eth0", "169.254.1.1"), ("utun3", "192.168.9.2")]
    assert likeliest([*adapters, ("Wi-Fi", "10.0.0.5")]) == "10.0.0.5"
    assert likeliest(adapters[:1]) is None


def test_starting_it_again_opens_the_game_that_is_running(tmp_path):
    browser = tmp_path / "browser.py"
    browser.write_text("import sys; print('Opened', sys.argv[1])")
    with Server(tmp_path, plain=True) as server:
        table = RemoteTable.make(server.url, ADA, BEN)
        again = run(tmp_path, env={"SPACEMAZE_NO_BROWSER": "", "BROWSER": f'"{sys.executable}" "{browser}" %s'})
        assert again.returncode == 0
        assert again.stdout == f"Space Maze is already running at {server.url}/\nOpened {server.url}/\n"
        assert "stop it first" in spacemaze("--share").refusal()
        assert table.pick(0)["version"] == 3


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems always have a desktop.")
def test_with_no_browser_it_says_what_to_open_and_keeps_running(tmp_path):
    no_desktop = dict.fromkeys(("DISPLAY", "WAYLAND_DISPLAY", "BROWSER", "WSL_DISTRO_NAME", "SPACEMAZE_NO_BROWSER"), "")
    with Server(tmp_path, plain=True, env=no_desktop) as server:
        wait_for(lambda: f"Open {server.url}/ yourself." in server.output)
        assert http.get(f"{server.url}/healthz").is_success


def test_a_busy_port_is_passed_over_unless_it_was_asked_for(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with listen_near("127.0.0.1", port) as found:
            assert found.getsockname()[1] != port
        for command in ([], ["serve"]):
            assert f"Port {port} is already in use" in spacemaze(*command, "--port", str(port)).refusal()


def test_a_data_folder_that_cannot_be_written_gets_a_way_out(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    nowhere = {"SPACEMAZE_DATA": str(tmp_path / "file" / "data")}
    monkeypatch.setenv("SPACEMAZE_DATA", nowhere["SPACEMAZE_DATA"])
    assert "set SPACEMAZE_DATA" in spacemaze("--port=0").refusal()
    with Server(tmp_path, plain=True, database="sqlite:///here.db", env=nowhere) as server:
        table = RemoteTable.make(server.url, ADA, BEN)
        assert [found["id"] for found in found_tables(server.url)] == [table.id]
