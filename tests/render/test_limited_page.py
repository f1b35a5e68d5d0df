"""The page of a draft, in a real browser."""

import json

import pytest

import decklab
from tests.limited.conftest import FEW, with_cards

pytestmark = pytest.mark.slow

ODD = "<img src=x onerror=alert(1)> $x$"


@pytest.fixture(scope="module")
def page_file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("draft")
    odd = {"id": "9", "name": ODD, "type": "Brave", "colour": "red", "rarity": f"={ODD}"}
    pool = with_cards(
        "hallowed-grounds", folder / "pool", odd | {"attack": 20, "defense": 9, "cost": 1}
    )
    decklab.draft(pool, out=folder / "out", effort=FEW, agent="heuristic")
    return folder / "out" / "index.html"


def column(page, number):
    cells = page.locator(f"#card-table tbody tr:visible td:nth-child({number})")
    return [float(cell.get_attribute("data-value")) for cell in cells.all()]


@pytest.mark.parametrize("width", [1280, 375])
def test_it_opens_with_findings_fits_the_screen_and_shows_names_as_text(visit, page_file, width):
    page = visit(page_file, width)
    assert page.locator("h2").first.inner_text() == "Findings"
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.locator("#card-table tbody b").first.inner_text() == ODD
    for link in page.locator("a[href^='#']").all():
        assert page.locator(link.get_attribute("href")).count() == 1
    for term in page.locator(".term").all():
        assert page.locator(f"#{term.get_attribute('popovertarget')}").count() == 1


def test_the_table_sorts_and_filters(visit, page_file):
    page = visit(page_file)
    assert column(page, 2) == sorted(column(page, 2), reverse=True)
    page.get_by_role("button", name="Mean pick").click()
    assert column(page, 6) == sorted(column(page, 6), reverse=True)
    page.fill("#card-search", "green")
    assert page.inner_text("#card-count") == "6 of 19 cards"


def test_it_says_whether_a_card_wins_by_being_opened(visit, page_file):
    answer = json.loads(page_file.with_name("summary.json").read_text())["wins_by_opening"]
    assert visit(page_file).inner_text("#opening .lead") == answer["text"]
    assert "9" in answer["cards"] + answer["in_doubt"]


def test_every_figure_lies_in_an_interval_and_shows_it(visit, page_file):
    data = json.loads(page_file.with_name("summary.json").read_text())
    names = {"play_rate", "mean_pick", "opened", "share", "supplied"}
    for row in (*data["cards"], *data["archetypes"], *data["themes"]):
        for name in (name for name in names if row.get(name) is not None):
            assert row["intervals"][name]["low"] <= row[name] <= row["intervals"][name]["high"]
    # A rating's interval has the next column to itself.
    cells = visit(page_file).locator("td:not(.text, [data-title=Rating])").all_text_contents()
    figures = [text for text in cells if any(map(str.isdigit, text))]
    assert figures and all(" to " in text for text in figures)
