"""One short run in Firefox, through Marionette: Playwright cannot drive the usual build."""

import os
import shutil
import socket

import pytest
from marionette_driver import By, Wait
from marionette_driver.errors import NoSuchElementException, StaleElementException
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

import decklab
from tests.run.runs import GIVE_UP_SECONDS

pytestmark = pytest.mark.slow

_ERRORS = """
    const stored = Cc["@mozilla.org/consoleservice;1"].getService(Ci.nsIConsoleService);
    return stored.getMessageArray()
        .filter((at) => at instanceof Ci.nsIScriptError && at.flags === at.errorFlag)
        .filter((at) => at.sourceName.startsWith(arguments[0]))
        .map((at) => at.errorMessage);
"""


@pytest.fixture
def firefox(tmp_path):
    program = next(filter(None, map(shutil.which, ["firefox-esr", "firefox"])), None)
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Firefox is not installed.")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    driver = Marionette(
        bin=program,
        port=port,
        headless=True,
        gecko_log=str(tmp_path / "firefox.log"),
        app_args=["--remote-allow-system-access"],  # For the console's errors.
    )
    try:
        driver.start_session()
        driver.set_window_rect(width=1366, height=860)
        yield driver
    finally:
        profile = driver.instance.profile
        driver.cleanup()
        profile.cleanup()


def test_an_example_is_copied_changed_played_and_saved(serve, firefox, home):
    def shown(selector, text=""):
        def found(_):
            elements = firefox.find_elements(By.CSS_SELECTOR, selector)
            return next((at for at in elements if at.is_displayed() and text in at.text), None)

        passing = NoSuchElementException, StaleElementException
        wait = Wait(firefox, GIVE_UP_SECONDS, ignored_exceptions=passing)
        return wait.until(found, message=f"{selector} {text}")

    studio = serve(None)
    firefox.navigate(studio.address)
    shown("button", "Living Hell").click()
    shown("button", "Make a copy").click()
    shown(".pick", "Ash Hound").click()
    shown("[name=effect]").clear()
    shown("[name=effect]").send_keys("play: dr")
    shown("[aria-selected=true]", "draw")
    shown("[name=effect]").send_keys(Keys.ENTER, "2")
    shown(".preview", "draw 2 cards")

    shown("nav a", "Rules").click()
    shown("button", "rules.toml").click()
    shown(".rule-text textarea").send_keys("life = 9")
    shown(".english ins", "9 life")
    shown(".rule-effects .headlines .shift")

    shown("nav a", "Play").click()
    shown("button", "Start the game").click()
    Wait(firefox, GIVE_UP_SECONDS).until(lambda _: studio.get("game")["game"])
    shown("#area-play button", "Hint")
    shown("#saving button", "Save").click()
    shown("#toast", "Saved")
    pool = decklab.load_pool(home / "my-living-hell")
    assert (pool.rules["life"], pool.card("Ash Hound").text("effect")) == (9, "play: draw 2")
    with firefox.using_context(firefox.CONTEXT_CHROME):
        assert firefox.execute_script(_ERRORS, [studio.address]) == []
