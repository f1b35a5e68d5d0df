"""Nothing that is typed in the page is lost, and nothing that is clicked is done twice."""

import pytest
from playwright.sync_api import expect

import decklab
from tests.studio.conftest import replace_in
from tests.studio.test_page import PHONE, button, fits, settled
from tests.studio.test_page import faults as faults
from tests.studio.test_page import visit as visit

pytestmark = pytest.mark.slow

# In one go, so that no time passes between the two.
TYPE_AND_SAVE = """(field, text) => {
  field.value = text;
  field.dispatchEvent(new Event("input"));
  field.dispatchEvent(new KeyboardEvent("keydown", { key: "s", ctrlKey: true, bubbles: true }));
}"""


def cell(page, column):
    return page.locator(f".editor [name={column}]")


def edit(page, card):
    page.get_by_title(f"Edit {card}", exact=True).click()


def double_click(page, target, between):
    """The page is drawn anew between the two clicks, which `between` waits for."""
    target.click()
    between()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)


def test_save_waits_for_the_last_key_and_writes_nothing_past_an_error(serve, visit, mine):
    page = visit(serve(mine), "cards")
    toast = page.locator("#toast")
    edit(page, "Cinder Imp")
    cell(page, "attack").fill("1")
    expect(page.locator(".preview ins")).to_have_text("1")
    cell(page, "attack").evaluate(TYPE_AND_SAVE, "12")
    expect(toast).to_contain_text("Saved cards.csv")
    assert decklab.load_pool(mine).card("Cinder Imp").stat("attack") == 12

    before = (mine / "cards.csv").read_bytes()
    cell(page, "effect").fill("")
    expect(button(page, "Revert to saved")).to_be_visible()
    cell(page, "effect").fill("play: dra")
    edit(page, "Ash Hound")
    cell(page, "attack").fill("6")
    page.keyboard.press("Control+s")
    expect(toast).to_contain_text("Nothing was saved, since Cinder Imp has an error")
    expect(cell(page, "effect")).to_have_value("play: dra")
    assert (mine / "cards.csv").read_bytes() == before
    button(page, "Discard what I typed").click()
    expect(cell(page, "effect")).to_have_value("play: damage 1")
    button(page, "Save").click()
    expect(toast).to_contain_text("Saved cards.csv")
    after = before.replace(b"Hound,Creature,4", b"Hound,Creature,6")
    assert (mine / "cards.csv").read_bytes() == after


def test_a_half_filled_card_waits_and_a_double_click_adds_it_once(serve, visit, mine):
    studio = serve(mine)
    page = visit(studio, "cards")
    button(page, "Add a card").click()
    cell(page, "name").fill("Ogre")
    cell(page, "type").select_option("Creature")
    cell(page, "attack").fill("5")
    edit(page, "Ash Hound")
    page.locator(".toolbar .primary").click()
    expect(cell(page, "attack")).to_have_value("5")
    button(page, "Save").click()
    expect(page.locator("#toast")).to_contain_text("the new card is not finished")
    expect(cell(page, "defense")).to_be_focused()
    cell(page, "defense").fill("4")
    expect(page.locator(".preview .name")).to_have_text("Ogre")
    double_click(page, button(page, "Add to the pool"), button(page, "Remove this card").wait_for)
    button(page, "Save").click()
    expect(page.locator("#toast")).to_contain_text("Saved cards.csv")
    assert decklab.load_pool(mine).card("Ogre").stat("attack") == 5


def test_what_is_typed_while_the_studio_is_stopped_is_there_after(serve, visit, mine, faults):
    studio = serve(mine)
    page = visit(studio, "cards")
    edit(page, "Ash Hound")
    studio.stop()
    cell(page, "attack").fill("8")
    expect(page.locator("#banner")).to_contain_text("The studio has stopped")
    page.close()
    again = visit(serve(mine), "cards")
    expect(again.get_by_title("Edit Ash Hound").locator("ins")).to_have_text("8")
    faults[:] = [fault for fault in faults if "net::ERR_" not in str(fault)]


def test_a_tab_that_has_fallen_behind_overwrites_nothing(serve, visit, mine):
    studio = serve(mine)
    page = visit(studio, "cards")
    page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")  # It stops looking.
    edit(page, "Ash Hound")
    studio.edit("Ash Hound", attack="7")
    cell(page, "attack").fill("9")
    expect(page.locator(".editor .error")).to_contain_text('has become "7"')
    cell(page, "attack").fill("8")
    expect(page.locator(".preview ins")).to_have_text("8")


def test_a_double_click_plays_one_card_and_an_old_tab_none(serve, visit, home):
    (home / "cards.csv").write_text("name,type,effect\nBalm,Spell,play: heal 1\n")
    (home / "decks").mkdir()
    (home / "decks/balms.txt").write_text("20 Balm")
    studio, new = serve(home), {"decks": ["balms", "balms"], "agents": ["random"]}
    studio.post("game/new", **new)
    page = visit(studio, "play")
    page.locator("[data-role=ready]").first.click()
    studio.post("game/new", **new)
    button(page, "Play Balm").click()
    settled(page)
    assert studio.get("game")["game"]["made"] == 0
    expect(page.locator("#toast")).to_contain_text("The game has moved on")
    page.locator("[data-role=ready]").nth(1).click()
    double_click(page, button(page, "Play Balm"), lambda: settled(page))
    settled(page)
    assert studio.get("game")["game"]["made"] == 1


def test_a_swap_is_made_once_and_its_claim_goes_when_a_card_changes(serve, visit, mine):
    (mine / "decks/aimless.txt").write_text(
        (mine / "decks/rush.txt").read_text("utf-8") + "3 Dud\n", "utf-8"
    )
    with (mine / "cards.csv").open("a") as cards:
        cards.write("Dud,Spell,,,play: lose 9,,3\n")
    studio = serve(mine)
    page = visit(studio, "decks")
    ideas = page.locator(".ideas")
    button(page, "Best swaps").click()
    button(page, "Swap").first.evaluate("swap => { swap.click(); swap.click(); }")
    expect(ideas).to_contain_text("Made")
    button(page, "Undo").click()
    expect(button(page, "Undo")).to_be_disabled()
    page.reload()
    expect(ideas).to_contain_text("points of wins")
    studio.edit("Dud", effect="play: damage 9")
    page.reload()
    expect(ideas).to_contain_text("no longer holds")
    expect(ideas).not_to_contain_text("points of wins")


def test_cards_and_decks_are_renamed_retyped_and_removed(serve, visit):
    folder = decklab.init("mine", "living-hell-legions")
    page = visit(serve(folder), "cards", PHONE)
    edit(page, "Ember")
    cell(page, "name").fill("")
    cell(page, "name").press_sequentially("Hot Coal")
    expect(page.locator(".editor h2")).to_have_text("Edit Hot Coal")
    cell(page, "type").select_option("Spell")
    cell(page, "type").select_option("Creature")
    expect(cell(page, "attack")).to_have_value("3")
    button(page, "Reword those cards").click()
    expect(page.locator("dialog")).to_contain_text('Was: play: create 1 "Hot Coal"')
    page.get_by_label("Kindler: Effect").fill("play: draw 1")
    assert fits(page)
    button(page, "Change the type").click()
    expect(page.locator(".preview .kind")).to_contain_text("Creature")
    button(page, "Close").click()
    edit(page, "Spark Tender")
    button(page, "Remove this card").click()
    expect(page.locator(".editor")).to_be_hidden()

    page.get_by_role("link", name="Decks").click()
    first, *others = decklab.load_pool(folder).deck_names
    button(page, "Rename").click()
    page.locator("dialog input").fill("zeal")
    button(page, "Rename it").click()
    expect(page.get_by_label("Deck", exact=True)).to_have_value("zeal")
    page.get_by_label("Deck", exact=True).select_option(others.pop())
    button(page, "Remove this deck").click()
    button(page, "Save").click()
    expect(page.locator("#toast")).to_contain_text(f"Removed decks/{first}.txt")
    pool = decklab.load_pool(folder)
    assert pool.deck_names == (*others, "zeal") and "Spark Tender" not in pool.by_id
    assert pool.card("Hot Coal").type == "Creature"
    assert pool.card("Kindler").text("effect") == "play: draw 1"
    assert not any(deck.problems for deck in pool.decks())


def test_a_clash_with_the_disk_is_chosen_in_the_page(serve, visit, mine):
    studio = serve(mine)
    studio.edit("Ash Hound", attack="6", defense="6")
    replace_in(mine / "cards.csv", "Hound,Creature,4,1", "Hound,Creature,7,7")
    page = visit(studio, "cards")
    button(page, "Show both").click()
    page.get_by_role("group", name="Ash Hound: Defense").get_by_label("On disk: 7").check()
    button(page, "Keep both").click()
    expect(page.locator("#banner")).to_be_empty()
    assert studio.card("Ash Hound")["saved"] == {"attack": "7"}


def test_the_private_file_leads_a_browser_to_the_page(serve, browser, mine, tmp_path):
    serve(mine)
    (door,) = tmp_path.glob("state/studio/*/open.html")
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(door.as_uri(), wait_until="commit")
        page.get_by_title("Edit Ash Hound").wait_for()
