"""The manual's examples do what it says, and its tables leave nothing out."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from decklab.games.living_hell.game import GAME
from tests.living_hell.cards import card_of, check_card, creature, decks_of, spell
from tests.living_hell.lockstep import compare_game

MANUAL = (Path(__file__).parents[2] / "docs" / "living-hell.md").read_text(encoding="utf-8")
TABLES = MANUAL + Path(__file__).with_name("more_examples.md").read_text(encoding="utf-8")


def examples(of_errors):
    """Each row of the tables that begin with a card's type."""
    tables = re.findall(r"^\| Type \| `(\w+)` \| (.+) \|\n.+\n((?:\|.+\n)+)", TABLES, re.MULTILINE)
    for column, heading, rows in tables:
        for row in rows.splitlines():
            card_type, text, comment = row.strip("| ").split(" | ")
            stats = (3, 2) if card_type in ("Creature", "Elite", "Weapon") else (None, None)
            card = card_of(card_type, *stats, **{column: text.strip("`")})
            if ("error" in heading) == of_errors:
                yield pytest.param(card, comment, id=card.id)


@pytest.mark.parametrize(("card", "error"), list(examples(of_errors=True)))
def test_an_error(card, error):
    (problem,) = check_card(card)
    assert error in problem.message


@pytest.mark.parametrize(("card", "reading"), list(examples(of_errors=False)))
def test_an_example_reads_as_shown_and_plays_as_the_reference_does(card, reading):
    assert list(check_card(card)) == []
    assert GAME.rules_text(card).startswith(reading)
    others = [creature(n, n).with_value("tags", "Demon, Imp") for n in (1, 5)]
    cards = [card, *others, spell("play: discard 1")] * 3
    decks = decks_of(cards, cards, [replace(card_of("Token", 1, 1), name="Ember")])[:2]
    assert sum((compare_game(decks, number=n) for n in range(2)), Counter())["play"]


def test_no_example_escapes():
    quoted = set(re.findall(r"`([a-z ]+: [^`]+)`", MANUAL))
    shown = [*examples(of_errors=True), *examples(of_errors=False)]
    assert quoted and quoted <= {example.values[0].text("effect") for example in shown}


def test_every_keyword_is_explained():
    assert [name for name in GAME.book.keywords if f"`{name}`:" not in MANUAL] == []


def test_every_option_and_ending_has_a_row():
    names = [*GAME.usual_endings, *(option.name for option in GAME.schema.options)]
    assert [name for name in names if f"\n| `{name}` |" not in MANUAL] == []
