"""The manual's examples parse with the names of its own rulebook, and no word is left out."""

import re
from pathlib import Path

import pytest

from decklab.effects import english
from decklab.effects.parser import parse_effect, parse_selector
from decklab.effects.scanner import EffectError
from decklab.effects.words import Cause, Event, Gauge, Trait, Verb
from decklab.rulebook.english import setting_of
from decklab.rulebook.reader import read_rulebook
from tests.effects.parsing import NAMES

DOCS = Path(__file__).parents[2] / "docs"
EFFECTS = (DOCS / "effects.md").read_text(encoding="utf-8")
RULEBOOK = re.findall(r"```toml\n(.*?)```", (DOCS / "rulebook.md").read_text("utf-8"), re.DOTALL)


def rows(heading):
    table = EFFECTS.partition(f"{heading} |\n")[2].partition("\n\n")[0]
    found = [row.strip("| ").split(" | ") for row in table.splitlines()[1:]]
    assert found
    return [(first.strip("`"), second) for first, second in found]


@pytest.fixture(scope="module")
def book():
    return read_rulebook(RULEBOOK[0])


@pytest.mark.parametrize("text", dict(rows("| `effect` | Means")))
def test_an_example(book, text):
    effect = parse_effect(text, book.names)
    assert len(effect.abilities) == text.count(";") + 1
    assert english.sentences(effect, setting_of(book, "Minion")).endswith(".")


@pytest.mark.parametrize(("text", "message"), rows("| `effect` | The error says"))
def test_an_error(book, text, message):
    with pytest.raises(EffectError, match=re.escape(message)):
        parse_effect(text, book.names)


def test_the_rulebooks_keywords_and_rules():
    keywords = next(block for block in RULEBOOK if block.startswith("[keywords]"))
    tokens = '[types.Token]\nlike = "Spell"\ntoken = true\n'
    both = read_rulebook(RULEBOOK[0].partition("[keywords]")[0] + tokens + keywords)
    assert len(both.keywords) + len(both.rules) == len(re.findall(r"^\S.* = ", keywords, re.M))


def test_the_table_of_selectors():
    quoted = re.findall(r"`([^`]+)`", " ".join(words for _, words in rows("| Part | Words")))
    for words in set(quoted) - {"card", "creature", "target", "from", "in"}:
        assert parse_selector(words, NAMES)


def test_every_word_is_in_the_reference():
    events = [event for event in Event if event < Event.HAND_TOO_LARGE]
    words = map(str, (*events, *Cause, *Trait, *Gauge, *(set(Verb) - {Verb.ADD, Verb.OWN})))
    assert [word for word in words if not re.search(rf"`{word}[` ]", EFFECTS, re.I)] == []
