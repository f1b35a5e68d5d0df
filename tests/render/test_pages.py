"""The report, replay and compare pages, driven in headless Chromium."""

import re

import pytest
from playwright.sync_api import expect

import decklab
from tests.render.efforts import TINY

pytestmark = pytest.mark.slow

SHOWN_CARDS = "#card-table tbody tr:not([hidden]) td:first-child > b"
A4_WIDTH = 718
ON_TOP = """(it) => { const box = it.getBoundingClientRect();
    return document.elementFromPoint(box.x + 2, box.y + 5) === it }"""

each_size = pytest.mark.parametrize("width", [390, 1280])


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def shown_cards(page):
    return page.locator(SHOWN_CARDS).all_text_contents()


@each_size
def test_the_report_fits_the_screen_and_shows_every_chart(report_folder, visit, width):
    page = visit(report_folder / "index.html", width)
    assert fits(page)
    drawn = page.evaluate("[...document.images].filter((image) => image.naturalWidth).length")
    assert drawn == len(list((report_folder / "charts").iterdir()))


def test_the_card_table_sorts_and_filters(report_folder, data, visit):
    page = visit(report_folder / "index.html")
    by_impact = [card["label"] for card in sorted(data["cards"], key=lambda card: -card["impact"])]
    assert shown_cards(page) == by_impact
    page.click("#first-sort")
    assert shown_cards(page)[0] == min(data["cards"], key=lambda card: card["impact"])["label"]
    page.get_by_role("button", name="Card", exact=True).click()
    page.fill("#card-search", "ROGUÉ")
    assert shown_cards(page) == ["Dark Rogue", "Rogue"]
    page.fill("#card-search", "holy")
    page.select_option("#card-type", "Ground")
    assert shown_cards(page) == ["Holy Ground (21)", "Holy Ground (22)"]
    assert page.text_content("#card-count") == "2 of 18 cards"


def test_the_filter_matches_beginnings_of_words_and_survives_back(report_folder, data, visit):
    page = visit(report_folder / "index.html")
    page.eval_on_selector("#card-0", "(row) => (row.dataset.words += ' Devil’s overpowered')")
    page.fill("#card-search", "devil's")
    assert shown_cards(page) == [data["cards"][0]["label"]]
    page.fill("#card-search", "red")
    red = {card["label"] for card in data["cards"] if card["colour"] == "red"}
    assert set(shown_cards(page)) == red
    # As a browser does on Back: the old text returns, with no input event.
    page.evaluate("search.value = 'witcher'; dispatchEvent(new Event('pageshow'))")
    page.wait_for_selector("#card-count:has-text('2 of')")
    assert set(shown_cards(page)) == {"Witcher", "Stone Witcher"}


@each_size
def test_the_page_opens_with_the_advice_in_the_jsons_order(report_folder, data, visit, width):
    page, changes = visit(report_folder / "index.html", width), data["advice"]["changes"]
    assert page.locator("h2").first.text_content() == "What to change"
    titles = [f"{number}. {change['text']}" for number, change in enumerate(changes, 1)]
    assert changes and page.locator(".edits h3").all_text_contents() == titles
    assert page.locator(".edits .card ins").all_text_contents() == [
        str(change["after"]) for change in changes if change["kind"] != "rule"
    ]
    rules = page.locator(".edits p:has-text('In rules.toml') > code")
    assert rules.all_text_contents() == [at["cell"] for at in changes if at["kind"] == "rule"]
    leading_first = sorted(data["findings"], key=lambda finding: not finding["leading"])
    assert page.locator(".findings p").all_text_contents() == [f["text"] for f in leading_first]


@each_size
def test_evidence_lands_on_its_card_whatever_the_filter(report_folder, data, visit, width):
    page = visit(report_folder / "index.html", width)
    links = "(links) => links.every((link) => document.querySelector(link.hash))"
    assert page.eval_on_selector_all("main a", links)
    page.fill("#card-search", "no such card")
    page.locator(".edits a").first.click()
    page.wait_for_timeout(100)
    name = page.locator("tr:target td > b")
    first = next(change for change in data["advice"]["changes"] if change["kind"] != "rule")
    assert name.text_content().startswith(first["name"])
    assert name.evaluate(ON_TOP)


def test_every_marked_term_has_a_meaning(report_folder, visit):
    page = visit(report_folder / "index.html", 390)
    assert page.eval_on_selector_all(
        ".term", "(all) => all.every((term) => term.popoverTargetElement)"
    )
    page.get_by_role("button", name="point", exact=True).click()
    assert "50% to 51%" in page.text_content(":popover-open")


def test_printing_cuts_no_table(report_folder, visit):
    page = visit(report_folder / "index.html", A4_WIDTH)
    page.emulate_media(media="print")
    cut = (
        "(box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1"
    )
    assert page.eval_on_selector_all(".scroll", f"(all) => all.filter({cut}).length") == 0


@each_size
def test_a_replay_keeps_still_and_back_closes_it_but_space_does_not(
    report_folder, data, visit, width
):
    page, game = visit(report_folder / "index.html", width), data["typical_games"][2]
    page.get_by_role("button", name="Watch").nth(2).click()
    assert page.text_content("dialog h2") == f"{game['deck']} vs {game['opponent']}"
    forward = page.get_by_role("button", name="Forward")
    places = []
    for key in ("Space", "ArrowDown", "ArrowDown", "ArrowDown", "End"):
        page.keyboard.press(key)
        places.append(forward.bounding_box())
    assert places == places[:1] * len(places)
    turns, decisions = game["turns"], game["decisions"]
    assert page.text_content(".counter") == f"Turn {turns} of {turns} · {decisions}/{decisions}"
    page.go_back()
    page.wait_for_selector("dialog", state="hidden")
    assert page.is_visible("h1")


@pytest.mark.parametrize(("pool", "players"), [("hallowed-grounds", 3), ("living-hell", 2)])
def test_the_replay_marks_attackers_targets_and_who_is_out(visit, tmp_path, pool, players):
    decks = decklab.load_pool(pool).decks()[:players]
    *decisions, _ = decklab.replay(decks, agent="heuristic", html=tmp_path / "game.html").to_dicts()
    page = visit(tmp_path / "game.html")
    marked = """(at) => { viewer.show(at); return [".attacker", ".target"].map(
        (role) => document.querySelector(`${role}:not(.player) :is(.name, b)`)
            ?.textContent ?? null) }"""
    for at, decision in enumerate(decisions, 1):
        attacker, target = page.evaluate(marked, at)
        assert (attacker is not None) == (decision["action"]["type"] == "attack")
        assert (
            page.locator(".target").count()
            == page.locator(".is-attack.arrow").count()
            == bool(attacker)
        )
        assert all(
            name in decision["text"]
            for name in (attacker, target)
            if name and "Castle" not in name and "teau" not in name
        )
    assert page.locator(".side.out").count() == players - 1
    assert ("guard\xa00" in page.text_content("main")) == (pool == "hallowed-grounds")


@pytest.mark.parametrize(("pool", "players"), [("hallowed-grounds", 3), ("living-hell", 2)])
def test_the_replay_page_steps_and_draws_life(visit, tmp_path, pool, players):
    decks = decklab.load_pool(pool).decks()[:players]
    *decisions, _ = decklab.replay(decks, agent="heuristic", html=tmp_path / "game.html").to_dicts()
    page = visit(tmp_path / "game.html", 390)

    def after(*keys):
        for key in keys:
            page.keyboard.press(key)
        # Only the table numbers the cards of one name.
        return re.sub(r" no\. \d+", "", " ".join(page.locator(".said li").all_text_contents()))

    assert after("ArrowRight", "ArrowRight", "ArrowLeft") == decisions[0]["text"]
    assert after("ArrowDown") == next(line["text"] for line in decisions if line["turn"] == 2)
    assert after("End").startswith(decisions[-1]["text"])
    assert after("Home", "ArrowLeft").endswith("goes first.")
    late = len(decisions) - 3
    page.fill("input[type=range]", str(late + 1))
    assert after() == decisions[late]["text"]
    lives = [f"{player['life']} life" for player in decisions[late]["state"]["players"]]
    assert page.locator(".life").all_text_contents() == [*lives[1:], lives[0]]
    lines = page.eval_on_selector_all(".graph path", "(all) => all.map((p) => p.getBBox().height)")
    assert len(lines) == players
    assert max(lines) > 0
    for part in (*page.locator(".side").all(), page.locator(".said"), page.locator(".controls")):
        expect(part).to_be_in_viewport(ratio=1)
    assert fits(page)


def test_a_replay_plays_by_itself_and_has_its_rules(visit, tmp_path):
    decks = decklab.load_pool("living-hell").decks()[:2]
    decklab.replay(decks, agent="heuristic", html=tmp_path / "game.html")
    page = visit(tmp_path / "game.html")
    page.get_by_role("button", name="Play", exact=True).click()
    page.locator(".spotlight").wait_for()
    page.wait_for_function("() => viewer.at >= 2")
    page.get_by_role("button", name="Pause").click()
    at = page.evaluate("viewer.at")
    page.get_by_role("button", name="Rules").click()
    assert "Each player starts with 20 life." in page.text_content(".table-sheet")
    page.keyboard.press("End")
    assert page.evaluate("viewer.at") == at


@each_size
def test_a_long_story_does_not_move_the_table(visit, tmp_path, width):
    decks = decklab.load_pool("living-hell").decks()[:2]
    *decisions, _ = decklab.replay(decks, agent="heuristic", html=tmp_path / "game.html").to_dicts()
    longest = max(decisions, key=lambda decision: len(decision["text"]))
    page = visit(tmp_path / "game.html", width)
    top = page.locator(".side").first.bounding_box()["y"]
    page.fill("input[type=range]", str(decisions.index(longest) + 1))
    told = [event["text"] for event in longest["events"] if not event["minor"]]
    assert len(told) > 2
    assert page.locator(".said li").all_text_contents()[: len(told)] == told
    assert page.locator(".side").first.bounding_box()["y"] == top


def test_the_compare_page_opens_a_game_before_and_after(hallowed, visit, tmp_path):
    changed = hallowed.with_changes({"Rogue.attack": 9})
    decklab.compare(hallowed, changed, out=tmp_path, effort=TINY, jobs=1)
    page = visit(tmp_path / "index.html", 390)
    assert fits(page)
    winners = set()
    for when in ("before", "after"):
        page.get_by_role("button", name=f"Watch {when}").click()
        assert page.text_content("dialog h2").endswith(when)
        winners.add(page.evaluate("viewer.game.verdict").split()[0])
        page.get_by_role("button", name="Close").click()
    assert len(winners) == 2


@each_size
def test_two_decks_are_compared_by_name_and_their_games_part(hallowed, visit, tmp_path, width):
    old, new = hallowed.deck("holy"), hallowed.deck("dread")
    decklab.compare(old, new, out=tmp_path, effort=TINY, jobs=1)
    page = visit(tmp_path / "index.html", width)
    assert fits(page)
    assert page.locator("thead th").all_text_contents()[1:3] == ["holy", "dread"]
    assert page.text_content("main > :last-child").startswith("dread is better than holy")
    page.get_by_role("button", name="Watch with dread").click()
    page.get_by_role("button", name="Go to where the games part").click()
    assert page.text_content(".said .parting") == "The two games part here."


def test_on_a_phone_a_link_lands_on_a_whole_card_with_its_verdict(report_folder, visit):
    page = visit(report_folder / "index.html", 390)
    page.locator(".findings a[href^='#card-']:visible, .deck-list a").first.click()
    page.wait_for_timeout(100)
    in_view = """(it) => { const box = it.getBoundingClientRect();
        return [[box.left + 2, box.top + 2], [box.right - 2, box.bottom - 2]].every(
            ([x, y]) => it.contains(document.elementFromPoint(x, y))) }"""
    assert page.is_visible("tr:target .verdict .tag")
    assert page.eval_on_selector_all("tr:target td", f"(all) => all.every({in_view})")


def test_a_ruling_is_shown_by_its_question_and_both_answers(report_folder, data, visit):
    shown = visit(report_folder / "index.html").locator(".rulings li").all_inner_texts()
    assert shown
    for ruling, text in zip(data["rulings"], shown, strict=True):
        assert all(ruling[key] in text for key in ("question", "answer", "other_answer"))
        assert ruling["option"] not in text
    texts = {row["subject"]: row["text"] for row in data["findings"] if row["kind"] == "ruling"}
    assert texts
    for ruling in (ruling for ruling in data["rulings"] if ruling["option"] in texts):
        assert all(ruling[key] in texts[ruling["option"]] for key in ("answer", "other_answer"))


def test_the_page_says_so_when_there_is_no_combination(report_folder, data, visit):
    assert data["combos"] == []
    lead = visit(report_folder / "index.html").inner_text("#combos .lead")
    assert lead.startswith("No combination was found")
