"""Starting and stopping the server, and whom it lets in."""

import signal
import socket
import stat
import webbrowser
from pathlib import Path
from queue import Queue
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import url2pathname

import psutil
import pytest

import decklab
from decklab.web.server import MAX_REQUEST_BYTES, Server
from tests.cli.conftest import run as run
from tests.run.runs import GIVE_UP_SECONDS, command
from tests.studio.conftest import Client


def status(studio, address, body=None, **headers):
    try:
        response = studio.fetch(address, body, headers)
    except HTTPError as error:
        response = error
    with response:
        return response.status


@pytest.mark.parametrize("path", ["", "api/pool", "js/main.js", "api/game"])
def test_everything_needs_the_token(serve, mine, path):
    studio = serve(mine)
    origin = f"http://{urlsplit(studio.address).netloc}"
    assert status(studio, studio.address + path) == 200
    for start in (f"{origin}/", f"{origin}/guess/", f"{studio.address[:-2]}/", f"{origin}/%C3%A9/"):
        assert status(studio, start + path) == 403


def test_another_host_or_origin_is_refused(serve, mine):
    studio = serve(mine)
    own, address = urlsplit(studio.address), f"{studio.address}api/deck/new"
    for headers in (
        {"Host": f"elsewhere.test:{own.port}"},
        {"Origin": "http://elsewhere.test"},
        {"Origin": f"http://127.0.0.1:{own.port + 1}"},
        {"Origin": "null"},
    ):
        assert status(studio, address, {"name": "new"}, **headers) == 403
    assert studio.pool["unsaved"] == 0
    headers = {"Origin": f"http://{own.netloc}", **studio.state()}
    assert status(studio, address, {"name": "new"}, **headers) == 200
    assert studio.pool["unsaved"] == 1


def test_a_large_request_is_refused(serve, mine):
    studio, body = serve(mine), {"name": "rush", "text": "#" * MAX_REQUEST_BYTES}
    assert status(studio, f"{studio.address}api/deck/paste", body) == 413


def test_only_the_pages_own_files_are_served(serve, mine):
    studio = serve(mine)
    assert status(studio, f"{studio.address}%2e%2e/server.py") == 404
    with studio.fetch(studio.address) as response:
        assert "default-src 'self'" in response.headers["Content-Security-Policy"]


def test_a_port_in_use_is_named(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        ran = run("studio", "living-hell", "--no-browser", "--port", port)
    assert (ran.status, ran.out) == (2, "") and f"Port {port} is in use" in ran.err


def test_the_browser_is_given_a_private_file_and_not_the_token(mine, monkeypatch):
    given, doors = Queue(), []

    def run(server):
        told = given.get(timeout=GIVE_UP_SECONDS)
        assert urlsplit(server.address).path.strip("/") not in told
        doors.append(door := Path(url2pathname(urlsplit(told).path)))
        assert server.address in door.read_text()
        assert stat.S_IMODE(door.stat().st_mode) == 0o600

    monkeypatch.setattr(webbrowser, "open", given.put)
    monkeypatch.setattr(Server, "run", run)
    decklab.studio(mine)
    assert not doors[0].exists()


def test_a_pool_gets_its_last_port_again_if_that_is_free(serve, mine):
    def port():
        studio = serve(mine)
        studio.stop()
        return urlsplit(studio.address).port

    first = port()
    assert port() == first
    with socket.create_server(("127.0.0.1", first)):
        assert port() != first


@pytest.mark.slow
def test_the_command_prints_its_address_listens_on_loopback_and_stops_at_ctrl_c():
    with command("studio", "living-hell", "--no-browser") as process:
        studio = Client(process.stdout.readline().strip())
        studio.post("jobs/advice")
        sockets = psutil.Process(process.pid).net_connections()
        assert [at.laddr.ip for at in sockets if at.status == psutil.CONN_LISTEN] == ["127.0.0.1"]
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=GIVE_UP_SECONDS), process.returncode) == (("", ""), 130)
