"""A text follows a card that is renamed, and loses the least when one is gone."""

import pytest

from decklab.effects import rewording
from decklab.effects.lacking import TOKEN, Known
from decklab.effects.parser import parse_effect
from decklab.effects.scanner import EffectError
from decklab.errors import Problem
from tests.effects.parsing import NAMES
from tests.living_hell.cards import spell

KNOWN = Known({TOKEN: ["Imp"], "tag": [], "name": [], "colour": ["Red"]}, ["Token"])


def check(card):
    try:
        parse_effect(card.text("effect"), NAMES)
    except EffectError as error:
        yield Problem("bad-effect", str(error))


def test_only_names_of_cards_are_renamed():
    text = "play: create 1 “imp”, destroy all with tag Imp and with colour Imp and with name {}"
    card = spell(text.format("Imp"), "tribute 1 without name Imp")
    assert rewording.with_names(card, {"imp": "Old Imp"}, NAMES) == {
        "effect": text.format('"Old Imp"').replace("“imp”", '"Old Imp"'),
        "requires": 'tribute 1 without name "Old Imp"',
    }
    assert rewording.with_names(card, {"ogre": "Troll"}, NAMES) == {}
    assert len(rewording.with_names(spell('play: create 1 "Imp"'), {"imp": "Imp"}, NAMES)) == 1


@pytest.mark.parametrize(
    ("text", "left"),
    [
        (
            "play: bury all without colour Blue and with colour Red",
            "play: bury all with colour Red",
        ),
        ('play: create 1 "Imp", create 1 "Orc"', 'play: create 1 "Imp"'),
        ('play: create 1 "Orc"\nturn: draw 1', "turn: draw 1"),
        ('flying\nplay: create 1 "Orc"\nturn: draw 1', "flying\nturn: draw 1"),
        ("play: destroy all with tag Orc.", ""),
    ],
)
def test_what_is_left_without_what_the_pool_lacks(text, left):
    assert rewording.without_lacking(spell(text), KNOWN, NAMES, check) == {"effect": left}
