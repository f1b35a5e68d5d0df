import json
import os
import shutil

import pytest

import decklab
from decklab.render import report_files
from decklab.studies.efforts import EFFORTS
from tests.cli.conftest import run as run
from tests.render.efforts import FOR_PAGES, TINY

_QUIET = ["background-networking", "component-update", "sync", "quic"]


@pytest.fixture
def tiny_effort(monkeypatch):
    """Lets a command line say `--effort tiny`."""
    monkeypatch.setitem(EFFORTS, TINY.name, TINY)


@pytest.fixture(scope="session")
def report_folder(hallowed, tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    decklab.balance_report(hallowed, out=folder, effort=FOR_PAGES, jobs=1)
    return folder


@pytest.fixture(scope="session")
def data(report_folder):
    return json.loads((report_folder / "summary.json").read_text())


@pytest.fixture
def only_charts(monkeypatch):
    """Drawing takes most of a tiny report's time, so a test may name the charts that it needs."""

    def only_charts(*names):
        charts = {name: report_files._CHARTS[name] for name in names}
        monkeypatch.setattr(report_files, "_CHARTS", charts)

    return only_charts


@pytest.fixture(scope="module")
def browser():
    # By module, since Playwright's event loop must not outlive the tests that use it.
    chromium = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        arguments = [f"--disable-{feature}" for feature in _QUIET]
        browser = playwright.chromium.launch(executable_path=chromium, args=arguments)
        yield browser
        browser.close()


@pytest.fixture
def visit(browser):
    """Opens a page. The test fails if that makes a request or has a script error."""
    context, faults = browser.new_context(offline=True), []

    def visit(file, width=1280):
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 850})
        own = ("data:", file.as_uri())
        page.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
        page.on("pageerror", lambda error: faults.append(error))
        # A request that the page's own policy blocks shows only here.
        page.on("console", lambda said: said.type != "error" or faults.append(said.text))
        page.goto(file.as_uri())
        return page

    yield visit
    context.close()
    assert faults == []
