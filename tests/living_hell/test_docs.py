"""The manual's examples do what it says, and its tables leave nothing out."""

import re
from pathlib import Path

import pytest

from decklab.games.living_hell.card_checks import check_card
from decklab.games.living_hell.effects.language import Target, Trigger, Verb
from decklab.games.living_hell.game import GAME
from tests.living_hell.cards import card_of

DOCS = Path(__file__).parents[2] / "docs"
EFFECTS = (DOCS / "effects.md").read_text(encoding="utf-8")


def examples():
    """Each row of the tables that begin with a card's type."""
    tables = re.findall(r"^\| Type \| `(\w+)` \| (.+) \|\n.+\n((?:\|.+\n)+)", EFFECTS, re.MULTILINE)
    for column, heading, rows in tables:
        for row in rows.splitlines():
            card_type, text, comment = row.strip("| ").split(" | ")
            card = card_of(card_type, **{column: text.strip("`")})
            yield pytest.param(card, comment if "error" in heading else None, id=card.id)


@pytest.mark.parametrize(("card", "error"), list(examples()))
def test_an_example(card, error):
    errors = [problem.message for problem in check_card(card) if problem.severity == "error"]
    assert len(errors) == (error is not None)
    assert all(error in message for message in errors)


def test_no_example_escapes():
    quoted = set(re.findall(r"`([a-z ]+: [^`]+)`", EFFECTS))
    assert quoted and quoted <= {example.values[0].text("effect") for example in examples()}


def test_every_word_is_in_the_reference():
    words = [str(word) for word in (*Trigger, *Verb, *list(Target)[1:])]
    assert [word for word in words if not re.search(rf"(\| |, )`{word}[` ]", EFFECTS)] == []


def test_every_option_and_ending_has_a_row():
    manual = (DOCS / "living-hell.md").read_text(encoding="utf-8")
    names = [*GAME.endings, *(option.name for option in GAME.schema.options)]
    assert [name for name in names if f"\n| `{name}` |" not in manual] == []
