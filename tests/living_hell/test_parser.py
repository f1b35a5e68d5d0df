"""Any text parses or gives a located error, however it is typed."""

import random
import re
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from decklab.effects import parser
from decklab.effects.scanner import EffectError
from decklab.games.living_hell.game import GAME
from tests.living_hell.cards import spell
from tests.living_hell.generator import Writer, generate_pool
from tests.living_hell.reference_cards import NAMES
from tests.living_hell.reference_tree import ON_THE_TABLE
from tests.living_hell.reference_words import Keyword, Trigger, Verb

parse_effect = partial(parser.parse_effect, names=NAMES)
parse_requirement = partial(parser.parse_requirement, names=NAMES)
repeatable = settings(derandomize=True, deadline=None, database=None, max_examples=40)

WORDS = [str(word) for words in (Trigger, Verb, Keyword, ON_THE_TABLE) for word in words]
WORDS += re.split(" ", "with attack defense this turn graveyard creatures tribute life and")
WORDS += re.split(" ", "if then else may choose or no count half of from in deck tag pay for each")
WORDS += [*':;,/+-()"', "<=", ">=", "0", "3", "10000", "1.5", "²", "٣", "İ", "≤", "\n", "\0"]

writers = st.integers(0, 10**6).map(lambda seed: Writer(random.Random(seed), 0.2))
effects = st.builds(
    lambda writer, triggers: "; ".join(str(writer.ability(at)) for at in triggers),
    writers,
    st.lists(st.sampled_from(Trigger), min_size=1, max_size=2),
)
requirements = writers.map(lambda writer: str(writer.requirement()))
junk = st.text() | st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join)


def parameters_in_text(card):
    return [at for at in GAME.parameters(card) if at.column in ("effect", "requires")]


def assert_parses_or_is_located(text):
    for parse in (parse_effect, parse_requirement):
        try:
            parse(text)
        except EffectError as error:
            assert 1 <= error.position <= len(text) + 1
            assert f"character {error.position}" in str(error)


@pytest.mark.slow
@repeatable
@given(junk)
def test_any_text(text):
    assert_parses_or_is_located(text)


@repeatable
@given(effects | requirements, junk, st.integers(0, 60), st.integers(0, 5))
def test_valid_text_with_a_piece_replaced(text, piece, start, length):
    assert_parses_or_is_located(text[:start] + piece + text[start + length :])


@repeatable
@given(effects | requirements, st.randoms(use_true_random=True))
def test_case_and_spacing_do_not_matter(text, dice):
    parse = parse_effect if ":" in text else parse_requirement
    retyped = ""
    for token in re.findall(r'"\w+"|\w+|\S', text):
        must_part = retyped[-1:].isalnum() and token[0].isalnum()
        retyped += dice.choice([" ", "  ", "\t", "\n", "\xa0"] + [""] * 5 * (not must_part))
        retyped += "".join(dice.choice((c, c.upper() if token.islower() else c)) for c in token)
    assert parse(retyped) == parse(text)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("play: destroy all with defence ≥ 02;", "play: destroy all with defense >= 2"),
        ("play: buff self 1/−2, summons 1", "play: buff self +1/-2, summons +1"),
        ("play: heal " + "0" * 5_000, "play: heal 0"),
        (
            "play: destroy enemy\nenemy attack:\ncancel\n",
            "play: destroy enemy; enemy attack: cancel",
        ),
        ("play: create 1 “Ash  Imp”", 'play: create 1 "Ash Imp"'),
        ("play: buff all with tag Half-Elf-1/0", 'play: buff all with tag "Half-Elf" -1/+0'),
        (
            "play: buff self 1/0 for each ally this turn",
            "play: buff self +1/+0 this turn for each ally",
        ),
    ],
    ids=["spelling", "signs", "zeros", "lines", "quotes", "hyphens", "order"],
)
def test_other_ways_to_type_it(typed, meant):
    assert parse_effect(typed) == parse_effect(meant)


@pytest.mark.parametrize("number", ["9" * 5_000, "²", "٣"], ids=["long", "raised", "Arabic"])
def test_digits_that_python_reads_its_own_way(number):
    with pytest.raises(EffectError) as failure:
        parse_effect(f"play: heal {number}")
    assert failure.value.position == 12


def test_every_generated_card_reads_as_sentences_and_has_each_number_as_a_parameter():
    for card in (card for seed in range(2) for card in generate_pool(seed).cards):
        text, parameters = GAME.rules_text(card), parameters_in_text(card)
        assert not text or (text[0].isupper() and text.endswith(".") and "None" not in text)
        written = re.findall(r"\d+", f"{card.text('effect')} {card.text('requires')}")
        assert [abs(parameter.value) for parameter in parameters] == list(map(int, written))
        for index, parameter in enumerate(parameters):
            values = [
                at.value for at in parameters_in_text(GAME.with_parameter(card, parameter, 77))
            ]
            assert values == [77 if n == index else at.value for n, at in enumerate(parameters)]


def test_a_changed_number_leaves_the_rest_as_it_was_typed():
    card = spell('PLAY:  create 2 "Mark 3",heal 4', "count enemies>=2 and pay 3 life")
    parameters = parameters_in_text(card)
    assert [at.label for at in parameters] == ["create", "heal", "required number", "required life"]
    assert (
        GAME.with_parameter(card, parameters[1], 5).text("effect")
        == 'PLAY:  create 2 "Mark 3",heal 5'
    )
