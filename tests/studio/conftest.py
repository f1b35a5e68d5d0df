import json
import threading
import time
import urllib.request
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import pytest

import decklab
from decklab.run import practice
from decklab.studies import efforts
from decklab.studies.efforts import Budget
from decklab.studies.study import Options
from decklab.web.server import open_server
from tests.render.conftest import browser as browser
from tests.render.efforts import TINY
from tests.run.runs import GIVE_UP_SECONDS

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Client:
    """Asks a running studio what its page would."""

    def __init__(self, address):
        self.address, self.stop = address, None

    def fetch(self, address, body=None, headers=None, method=None):
        data = None if body is None else json.dumps(body).encode()
        headers = {"Content-Type": "application/json", **(headers or {})}
        request = urllib.request.Request(address, data, headers, method=method)
        return _DIRECT.open(request, timeout=GIVE_UP_SECONDS)

    def get(self, path):
        with self.fetch(f"{self.address}api/{path}") as response:
            return json.load(response)

    def post(self, path, /, **body):
        return self.post_for(self.state(path), path, **body)

    def post_for(self, state, path, /, **body):
        with self.fetch(f"{self.address}api/{path}", body, state) as response:
            return json.load(response)

    def state(self, path=""):
        """What a page that is up to date would name in a request."""
        game = self.get("game").get("state", "") if path.startswith("game") else ""
        return {"Pool-Revision": str(self.pool["revision"]), "Game-State": game}

    def take_disk(self, keep_edits=True, yielded=()):
        version = self.pool["conflict"].get("version")
        return self.post("take-disk", version=version, keep_edits=keep_edits, yielded=yielded)

    @property
    def pool(self):
        return self.get("pool")["pool"]

    def card(self, label):
        return next(card for card in self.pool["cards"] if card["label"] == label)

    def deck(self, name):
        return next(deck for deck in self.pool["decks"] if deck["name"] == name)

    def edit(self, label, **cells):
        return self.post("card", id=self.card(label)["id"], cells=cells)

    def finished(self, kind):
        deadline = time.monotonic() + GIVE_UP_SECONDS
        while (job := self.get(f"jobs/{kind}"))["state"] == "running":
            assert time.monotonic() < deadline
            time.sleep(0.02)
        return job

    def answer(self, kind, **body):
        self.post(f"jobs/{kind}", **body)
        job = self.finished(kind)
        assert job["state"] == "done", job
        return job["result"]


def refusal(answer):
    return " ".join(problem["message"] for problem in answer["refused"])


def write_pool(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def replace_in(file, old, new):
    assert old.encode() in file.read_bytes()
    file.write_bytes(file.read_bytes().replace(old.encode(), new.encode()))


@contextmanager
def _serving(source, effort):
    with open_server(source, 0, None, Options(effort, jobs=1)) as server:
        thread = threading.Thread(target=server.run)
        thread.start()
        try:
            yield Client(server.address)
        finally:
            server.web.should_exit = True
            thread.join()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty folder to work in, a store beside it, and few games for the matchups."""
    (tmp_path / "home").mkdir()
    monkeypatch.chdir(tmp_path / "home")
    monkeypatch.setenv("DECKLAB_STATE_DIR", str(tmp_path / "state"))
    monkeypatch.setattr(efforts, "FIRST_SHIFTS", Budget(10, learned=1))
    monkeypatch.setattr(efforts, "SHIFTS", Budget(30, learned=1))
    return tmp_path / "home"


@pytest.fixture
def serve():
    """Starts a studio. Its client's `stop` ends it before the test does."""
    with ExitStack() as everything:

        def serve(source, effort=TINY):
            own = everything.enter_context(ExitStack())
            client = own.enter_context(_serving(source, effort))
            client.stop = own.close
            return client

        yield serve


@pytest.fixture
def mine(home):
    return decklab.init(home / "mine", "living-hell")


@pytest.fixture
def endless_practice(monkeypatch):
    """It goes on until it is `ended`, and then the players are as they were."""
    usual, now = (
        practice.weights_for,
        SimpleNamespace(begun=threading.Event(), ended=threading.Event()),
    )

    def weights_for(pool, book, games, workers, meter):
        while not now.ended.wait(0.02):
            meter.tell("Practising", 0, 1)
            now.begun.set()
        return usual(pool, book, games, workers, meter)

    monkeypatch.setattr(practice, "weights_for", weights_for)
    yield now
    now.ended.set()
