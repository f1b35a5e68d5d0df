"""Titles, headings and remarks in a designer's own words."""

import pytest

from tests.formats.test_deck_zones import IMPS, told
from tests.formats.test_deck_zones import read as read


@pytest.mark.parametrize(
    "heading",
    [
        *("Cut:", "Cuts", "# Cut cards", "Bench (2)", "== Spares ==", "2 Alternatives", "To try:"),
        *("Sidebord", "SIDEBAORD:", "// Sidboard", "[Maybebaord]", "Consdering:"),
    ],
)
def test_spare_cards_are_left_out_with_a_note(read, heading):
    deck = read(f"3 Imp\n{heading}\n2 Warlock")
    assert (deck.counts, told(deck)) == (IMPS, [("sideboard", "note")])


@pytest.mark.parametrize(
    "text",
    [
        "name,count\nImp,3\nCuts,\nWarlock,2",
        "name,count,Category\nImp,3,Aggro\nWarlock,2,Cuts",
        "name,count,Board\nImp,3,main\nWarlock,2,Sidebord",
        "3 Imp\n2 Warlock (sidebaord)",
    ],
)
def test_so_they_are_in_a_table_or_by_a_mark(read, text):
    deck = read(text)
    assert (deck.counts, told(deck)) == (IMPS, [("sideboard", "note")])


def test_the_deck_goes_on_after_spare_cards_that_are_comments(read):
    deck = read("2 Imp\n# Alternatives:\n# 2 Warlock\n1 Imp")
    assert (deck.counts, deck.problems) == (IMPS, ())


@pytest.mark.parametrize(
    "heading", ["Shoebox:", "[Late game]", "FINISHERS", "1 TRICKS and GROUNDS", "Tricks & Grounds"]
)
def test_a_heading_that_is_not_understood_is_named(read, heading):
    deck = read(f"2 Imp\n{heading}\n1 Imp")
    assert (deck.counts, told(deck)) == (IMPS, [("heading", "note")])
    assert f'under "{heading}" are played' in deck.problems[0].message


@pytest.mark.parametrize("heading", ["3 BRAVES and GROUNDS", "Braves & Grounds (3)", "# Ideas"])
def test_a_heading_of_several_types_or_above_every_card(read, heading):
    deck = read(f"{heading}\n3 Imp")
    assert (deck.counts, deck.problems) == (IMPS, ())


@pytest.mark.parametrize(
    "text",
    [
        *("Red Tide\n\n3 Imp", "Red Tide\n3 Imp", "Red Tide v2\n\nImp\nImp\nImp"),
        *("Red Tide 2027\n\nBraves\n3 Imp", "# Mine\nRed Tide\n\nImp x3"),
    ],
)
def test_a_title_is_skipped_with_a_note(read, text):
    deck = read(text)
    assert (deck.counts, told(deck)) == (IMPS, [("title", "note")])


def test_a_title_that_may_be_a_card_gets_a_warning(read):
    like, same = read("Warlocks\n\n3 Imp"), read("Imp\n\n2 Imp")
    assert (like.counts, told(like)) == (same.counts, told(same)) == (IMPS, [("title", "warning")])


@pytest.mark.parametrize(
    "text",
    [
        *("Warlok\n3 Imp", "2 Red Tide\n\n3 Imp", "Red Tide\nImp\nImp\nImp", "Red Tide x2\n3 Imp"),
        *("2 Imp\nRed Tide\n1 Imp", "2 Imp\n4 RED TIDE\n1 Imp", "2 Imp\n1 WARLOK\n1 Imp"),
        *("2 Imp\n2 Spare\n1 Imp", "Red Tide\nBlue Tide\nImp\nImp\nImp"),
    ],
)
def test_a_card_that_the_pool_lacks_is_no_title_or_heading(read, text):
    deck = read(text)
    assert (deck.counts, set(told(deck))) == (IMPS, {("unknown-card", "error")})


@pytest.mark.parametrize(
    "text",
    ["Imp - cheap\nImp – turn 1 play\nImp -- why not", "3 Imp — 2 would do", "Imp x3 - the core"],
)
def test_a_remark_after_a_dash_is_passed_over_with_a_note(read, text):
    deck = read(text)
    assert (deck.counts, told(deck)) == (IMPS, [("unread-text", "note")])


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Imp - good on turn 2", "ambiguous-card"),
        ("Imp - 3 of them", "unknown-card"),
        ("Imp - two copies", "unknown-card"),
        ("2 Elf - Eldr", "unknown-card"),
    ],
)
def test_a_remark_that_may_be_a_count_or_a_name_is_not(read, text, code):
    deck = read(text, names=["Imp", "Elf", "Elf - Elder"])
    assert (deck.counts, told(deck)) == ({}, [(code, "error")])
