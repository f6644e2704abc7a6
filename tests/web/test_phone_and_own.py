"""--phone, --dict and --problem, against servers that these tests start on loopback."""

import json
import socket
import sys
from urllib.parse import urlsplit

import httpx
import pytest

from fewest.web import server as serving

LADDER = {"from": "qat", "to": "zog", "dictionary": "own:<b>mine.txt"}


@pytest.fixture
def client():
    with httpx.Client(timeout=60, trust_env=False) as client:
        yield client


def test_another_machine_needs_the_secret_in_every_request(client, phone_server):
    address = phone_server.phone_address
    site, secret = address[: address.index("/", 8)], urlsplit(address).path.strip("/")
    assert len(secret) >= 22
    assert client.get(address).status_code == client.get(f"{address}main.js").status_code == 200
    assert client.post(f"{address}ladders/shortest", json=LADDER).json()["depth"] == 3
    for prefix in "", f"/{secret[:-1]}", f"/{secret}x", f"/x/{secret}", "/é":
        assert client.get(f"{site}{prefix}/").status_code == 403
        assert client.post(f"{site}{prefix}/ladders/shortest", json=LADDER).status_code == 403
    assert client.get(f"{site}/", headers={"host": "localhost"}).status_code == 403
    for header in {"host": "example.test"}, {"origin": "http://example.test"}:
        assert client.get(address, headers=header).status_code == 403
    assert client.get(phone_server.address).status_code == 200


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_without_the_flag_it_listens_on_one_address(server):
    assert server.phone_address is None
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.2", urlsplit(server.address).port))


def test_a_request_chooses_only_among_what_the_command_line_loaded(client, phone_server):
    def post(path, fields):
        response = client.post(phone_server.address + path, json=fields)
        return json.loads(response.text.splitlines()[-1])

    puzzle = post("ladders/puzzle", LADDER | {"par": 3, "letters": 3})
    assert sorted(puzzle.values()) == ["qat", "zog"]
    watched = {"algorithm": "astar", "puzzle": "own:counting.py"}
    assert post("watch", watched)["solution"] == ["1", "2", "4", "5", "10"]
    assert "ZeroDivisionError" in post("watch", watched | {"puzzle": "own:broken.py"})["error"]
    for name in __file__, f"own:{__file__}":
        assert post("watch", watched | {"puzzle": name})["field"] == "puzzle"
        assert post("ladders/all", LADDER | {"dictionary": name})["field"] == "dictionary"


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_the_command_loads_files_and_prints_a_qr_code(run, root, tmp_path, monkeypatch):
    served, serve = [], serving.PageServer.serve_until_stopped

    def serve_no_request(server):
        served.append(server)
        server.should_exit = True
        serve(server)

    monkeypatch.setattr(serving, "network_host", lambda: "127.0.0.2")
    monkeypatch.setattr(serving.PageServer, "serve_until_stopped", serve_no_request)
    (tmp_path / "words.txt").write_text("cat\ncart\n")
    files = "--dict", "words.txt", "--problem", root / "examples" / "sokoban.py"
    done = run("serve", "--port", 0, "--no-browser", "--phone", *files, "--edits", "substitute")
    [server] = served
    assert done.out.split() == [server.address, server.phone_address] and "█" in done.err
    assert server.jobs.own.graphs["words.txt"].edits == "substitute"
    assert list(server.jobs.own.problems) == ["sokoban.py"]
    for wrong in ("--dict", "none.txt"), ("--problem", "none.py"), ("--clean",):
        assert run("serve", "--port", 0, "--no-browser", *wrong).status == 2
