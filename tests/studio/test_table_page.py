"""The table in a real browser. Any console error fails a test."""

import re
from itertools import count, cycle

import pytest
from playwright.sync_api import expect

import decklab
from decklab.games.bundled import bundled_pools
from decklab.run.match import checked_match
from decklab.web.seat import Seat
from tests.conftest import EXAMPLES
from tests.run.runs import GIVE_UP_SECONDS
from tests.studio.conftest import write_pool
from tests.studio.test_page import button, settled
from tests.studio.test_page import faults as faults

pytestmark = pytest.mark.slow

LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 390, "height": 844}
# Each game at each size. A built-in game has two pools, and they take one size each.
BUILT_IN = sorted(name for name in bundled_pools() if name not in EXAMPLES)
SITTINGS = [(name, size) for name in EXAMPLES for size in (LAPTOP, PHONE)]
SITTINGS += [(name, (LAPTOP, PHONE)[n % 2]) for n, name in enumerate(BUILT_IN)]
DUEL = {
    "game.toml": """format = 1
name = "Duel"
deck.size = 8
player = { life = 9, hand = { start = 8 }, empty_deck = "nothing" }
resources.mana = { each_turn = 2 }
zones.field = { limit = 3 }
combat = { style = "targets", waits = false }
keywords.taunt = "always: guard"
types.Beast = { stats = ["cost", "attack", "health"], goes_to = "field" }
""",
    "cards.csv": "name,type,cost,attack,health,keywords\n"
    "Wolf,Beast,2,3,3,\nDragon,Beast,9,9,9,taunt\nToad,Beast,2,1,2,\n",
    "decks/wolves.txt": "4 Wolf\n4 Dragon",
    "decks/toads.txt": "8 Toad",
}
# What does not lie whole in the window, or has had to be cut off.
OUT_OF_SIGHT = """() => [...document.querySelectorAll(
    ".side, .side .spot, .bar, .bar button, .tools button")].filter((part) => {
        const box = part.getBoundingClientRect();
        return box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight;
    }).concat(...document.querySelectorAll(".crowded")).map((part) => part.className)"""
# A button that confirms, or else a target, or else a card that glows: where a press lands on that.
NEXT_PRESS = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const part = all(".bar .primary:not(.ending)")[0] ?? all("[data-role=aim]").at(-1)
        ?? all("[data-role=ready], .opens").at(-1) ?? all(".bar .move")[0];
    const { left, top, width, height } = part.getBoundingClientRect();
    return [left + width / 2, left + 5, left + 2].map((x) => [x, top + height / 2])
        .find((point) => part.contains(document.elementFromPoint(...point))) }"""
# Once the server has answered.
STANDING = """() => document.querySelector("#area-play[aria-busy=false] .bar p") && [
    ".verdict", ".cancel", ".prompt", ".story"].find((part) => document.querySelector(part))"""
MOST_PRESSES = 600


@pytest.fixture
def sit(browser, faults):
    contexts = []

    def sit(studio, size=LAPTOP, motion="reduce"):
        context = browser.new_context(viewport=size, has_touch=size is PHONE, reduced_motion=motion)
        contexts.append(context)
        context.set_default_timeout(GIVE_UP_SECONDS * 1000)
        expect.set_options(timeout=GIVE_UP_SECONDS * 1000)
        context.on("console", lambda said: said.type != "error" or faults.append(said.text))
        context.on("weberror", lambda error: faults.append(error.error))
        page = context.new_page()
        page.goto(f"{studio.address}#play")
        return page

    yield sit
    for context in contexts:
        context.close()


@pytest.fixture
def duel(serve, home, short_lessons):
    studio = serve(write_pool(home / "duel", DUEL))
    studio.post("game/new", decks=["wolves", "toads"], agents=["heuristic"])
    return studio


def card(page, name, side="near"):
    return page.locator(f".{side} .piece[aria-label^='{name}']").first


def play_to_the_end(page, point, uses_keys):
    """The whole table stays in sight. `uses_keys` has an answer for each question of the game.

    Gives how many cards were picked up by pointer, and how many by keyboard.
    """
    is_by_keyboard, picked = False, [0, 0]
    for _ in range(MOST_PRESSES):
        standing = page.wait_for_function(STANDING).json_value()
        if standing == ".verdict":
            break
        if standing == ".story":
            page.keyboard.press("Escape")
            continue
        if standing == ".prompt":
            is_by_keyboard = next(uses_keys)
        picked[is_by_keyboard] += standing == ".cancel"
        assert page.evaluate(OUT_OF_SIGHT) == []
        if is_by_keyboard:
            page.keyboard.press("Enter")
        else:
            point(*page.evaluate(NEXT_PRESS))
    ending = re.compile(r"(VictoryYou win|Defeat.* wins) in turn .* if ")
    expect(page.locator(".verdict")).to_contain_text(ending)
    return picked


@pytest.mark.parametrize(
    ("pool", "size"), SITTINGS, ids=[f"{name}-{size['width']}" for name, size in SITTINGS]
)
def test_a_game_is_played_to_its_end_by_pointer_and_keyboard_in_turn(serve, sit, pool, size):
    page = sit(serve(pool), size)
    page.get_by_label("Played by").first.select_option("heuristic")
    if pool == "hallowed-grounds":
        page.get_by_label("Second opponent's deck").select_option("dusk")
    button(page, "Start the game").click()
    point = page.touchscreen.tap if size is PHONE else page.mouse.click
    assert min(play_to_the_end(page, point, cycle([True, False]))) > 0


def test_a_card_is_read_with_its_keyword_and_the_reason_that_it_cannot_be_played(sit, duel):
    for size in (LAPTOP, PHONE):
        page = sit(duel, size)
        dragon = page.locator(".hand .hindered").last
        (dragon.tap if size is PHONE else dragon.hover)()
        large = page.locator(".magnifier")
        expect(large).to_contain_text("It costs 9 mana, and you have 2 left.")
        expect(large).to_contain_text("Taunt This must be attacked before")
        expect(large).to_be_in_viewport(ratio=1)
        assert large.locator(".face").bounding_box()["width"] > dragon.bounding_box()["width"] * 1.5
        button(page, "Rules").click()
        expect(page.locator(".table-sheet")).to_contain_text("Each player starts with 9 life.")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_fight_is_foretold_and_then_shown(sit, duel, motion):
    page = sit(duel, motion=motion)
    page.evaluate(
        """() => { const usual = Element.prototype.animate; window.moved = 0;
        Element.prototype.animate = function (...all) {
            moved += 1; return usual.apply(this, all) } }"""
    )
    settled(page)
    page.keyboard.press("e")
    expect(page.locator(".spotlight")).to_contain_text(re.compile("toads plays.*Toad"))
    settled(page)
    card(page, "Wolf").click(position={"x": 9, "y": 40})
    assert page.locator(".near .zone .piece").count() == 0
    button(page, "Play Wolf").click()
    wolf, toad = page.locator(".near .zone .piece"), card(page, "Toad", "far")
    wolf.click()
    for target, label in (toad, "falls"), (page.locator(".far .player"), "9→6 life"):
        on_it = f".forecast[data-on='{target.get_attribute('data-spot')}']"
        expect(page.locator(on_it).first).to_have_text(label)
    name, note = page.locator(".far .who b").bounding_box(), page.locator(on_it).bounding_box()
    assert note["y"] >= name["y"] + name["height"]
    page.keyboard.press("Escape")
    wolf.focus()
    for key in ("Enter", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    expect(toad).to_be_focused()
    expect(page.locator(".outcome")).to_contain_text("toads' Toad no. 1 leaves play.")
    page.keyboard.press("Escape")
    wolf.drag_to(toad)
    page.wait_for_function(
        """() => [".arrow.is-attack", ".is-fallen"].every((at) => document.querySelector(at))
        && [...document.querySelectorAll(".change")].map((at) => at.textContent).join() === "−3,−1"
        """
    )
    expect(wolf).to_have_attribute("aria-label", "Wolf, cost 2, attack 3, health 2")
    assert bool(page.evaluate("moved")) == (motion != "reduce")
    page.locator(".far .pile", has_text="Graveyard").get_by_text("1").click()
    expect(page.locator(".table-sheet .name")).to_have_text(["Toad"])


def test_a_crowded_side_fits_a_phone(serve, sit, home):
    swarm = "name,type,cost,attack,health,effect\nEgg,Spawn,0,0,1,\n"
    swarm += 'Toad,Beast,1,1,1,play: create 30 "Egg"'
    rules = DUEL["game.toml"].replace("limit = 3", "limit = 80")
    rules += 'types.Spawn = { like = "Beast", token = true }\n'
    files = {"game.toml": rules, "cards.csv": swarm, "decks/toads.txt": "8 Toad"}
    folder = write_pool(home / "swarm", files)
    # Dealt here, since the studio would first have its players learn the game.
    seat = Seat(checked_match(decklab.load_pool(folder).decks() * 2, "random", 0))
    for _ in range(2):
        seat.move(1)
    page = sit(serve(folder), PHONE)
    page.route("**/api/game", lambda route: route.fulfill(json={"game": seat.to_json()}))
    page.reload()
    expect(page.locator(".near .zone .piece")).to_have_count(62)
    assert page.evaluate(OUT_OF_SIGHT) == []


def test_a_hint_is_taken_and_taken_back_and_a_reload_changes_nothing(sit, duel):
    page = sit(duel)
    settled(page)
    opening = page.locator(".near").inner_text()
    button(page, "Hint").click()
    expect(page.locator(".hint")).to_contain_text(re.compile(r"about \d+%"))
    with page.expect_response("**/game/move"):
        page.locator(".hinted").click()
    settled(page)
    log = page.locator(".log").inner_text()
    page.reload()
    expect(page.locator(".log")).to_have_text(log, use_inner_text=True)
    button(page, "Take back").click()
    expect(page.locator(".near")).to_have_text(opening, use_inner_text=True)


def test_the_review_marks_both_moves_loses_no_press_and_can_be_run_again(serve, sit, home):
    cards = "name,type,effect\nDoom,Spell,play: damage 30\nBalm,Spell,play: heal 1\n"
    studio = serve(write_pool(home, {"cards.csv": cards, "decks/a.txt": "3 Doom\n2 Balm"}))
    game = studio.post("game/new", decks=["a", "a"], agents=["heuristic"])["game"]
    for text in ("Play Balm", "End the turn"):
        move = [move["text"] for move in game["moves"]].index(text)
        game = studio.post("game/move", move=move)["game"]
    page = sit(studio)
    expect(page.locator(".verdict h2")).to_have_text("Defeat")
    button(page, "Review the game").click()
    expect(page.locator(".chances")).to_be_visible()
    page.locator(".costly").click()
    expect(page.locator(".bar")).to_contain_text("You chose: End the turnBetter: Play Doom")
    expect(page.locator("[data-role=better]")).to_contain_text("Doom")

    # While it works, a button that is held down outlasts the news of its progress.
    shares = count(1)
    running = {"number": 0, "state": "running", "stage": "Weighing"}
    page.route("**/game/review", lambda route: route.fulfill(json=running))
    page.route(
        "**/jobs/review", lambda route: route.fulfill(json=running | {"share": next(shares) / 99})
    )
    button(page, "Review again").click()
    button(page, "First step").click(delay=700)
    assert next(shares) > 2
    expect(page.locator(".log li:not(.turn-mark)")).to_have_text(re.compile("goes first"))
    button(page, "Step on").click()
    expect(page.locator(".stepper")).to_contain_text("Step 1 of")
    page.unroute_all(behavior="ignoreErrors")
    expect(page.locator(".costly")).to_have_count(1)
