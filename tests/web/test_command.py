"""fewest serve"""

import json
import re
import signal
import socket
import subprocess
import sys
from queue import Queue

import httpx
import pytest

import fewest
from fewest.tiles.board import board_text
from fewest.web.server import PageServer


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
def test_it_prints_its_address_and_ctrl_c_ends_it_in_mid_search():
    command = [sys.executable, "-m", "fewest", "serve", "--port", "0", "--no-browser"]
    process = subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A job in the background inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        address = process.stdout.readline().strip()
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", address)
        fields = {"board": board_text(fewest.Tiles.random(7, 7, seed=1).start)}
        url = f"{address}tiles/solve"
        with httpx.stream("POST", url, json=fields, timeout=60, trust_env=False) as response:
            process.send_signal(signal.SIGINT)
            *_, answer = response.iter_lines()
        out, err = process.communicate(timeout=60)
    finally:
        process.kill()
    assert json.loads(answer)["limit"] == "cancelled"
    assert (process.returncode, out) == (130, "")
    assert err.splitlines() == ["Ctrl-C stops the page.", "fewest: Interrupted."]


def test_it_opens_the_browser_at_its_address(run, monkeypatch):
    opened, serve = Queue(), PageServer.serve_until_stopped

    def serve_no_request(server):
        server.should_exit = True
        serve(server)

    monkeypatch.setattr("webbrowser.open", opened.put)
    monkeypatch.setattr(PageServer, "serve_until_stopped", serve_no_request)
    assert run("serve", "--port", 0).out == opened.get(timeout=60) + "\n"


def test_a_bad_port_gets_one_line(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for port in (taken.getsockname()[1], 70000, -1):
            done = run("serve", "--port", port, "--no-browser")
            assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
            assert "--port" in done.err


def test_a_missing_extra_gets_the_install_command(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    done = run("serve", "--no-browser")
    assert (done.status, done.err.count("\n")) == (2, 1)
    assert 'pip install ".[web]"' in done.err
