"""Changing one key of some TOML, and merging two edits of a text."""

import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from decklab.games.bundled import bundled_pools
from decklab.rulebook.keys import KEYS
from decklab.rulebook.values import read_values
from decklab.web.rules.choices import wording
from decklab.web.rules.text_merge import merged_text
from decklab.web.rules.toml_keys import with_key, without_key
from tests.conftest import EXAMPLES

TEXT = """\
name = "Duel"

# About decks.
[deck]
size = 30  # Thirty.

# About players.
[Player]
hand = { start = [3, 4], limit = 9 }  # Inline.
numbers.gold = 1

[resources.mana]
max = 10

# About the end.
[end]
"""


@pytest.mark.parametrize(
    ("path", "value", "old", "new"),
    [
        ("deck.size", [20, 30], "30  #", "[20, 30]  #"),
        ("deck.copies", 2, "Thirty.\n", "Thirty.\ncopies = 2\n"),
        ("players", 3, '"Duel"\n', '"Duel"\nplayers = 3\n'),
        ("player.hand.limit", 5, "limit = 9", "limit = 5"),
        ("player.hand.mulligan", "any", "9 }", '9, mulligan = "any" }'),
        ("player.numbers.war chest", 2, "gold = 1\n", 'gold = 1\nnumbers."war chest" = 2\n'),
        ("resources.gold", {}, "max = 10\n", "max = 10\n\n[resources.gold]\n"),
        ("end.win", 'no "X"', "[end]\n", "[end]\nwin = 'no \"X\"'\n"),
        ("turn.first_draw", False, "[end]\n", "[end]\n\n[turn]\nfirst_draw = false\n"),
        ("player.hand.start", None, "start = [3, 4], ", ""),
        ("player.hand.mulligan", None, "", ""),
        ("deck.size", None, "size = 30  ", ""),
        ("resources.mana", None, "[resources.mana]\nmax = 10\n", ""),
    ],
)
def test_only_the_key_changes(path, value, old, new):
    after = without_key(TEXT, path) if value is None else with_key(TEXT, path, value)
    assert after == TEXT.replace(old, new)


def test_options_go_above_every_heading_and_a_quoted_path_is_one_key():
    assert with_key("", "life", 3) == "life = 3\n"
    assert with_key("[balance]\nlock = []", "life", 3) == "life = 3\n\n[balance]\nlock = []\n"
    assert with_key('"turn.draw" = 1 # Why.', "turn.draw", 2) == '"turn.draw" = 2 # Why.\n'


@pytest.mark.parametrize("name", EXAMPLES)
def test_any_key_of_an_example_can_be_set_and_every_comment_stays(name):
    text = (bundled_pools()[name] / "game.toml").read_text(encoding="utf-8")
    values, comments = read_values(text, ""), [at for at in text.split("\n") if at.startswith("#")]
    for path in list(values.keys)[::5]:
        value = values[path]
        if value is not None:
            after = with_key(text, path, list(value) if isinstance(value, tuple) else value)
            assert read_values(after, "").written == values.written | {path: value}
            assert [at for at in after.split("\n") if at.startswith("#")] == comments


@given(st.text(st.characters(exclude_categories=["Cs"])))
def test_any_text_is_written_as_itself(text):
    assert tomllib.loads(with_key(TEXT, "player.hand.x", text))["Player"]["hand"]["x"] == text


def test_each_choice_is_a_key_and_offers_just_its_words():
    for pattern, words in (at for group in wording() for at in group["keys"].items()):
        with pytest.raises(ValueError) as error:
            KEYS[pattern].form(1.5)
        wanted = error.value.args[0]
        if "words" in words:
            assert wanted == " or ".join(f'"{word}"' for word in words["words"])
        else:
            assert (words["as"] == "flag", "number" in words["as"]) == (
                "true" in wanted,
                "number" in wanted,
            )


@pytest.mark.parametrize(
    ("theirs", "mine", "merged", "clashes"),
    [
        ("A b c", "a B c", "A B c", []),
        ("a c", "a b c d", "a c d", []),
        ("a B c", "a B c", "a B c", []),
        ("a x b c", "a y b c", "a x y b c", []),
        ("A X c", "a Y C", "A Y C", [(2, "X", "Y")]),
        ("c", "a Y c", "a Y c", [(1, "", "a\nY")]),
    ],
)
def test_two_edits_of_a_text_are_merged_by_line(theirs, mine, merged, clashes):
    asked, texts = [], (text.replace(" ", "\n") for text in ("a b c", theirs, mine))
    assert merged_text(*texts, lambda *at: not asked.append(at)).split("\n") == merged.split()
    assert asked == clashes
