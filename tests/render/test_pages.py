"""The report, replay and compare pages, driven in headless Chromium."""

import pytest

import decklab
from tests.render.efforts import TINY

pytestmark = pytest.mark.slow

SHOWN_CARDS = "#card-table tbody tr:not([hidden]) td:first-child"


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def shown_cards(page):
    return page.locator(SHOWN_CARDS).all_text_contents()


@pytest.mark.parametrize("width", [390, 1280])
def test_the_report_fits_the_screen_and_shows_every_chart(report_folder, visit, width):
    page = visit(report_folder / "index.html", width)
    assert fits(page)
    drawn = page.evaluate("[...document.images].filter((image) => image.naturalWidth).length")
    assert drawn == len(list((report_folder / "charts").iterdir()))


def test_the_card_table_sorts_and_filters(report_folder, data, visit):
    page = visit(report_folder / "index.html")
    by_impact = [card["label"] for card in sorted(data["cards"], key=lambda card: -card["impact"])]
    assert shown_cards(page) == by_impact
    page.click("#impact-heading")
    assert shown_cards(page)[0] == min(data["cards"], key=lambda card: card["impact"])["label"]
    page.get_by_role("button", name="Card", exact=True).click()
    page.fill("#card-search", "ROGUÉ")
    assert shown_cards(page) == ["Dark Rogue", "Rogue"]
    page.fill("#card-search", "holy")
    page.select_option("#card-type", "Ground")
    assert shown_cards(page) == ["Holy Ground (21)", "Holy Ground (22)"]
    assert page.text_content("#card-count") == "2 of 18 cards"


def test_findings_link_to_charts_and_matchups_open_replays(report_folder, data, visit):
    page = visit(report_folder / "index.html")
    targets = page.eval_on_selector_all(
        ".findings a", "(links) => links.map((link) => document.querySelector(link.hash).tagName)"
    )
    assert targets == ["FIGURE"] * len(data["findings"])
    page.locator(".findings a").first.click()
    assert page.get_attribute(":target", "id") == f"chart-{data['findings'][0]['chart']}"

    game = data["typical_games"][2]
    page.get_by_role("button", name="Watch").nth(2).click()
    assert page.text_content("dialog h2") == f"{game['deck']} vs {game['opponent']}"
    page.keyboard.press("End")
    assert page.text_content(".counter").endswith(f" {game['decisions']}/{game['decisions']}")
    page.keyboard.press("Escape")
    assert not page.is_visible("dialog")


@pytest.mark.parametrize(("pool", "players"), [("hallowed-grounds", 3), ("living-hell", 2)])
def test_the_replay_page_steps_and_draws_life(visit, tmp_path, pool, players):
    decks = decklab.load_pool(pool).decks()[:players]
    *decisions, _ = decklab.replay(decks, html=tmp_path / "game.html").to_dicts()
    page = visit(tmp_path / "game.html", 390)

    def after(*keys):
        for key in keys:
            page.keyboard.press(key)
        return " ".join(page.locator(".said li").all_text_contents())

    assert after("ArrowRight", "ArrowRight", "ArrowLeft") == decisions[0]["text"]
    assert after("ArrowDown") == next(line["text"] for line in decisions if line["turn"] == 2)
    assert after("End").startswith(decisions[-1]["text"])
    assert after("Home", "ArrowLeft").endswith("goes first.")
    late = len(decisions) - 3
    page.fill("input[type=range]", str(late + 1))
    assert after() == decisions[late]["text"]
    lives = [f"{player['life']} life" for player in decisions[late]["state"]["players"]]
    assert page.locator(".life").all_text_contents() == lives
    lines = page.eval_on_selector_all("svg path", "(all) => all.map((p) => p.getBBox().height)")
    assert len(lines) == players
    assert max(lines) > 0
    assert fits(page)


@pytest.mark.parametrize("width", [390, 1280])
def test_a_long_story_does_not_move_the_table(visit, tmp_path, width):
    decks = decklab.load_pool("living-hell").decks()[:2]
    *decisions, _ = decklab.replay(decks, html=tmp_path / "game.html").to_dicts()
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
