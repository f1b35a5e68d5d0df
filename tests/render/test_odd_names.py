"""Names that look like markup, formulas or paths stay plain text wherever they go."""

import base64
import csv
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

import decklab
from decklab.formats.writing import pool_files
from decklab.model.escaping import printable

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("tiny_effort")]

CARDS = {
    "1": "<i>Keep</i> &amp;",
    "11": "</script><i>x",
    "12": "$x$ $\\nope$",
    "13": "=1+1",
    "14": "_a",
    "15": "[bold]b[/bold]",
    "16": "\x1b[31mred",
    "23": "../x",
    "24": "龍の戦士",
    "25": "محارب",
    "26": '"><i>{{ 7 }}',
}
DECKS = {"dread": "<i>$x$ [bold]\x1b[31m", "holy": "=1+1 _龍"}
SHOWN = [printable(name) for card_id, name in CARDS.items() if card_id != "1"]


@pytest.fixture
def pool(hallowed, tmp_path):
    renamed = hallowed.with_cards(replace(hallowed.by_id[i], name=n) for i, n in CARDS.items())
    decks = [replace(hallowed.deck(name), pool=renamed) for name in DECKS]
    folder = tmp_path / "<i>pool"
    (folder / "decks").mkdir(parents=True)
    for name, text in pool_files(renamed, decks).items():
        (folder / name).write_text(text, "utf-8")
    for old, new in DECKS.items():
        (folder / f"decks/{old}.txt").rename(folder / f"decks/{new}.txt")
    return decklab.load_pool(folder)


def succeeded(ran, statuses=(0,)):
    assert ran.status in statuses, ran.err
    assert "\x1b" not in ran.out + ran.err
    return ran.out


def chart_texts(page, name):
    address = page.get_attribute(f"#chart-{name} img", "src")
    svg = ElementTree.fromstring(base64.b64decode(address.partition(",")[2]))
    return {node.text for node in svg.iter("{http://www.w3.org/2000/svg}text")}


def test_report(pool, run, visit, only_charts, tmp_path):
    only_charts("matchups", "card-impact", "impact-by-stats")
    said = succeeded(run("report", pool.folder, "--effort", "tiny", "--jobs", 1))
    assert all(printable(name) in said for name in DECKS.values())
    (out,) = (tmp_path / "reports").iterdir()

    for table in (out / "tables").iterdir():
        text = table.read_text("utf-8-sig")
        assert "\x1b" not in text
        assert not any(
            cell.startswith("=") for row in csv.reader(text.splitlines()) for cell in row
        )
    assert "'=1+1" in (out / "tables/cards.csv").read_text("utf-8-sig")

    page = visit(out / "index.html", 390)
    assert page.text_content("h1") == "Balance report: <i>pool"
    assert all(name in page.text_content("#card-table") for name in SHOWN)
    assert set(SHOWN) <= chart_texts(page, "card-impact")
    assert set(map(printable, DECKS.values())) <= chart_texts(page, "matchups")
    page.get_by_role("button", name="Watch").click()
    assert page.text_content("dialog h2") == " vs ".join(map(printable, DECKS.values()))
    assert page.locator("i").count() == 0


def test_replay(pool, run, visit, tmp_path):
    line = ["replay", *DECKS.values(), "--pool", pool.folder]
    assert printable(DECKS["dread"]) in succeeded(run(*line))
    succeeded(run(*line, "--html", "game.html"))
    page = visit(tmp_path / "game.html")
    assert "</script><i>x" in page.evaluate("viewer.game.faces.map((face) => face.name)")
    assert CARDS["1"] in page.text_content("main")
    assert "\x1b" not in page.text_content("main")
    assert page.locator("i").count() == 0


def test_a_built_deck_reads_back(pool, run):
    line = ["build", pool.folder, "--from", DECKS["dread"], "--max-swaps", 2, "--effort", "tiny"]
    said = succeeded(run(*line, "--jobs", 1, "--out", "built.txt"))
    deck = pool.deck("built.txt")
    assert not deck.problems
    assert sum(deck.counts.values()) == sum(pool.deck(DECKS["dread"]).counts.values())
    for card, copies in deck.entries():
        assert re.search(f"{copies} +{re.escape(printable(card.name))}", said)


def test_a_tuned_pool_reads_back(pool, run):
    line = ["tune", pool.folder, "--effort", "tiny", "--band", "25-75", "--jobs", 1]
    # With one card to move, the search is short and the patch must name it.
    locks = [word for card in pool.cards if card.id != "13" for word in ("--lock", card.id)]
    assert CARDS["13"] in succeeded(run(*line, *locks, "--out", "tuned"), statuses=(0, 1))
    tuned = decklab.load_pool("tuned")
    assert {card_id: tuned.by_id[card_id].name for card_id in CARDS} == CARDS
    assert [(d.name, d.counts) for d in tuned.decks()] == [(d.name, d.counts) for d in pool.decks()]
