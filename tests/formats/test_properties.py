"""Generated pools and decks survive saving, and no file breaks the readers."""

import csv
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from decklab.errors import DecklabError
from decklab.formats.decks.writer import deck_text
from decklab.formats.pool_reader import read_pool
from decklab.formats.writing import pool_files
from decklab.model.escaping import spreadsheet_text
from decklab.model.pool import Deck
from decklab.model.spelling import fold, one_line
from tests.formats.samples import (
    CLEAN,
    ROWS,
    SCHEMAS,
    cod,
    delimited,
    ods,
    pool_named,
    pool_of,
    save,
    unzipped,
    xlsx,
    zipped,
)

pytestmark = pytest.mark.slow

quick = settings(
    max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)

FRAGMENTS = [
    *("Imp", "imp", "2", "x", "x2", "(1)", "(c0)", "c1", "(SET)", "|", "#", "//", "Sideboard"),
    *("SB:", "Deck", "=1+1", "'", '"', "-", "@", "../", "<b>", "[bold]", "$x$", "\x1b[0m", "龍"),
    *("é", ",", ";", " ", "name", "count", "NA", "<zone ", "."),
]
LETTERS = st.characters(categories=["L", "N", "P", "S"])
hostile = (
    st.lists(st.sampled_from(FRAGMENTS) | LETTERS, min_size=1, max_size=4)
    .flatmap(lambda parts: st.sampled_from(["".join(parts), " ".join(parts)]))
    .map(one_line)
    .filter(fold)
)
names = st.lists(hostile, min_size=1, max_size=6)
stats = st.integers(0, 9999)

text_dialects = st.builds(
    lambda encoding, **dialect: lambda rows: delimited(rows, **dialect).encode(encoding),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    delimiter=st.sampled_from(",;\t"),
    lineterminator=st.sampled_from(["\n", "\r\n", "\r"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
dialects = text_dialects | st.sampled_from([xlsx, ods])
# XML cannot hold an escape character.
cell_names = hostile.filter(lambda name: "\x1b" not in name)


@quick
@given(st.lists(st.tuples(cell_names, stats, stats), min_size=1, max_size=5), dialects, st.data())
def test_a_pool_and_a_deck_read_the_same_in_any_dialect(cards, dialect, data):
    order = data.draw(st.permutations(range(6)))
    rows = [[n, spreadsheet_text(c[0]), "Brave", "red", *c[1:]] for n, c in enumerate(cards)]
    counts = [["id", "name", "qty"], *([row[0], row[1], row[0] + 1] for row in rows)]
    with tempfile.TemporaryDirectory() as name:
        pool = pool_of(Path(name), dialect([[row[i] for i in order] for row in [ROWS[0], *rows]]))
        deck = pool.deck(save(Path(name), "deck.csv", dialect(counts)))
    assert [(card.name, card.stat("attack"), card.stat("defense")) for card in pool.cards] == cards
    assert (deck.counts, deck.problems) == ({str(n): n + 1 for n in range(len(cards))}, ())


@quick
@given(names, hostile, stats, st.data())
def test_what_is_written_reads_back(card_names, title, attack, data):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        pool = pool_named(folder, *map(spreadsheet_text, card_names))
        pool = pool.with_changes({"c0.attack": attack}).with_rules({"max_copies": 4})
        deck = Deck(title, pool, {card.id: data.draw(st.integers(0, 3)) for card in pool.cards})
        for path, text in pool_files(pool, [deck]).items():
            save(folder / "out", path, text)
        again = read_pool(folder / "out", SCHEMAS)
        decks = [*again.decks(), again.deck(save(folder, "deck.txt", deck_text(deck, title)))]
    assert [card.name for card in again.cards] == card_names
    assert (again.cards, again.rules) == (pool.cards, pool.rules)
    assert [(each.counts, each.problems) for each in decks] == [(deck.counts, ())] * 2
    assert [pool.card(pool.label(card)) for card in pool.cards] == list(pool.cards)


@st.composite
def damaged(draw, sound):
    start = draw(st.integers(0, len(sound)))
    patch = draw(st.binary(max_size=4) | st.sampled_from(FRAGMENTS).map(str.encode))
    return sound[:start] + patch + sound[start + draw(st.integers(0, 8)) :]


@st.composite
def damaged_inside(draw, workbook, part):
    parts = unzipped(workbook)
    return zipped(parts | {part: draw(damaged(parts[part]))})


@settings(quick, max_examples=200)
@given(
    st.binary()
    | damaged(CLEAN.encode())
    | damaged(b"Braves (3)\n2 Imp\nDread Spot (11) x2\nSB: 1 Imp")
    | damaged(cod('<card number="2" name="Imp"/>').encode())
    | damaged(b'scope = "all"\nopening_hand = 3')
    | damaged(ods(ROWS))
    | damaged_inside(ods(ROWS), "content.xml")
    | damaged_inside(xlsx(ROWS), "xl/worksheets/sheet1.xml")
)
def test_any_bytes_give_a_result_or_our_error(data):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        pool = pool_of(folder, CLEAN)
        path = save(folder, "rules.toml", data)
        for read in (
            pool.deck,
            lambda p: read_pool(p, SCHEMAS),
            lambda _: read_pool(folder, SCHEMAS),
        ):
            try:
                read(path)
            except DecklabError as error:
                assert error.problems
                assert all(problem.file for problem in error.problems)
