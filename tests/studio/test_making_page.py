"""Making a game in a real browser: from a sheet, through its rules and cards, to a saved edit."""

import re
from itertools import repeat

import pytest
from playwright.sync_api import expect

import decklab
from tests.studio.conftest import replace_in
from tests.studio.sheets import SMUGGLERS
from tests.studio.test_page import DESKTOP, MARKUP, PHONE, button, fits, press, tab_to
from tests.studio.test_page import faults as faults
from tests.studio.test_page import visit as visit
from tests.studio.test_table_page import play_to_the_end

pytestmark = pytest.mark.slow

_OVER_THE_EDGE = """() => [...document.querySelectorAll("header *, main *")]
    .filter((at) => at.checkVisibility() && at.getBoundingClientRect().right > innerWidth + 1)
    .map((at) => at.outerHTML.slice(0, 80))"""

_DRAGGED_FILE = """([name, text]) => {
    const data = new DataTransfer(); data.items.add(new File([text], name)); return data }"""


def go_to(page, area):
    page.get_by_role("navigation").get_by_role("link", name=area).click()


def named(page, name):
    return page.locator(f'[name="{name}"]')


def rules_text(page):
    return page.locator(".rule-text textarea")


@pytest.mark.parametrize("width", [DESKTOP, PHONE])
def test_a_sheet_becomes_a_played_game_and_a_saved_edit(serve, visit, home, short_lessons, width):
    """At a desk the sheet is dropped and keys do the rest. On a phone it is all by pointer."""
    page = visit(serve(None), "", width)

    def use(target):
        press(page, target) if width == DESKTOP else target.click()

    name = "Star Smugglers.csv"
    if width == DESKTOP:
        dragged = page.evaluate_handle(_DRAGGED_FILE, [name, SMUGGLERS])
        page.locator(".drop").dispatch_event("drop", {"dataTransfer": dragged})
    else:
        with page.expect_file_chooser() as chooser:
            use(button(page, "Choose a file"))
        chooser.value.set_files(
            {"name": name, "mimeType": "text/csv", "buffer": SMUGGLERS.encode()}
        )
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("nobody can score yet")
    for role, header in {"cost": "Fuel", "attack": "Guns"}.items():
        dialog.locator(f"[data-key={role}]").select_option(label=header)
    expect(dialog).to_contain_text('"Hull" is played as a creature\'s health')
    use(button(page, "Make the game"))

    expect(page.locator(".english")).to_contain_text("Each player starts with 25 life.")
    named(page, "player.life").fill("8")
    expect(page.locator(".english ins")).to_have_text("Each player starts with 8 life.")
    expect(page.locator(".rule-effects .headlines .sure").first).to_contain_text("▼")

    go_to(page, "Cards")
    expect(page.locator(".face .prose").first).to_have_text("When this dies, draw a card.")
    use(button(page, "Write the next"))
    expect(page.locator(".written")).to_contain_text("<b>Finders</b> keepers.")
    for typed, word in [("destro", "destroyed"), (": dr", "draw")]:
        page.keyboard.type(typed)
        option = page.get_by_role("option", selected=True).filter(has_text=word)
        option.wait_for()
        page.keyboard.press("Enter") if width == DESKTOP else option.click()
    page.keyboard.type("1")
    expect(named(page, "effect")).to_have_value("destroyed: draw 1")
    expect(page.locator(".preview")).to_contain_text("you draw a card")

    go_to(page, "Play")
    page.emulate_media(reduced_motion="reduce")
    use(button(page, "Start the game"))
    assert max(play_to_the_end(page, page.mouse.click, repeat(width == DESKTOP))) > 0

    go_to(page, "Rules")
    file = home / "star-smugglers" / "game.toml"
    before = file.read_text()
    use(button(page, "Save"))
    expect(page.locator("#toast")).to_contain_text("Saved cards.csv, game.toml.")
    assert file.read_text() == before.replace("life = 25", "life = 8")
    assert decklab.load_pool(file.parent).card("Salvage Tug").text("effect") == "destroyed: draw 1"


def test_a_fault_in_the_rules_is_shown_kept_and_waited_for(serve, visit, mine):
    page = visit(serve(mine), "rules")
    tab_to(page, named(page, "life"))
    page.keyboard.type("3")
    expect(page.locator(".english ins")).to_contain_text("3 life")
    page.keyboard.type("x")
    expect(page.locator(".choice .problems")).to_contain_text('cannot be "3x"')
    button(page, "Discard what I typed").click()
    expect(named(page, "life")).to_have_value("20")
    expect(page.locator(".unsaved")).to_have_text("No unsaved edits")

    button(page, "rules.toml").click()
    rules_text(page).fill(text := f"# {MARKUP}\nliffe = 9\n")
    expect(page.locator(".faults")).to_contain_text('Line 2: "liffe" is not an option')
    expect(page.locator(".lines .faulty")).to_have_text("liffe = 9")
    go_to(page, "Decks")
    page.reload()
    button(page, "Save").click()
    expect(page.locator("#toast")).to_contain_text("Nothing was saved")
    expect(rules_text(page)).to_have_value(text)
    assert not (mine / "rules.toml").exists() and not page.locator("main img").count()
    rules_text(page).fill(text := text.replace("liffe", "life"))
    page.keyboard.press("Control+s")
    expect(page.locator("#toast")).to_contain_text("Saved rules.toml")
    assert (mine / "rules.toml").read_text() == text


def test_a_keyword_is_added_while_words_are_on_offer_and_one_in_use_stays(serve, visit):
    page = visit(serve("mana-duel"), "rules")
    button(page, "Add a keyword").click()
    page.keyboard.type("zeal")
    page.keyboard.press("Tab")
    page.keyboard.type("attacks: draw 1 ")
    page.get_by_role("listbox").wait_for()
    button(page, "Add it").click()
    expect(page.locator(".english ins")).to_have_text("Zeal: When this attacks, you draw a card.")
    button(page, "Remove the keyword taunt").click()
    expect(page.locator("#toast")).to_contain_text(re.compile("not removed.*cards.csv, line"))
    button(page, "Remove the keyword zeal").click()
    expect(named(page, "keywords.zeal")).to_have_count(0)
    expect(page.locator(".unsaved")).to_have_text("No unsaved edits")


def test_a_text_that_was_typed_on_an_older_version_does_not_replace_the_newer(serve, visit, mine):
    (mine / "rules.toml").write_text("life = 9\n")
    studio = serve(mine)
    page = visit(studio, "rules")
    button(page, "rules.toml").click()
    replace_in(mine / "rules.toml", "9", "11")
    assert studio.pool["rules"]["files"][0]["text"] == "life = 11\n"
    rules_text(page).fill("life = 9\n# Mine.\n")
    expect(page.locator(".faults")).to_contain_text("changed elsewhere")
    expect(rules_text(page)).to_have_value("life = 9\n# Mine.\n")
    assert studio.pool["unsaved"] == 0


def test_an_example_gets_a_card_that_is_tried_and_costed(serve, visit, home):
    studio = serve(None)
    page, other = visit(studio, ""), visit(studio, "")
    other.get_by_role("heading", name="Open a pool").wait_for()
    page.get_by_role("button", name="Mana Duel").click()
    button(page, "Make a copy").click()
    button(page, "Add a card").click()
    other.evaluate("dispatchEvent(new Event('focus'))")
    expect(other.locator("#pool-name")).to_have_text("my-mana-duel")
    other.close()

    named(page, "type").select_option("Minion")
    for column, text in {"name": "Colossus", "cost": "0", "attack": "5", "health": "5"}.items():
        page.locator(f".editor [name={column}]").fill(text)
    page.locator(".editor").get_by_role("button", name="Reference").click()
    page.get_by_label("Search the reference").fill("gain mana")
    button(page, "Use play: gain 1 mana").click()
    expect(page.locator(".preview")).to_contain_text("you gain 1 mana")
    button(page, "Add to the pool").click()
    expect(page.locator(".trial")).to_contain_text(re.compile(r"wins [5-9]\d\.\d%.*Tried in"))
    button(page, "Find its fair cost").click()
    take = page.get_by_role("button", name="Set Cost to")
    fair = take.inner_text().split()[-1]
    take.click()
    expect(page.locator(".curve .fair")).to_contain_text("now, fair")
    assert studio.card("Colossus")["cells"]["cost"] == fair != "0"
    page.locator(".editor [name=attack]").fill("1")
    expect(page.locator(".curve")).to_have_count(0)


def test_on_a_phone_save_and_undo_stay_in_reach_and_nothing_runs_off_the_edge(serve, visit, home):
    studio = serve(decklab.init(home / ("long-" * 12), "blockers"))
    studio.post("card", id=studio.pool["cards"][-1]["id"], cells={"name": "W" * 60})
    page = visit(studio, "cards", PHONE)
    for step in [
        *(button(page, "Table"), page.locator(".pick").last, button(page, "Close")),
        *(page.get_by_role("link", name=name) for name in ("Decks", "Print proxies", "Rules")),
        *(button(page, name) for name in ("game.toml", "English", "Results")),
        page.locator(".brand"),
    ]:
        step.click()
        page.locator("main > :visible > *").first.wait_for()
        page.evaluate("scrollTo(0, 9999)")
        assert fits(page) and page.evaluate(_OVER_THE_EDGE) == []
        for name in ("Save", "Undo"):
            expect(button(page, name)).to_be_in_viewport(ratio=1)
            button(page, name).click(trial=True)
