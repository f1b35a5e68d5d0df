"""The page in a real browser, in both games and at both sizes. Any console error fails a test."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import decklab
from decklab.web.questions import Questions
from tests.render.efforts import FOR_PAGES
from tests.run.runs import GIVE_UP_SECONDS

pytestmark = pytest.mark.slow

DESKTOP, PHONE = 1360, 390
# For each game: a card with an Attack of 4, a deck that holds it, and a new card's cells.
GAMES = {
    "hallowed-grounds": (
        "Warlock",
        "dread",
        {"Colour": "red", "Attack": "1", "Defense": "2", "Cost": "3"},
    ),
    "living-hell": ("Ash Hound", "rush", {"Effect": "play: draw 1"}),
}
MARKUP = '<img src=x onerror="document.title=1">'
MOST_TABS = 80

everywhere = pytest.mark.parametrize(
    ("game", "width"), [(g, w) for g in GAMES for w in (DESKTOP, PHONE)]
)


@pytest.fixture
def faults():
    found = []
    yield found
    assert found == []


@pytest.fixture
def visit(browser, serve, faults):
    context = browser.new_context()
    context.set_default_timeout(GIVE_UP_SECONDS * 1000)
    expect.set_options(timeout=GIVE_UP_SECONDS * 1000)
    context.on("console", lambda said: said.type != "error" or faults.append(said.text))
    context.on("weberror", lambda error: faults.append(error.error))

    def visit(studio, area, width=DESKTOP):
        page, own = context.new_page(), ("data:", studio.address)
        page.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(f"{studio.address}#{area}")
        return page

    yield visit
    context.close()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def tab_to(page, target):
    target.wait_for()
    for _ in range(MOST_TABS):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {target}.")


def press(page, target):
    tab_to(page, target)
    page.keyboard.press("Enter")


def settled(page):
    """Waits for the server's answer, and skips the other side's turn."""
    expect(page.locator("#area-play")).to_have_attribute("aria-busy", "false")
    if button(page, "Skip ahead").count():
        page.keyboard.press("Escape")
    page.locator(".prompt, .stepper").wait_for()


@everywhere
def test_a_card_is_found_edited_and_saved(serve, visit, game, width):
    folder, (card, *_) = decklab.init("mine", game), GAMES[game]
    page = visit(serve(folder), "cards", width)
    expect(page.locator(".matchup")).to_have_count(6)
    page.get_by_label("Search cards").fill(card.upper()[:-1])
    button(page, "Table").click()
    page.get_by_title(f"Edit {card}", exact=True).click()
    attack = page.get_by_label("Attack", exact=True)
    attack.fill("lots")
    expect(page.locator(".editor .error")).to_contain_text('"lots"')
    page.reload()
    expect(attack).to_have_value("lots")
    attack.fill("9")
    expect(page.locator(".preview ins")).to_have_text("9")
    expect(page.locator(".shift").first).to_be_visible()
    assert fits(page)
    button(page, "Close").click()
    button(page, "Undo").click()
    expect(button(page, "Save")).to_be_disabled()
    button(page, "Redo").click()
    button(page, "Save").click()
    expect(page.locator("#toast")).to_contain_text("Saved cards.csv")
    assert decklab.load_pool(folder).card(card).stat("attack") == 9 and fits(page)


@everywhere
def test_a_deck_is_built_improved_and_printed(serve, visit, game, width):
    folder, (card, *_) = decklab.init("mine", game), GAMES[game]
    page = visit(serve(folder), "decks", width)
    button(page, "New deck").click()
    page.get_by_label("Name").fill("own")
    button(page, "Make it").click()
    button(page, "Paste a list").click()
    page.get_by_label("Deck list").fill(f"1 {card}\n2 Nonesuch")
    button(page, "Use this list").click()
    expect(page.locator("dialog .error")).to_contain_text("Line 2")
    page.get_by_label("Deck list").fill(f"1 {card}")
    button(page, "Use this list").click()
    page.get_by_title(f"Add {card}", exact=True).click()
    expect(page.locator(".standing")).to_contain_text("Not legal2 cards")
    expect(page.locator(".standing")).to_be_in_viewport()
    button(page, "Complete it").click()
    button(page, "Add these cards").click()
    expect(page.locator(".standing")).to_contain_text(re.compile("✓ Legal.*opening hand"))
    expect(page.locator(".help .matchup")).to_have_count(4)
    button(page, "Best swaps").click()
    expect(page.locator(".ideas")).to_contain_text(re.compile("Together these|No swap"))
    assert fits(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Cockatrice").click()
    download.value.save_as("own.cod")
    button(page, "Save").click()
    expect(page.locator("#toast")).to_contain_text("Saved decks/own.txt")
    pool = decklab.load_pool(folder)
    counts = pool.own_decks("own")[0].counts
    assert pool.deck("own.cod").counts == counts and counts[pool.card(card).id] >= 2
    page.get_by_role("link", name="Print proxies").click()
    expect(page.locator(".sheet .face")).to_have_count(sum(counts.values()))
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == -(
        -sum(counts.values()) // 9
    )


def test_practice_before_a_game_is_shown_and_holds_up_no_edit(serve, visit, mine, endless_practice):
    page = visit(serve(mine), "play")
    button(page, "Start the game").click()
    expect(page.locator("#area-play .working")).to_contain_text("Practising")
    page.locator("#area-play .working button").dispatch_event("click")
    button(page, "Start the game").click()
    expect(page.locator("#area-play .working")).to_contain_text("Practising")
    page.get_by_role("link", name="Decks").click()
    page.get_by_title("Add Hellfire").click()
    button(page, "Save").click()
    expect(page.locator("#toast")).to_contain_text("Saved decks/")
    page.get_by_role("link", name="Play").click()
    endless_practice.ended.set()
    expect(page.locator(".log")).to_contain_text("goes first")


@pytest.mark.parametrize("game", GAMES)
def test_each_area_works_by_keyboard_alone(serve, visit, game):
    folder, (_, _, cells) = decklab.init("mine", game), GAMES[game]
    page = visit(serve(folder), "cards")
    press(page, button(page, "Add a card"))
    page.keyboard.type("Novice")
    for column, text in cells.items():
        tab_to(page, page.locator(".editor").get_by_label(column, exact=True))
        page.keyboard.type(text)
    expect(page.locator(".preview .name")).to_have_text("Novice")
    press(page, button(page, "Add to the pool"))
    expect(page.locator(".editor h2")).to_have_text("Edit Novice")
    page.keyboard.press("Escape")
    expect(page.get_by_title("Edit Novice")).to_be_focused()

    press(page, page.get_by_role("link", name="Decks"))
    tab_to(page, page.locator("#area-decks .pick").first)
    page.keyboard.press("End")
    page.keyboard.press("Enter")
    expect(button(page, "Take out Novice")).to_be_visible()
    page.keyboard.press("Control+z")
    page.keyboard.press("Control+s")
    expect(page.locator("#toast")).to_contain_text("Saved cards.csv.")

    press(page, page.get_by_role("link", name="Play"))
    press(page, button(page, "Start the game"))
    settled(page)
    for _ in range(6):
        before = page.locator(".log").inner_text()
        expect(page.locator("#area-play button:focus")).to_have_count(1)
        page.keyboard.press("Enter")
        if button(page, "Cancel").count():
            page.keyboard.press("Enter")
        settled(page)
        assert page.locator(".log").inner_text() != before


def test_advice_is_taken_or_left_and_the_report_opens(serve, visit):
    studio = serve("hallowed-grounds", FOR_PAGES)
    page = visit(studio, "cards")
    button(page, "Ask for advice").click()
    to_a_card = page.locator(".edit:has(.face)").first
    button(to_a_card, "Take").click()
    expect(to_a_card).to_contain_text("Taken")
    button(page, "Leave").first.click()
    edit = next(at for at in studio.finished("advice")["result"]["changes"] if at["id"])
    (edited,) = (card for card in studio.pool["cards"] if card["saved"])
    assert (edited["id"], edited["cells"][edit["stat"]]) == (edit["id"], str(edit["after"]))
    with page.expect_popup() as report:
        page.get_by_role("link", name="Open the full report").click()
    expect(report.value.locator("body")).to_contain_text(edit["why"])


@pytest.mark.parametrize(
    ("game", "option"), [("hallowed-grounds", "max_copies"), ("race", "deck.copies")]
)
def test_an_advised_rule_is_taken_and_put_back(serve, visit, monkeypatch, tmp_path, game, option):
    folder = shutil.copytree(decklab.load_pool(game).folder, tmp_path / game)
    if (rulebook := folder / "game.toml").exists():
        rulebook.write_text(re.sub(r"(?m)^copies = .*\n", "", rulebook.read_text()))
    rule = {"kind": "rule", "id": "", "stat": option, "after": 9, "text": "At most 9 copies"}
    monkeypatch.setattr(Questions, "advice", lambda *_: [{"changes": [rule], "matchups": []}])
    studio = serve(folder)
    page = visit(studio, "cards")
    button(page, "Ask for advice").click()
    for press, then, most in ("Take", "Put it back", 9), ("Put it back", "Take", None):
        button(page, press).click()
        expect(button(page, then)).to_be_visible()
        assert most in {card["most"] for card in studio.pool["cards"]}
    studio.post("rules/choice", at=option, text="10")
    assert not studio.pool["answers"][0]["result"]


def test_card_text_stays_text_in_every_area(serve, visit, mine):
    for file in (mine / "cards.csv", *mine.glob("decks/*")):
        name = '"{}"'.format(MARKUP.replace('"', '""')) if file.suffix == ".csv" else MARKUP
        file.write_text(
            file.read_text(encoding="utf-8").replace("Ash Hound", name), encoding="utf-8"
        )
    (mine / "decks" / "a.txt").write_text(f"3 {MARKUP}\n3 Soot Bat")
    studio = serve(mine)
    studio.post("game/new", decks=["a", "rush"], agents=["random"])
    for area in ("cards", "decks", "proxies", "play"):
        page = visit(studio, area)
        expect(page.locator(f"#area-{area}")).to_contain_text(MARKUP)
        assert page.locator("main img").count() == 0


def test_a_change_on_disk_is_shown_beside_the_edits(serve, visit, mine):
    studio = serve(mine)
    studio.edit("Ash Hound", attack="6")
    page = visit(studio, "cards", PHONE)
    expect(button(page, "Save")).to_be_enabled()
    Path(mine, "decks", "weapons.txt").unlink()
    button(page, "Save").click()
    expect(page.locator(".both li")).to_have_text(["weapons: removed", "Ash Hound: Attack 4 to 6"])
    button(page, "Keep both").click()
    expect(page.locator(".matchup")).to_have_count(3)


def test_a_pool_with_no_decks_says_what_to_do(serve, visit, mine):
    shutil.rmtree(mine / "decks")
    studio = serve(mine)
    for area, text in ("decks", "no deck yet"), ("play", "no legal deck"), ("cards", "generated"):
        expect(visit(studio, area).locator(f"#area-{area}")).to_contain_text(text)


def test_a_server_that_has_gone_is_named(serve, visit, mine, faults):
    studio = serve(mine)
    page = visit(studio, "decks")
    page.locator(".overall").wait_for()
    studio.stop()
    page.get_by_title("Add Hellfire").click()
    expect(page.locator("#banner")).to_contain_text("The studio has stopped")
    page.close()
    faults[:] = [fault for fault in faults if "net::ERR_" not in str(fault)]
