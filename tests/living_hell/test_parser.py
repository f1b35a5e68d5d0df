"""Any text parses or gives a located error, and printing loses nothing."""

import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from decklab.effects import parser
from decklab.effects.scanner import EffectError
from decklab.games.living_hell.card_english import in_english
from decklab.games.living_hell.effects.language import Keyword, Trigger, Verb
from decklab.games.living_hell.effects.narrowing import NAMES, parse_effect, parse_requirement
from decklab.games.living_hell.effects.tree import ON_THE_TABLE, Effect
from decklab.games.living_hell.game import GAME
from tests.effects.test_forms import AMOUNTS, COSTS, FILTERS, SELECTORS, STEPS, TESTS, TRIGGERS
from tests.living_hell.cards import spell
from tests.living_hell.generator import Writer, generate_pool

repeatable = settings(derandomize=True, deadline=None, database=None, max_examples=100)

WORDS = [str(word) for words in (Trigger, Verb, Keyword, ON_THE_TABLE) for word in words]
WORDS += re.split(" ", "with attack defense this turn graveyard creatures tribute life and")
WORDS += re.split(" ", "if then else may choose or no count half of from in deck tag pay for each")
WORDS += [*':;,/+-()"', "<=", ">=", "0", "3", "10000", "1.5", "²", "٣", "İ", "≤", "\n", "\0"]

writers = st.integers(0, 10**6).map(lambda seed: Writer(random.Random(seed), 0.2))
effects = st.builds(
    lambda writer, triggers: parse_effect("; ".join(str(writer.ability(at)) for at in triggers)),
    writers,
    st.lists(st.sampled_from(Trigger), max_size=2),
)
requirements = writers.map(lambda writer: parse_requirement(str(writer.requirement())))
junk = st.text() | st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join)


def parameters_in_text(card):
    return [at for at in GAME.parameters(card) if at.column in ("effect", "requires")]


def assert_parses_or_is_located(text):
    for parse in (parse_effect, parse_requirement):
        try:
            parsed = parse(text)
        except EffectError as error:
            assert 1 <= error.position <= len(text) + 1
            assert f"character {error.position}" in str(error)
        else:
            assert parse(str(parsed)) == parsed


@pytest.mark.slow
@repeatable
@given(junk)
def test_any_text(text):
    assert_parses_or_is_located(text)


@repeatable
@given(effects | requirements, junk, st.integers(0, 60), st.integers(0, 5))
def test_valid_text_with_a_piece_replaced(parsed, piece, start, length):
    text = str(parsed)
    assert_parses_or_is_located(text[:start] + piece + text[start + length :])


@repeatable
@given(effects | requirements, st.randoms(use_true_random=True))
def test_printing_then_parsing_whatever_the_case_and_spacing(parsed, dice):
    parse = parse_effect if isinstance(parsed, Effect) else parse_requirement
    assert parse(str(parsed)) == parsed
    retyped = ""
    for token in re.findall(r'"\w+"|\w+|\S', str(parsed)):
        must_part = retyped[-1:].isalnum() and token[0].isalnum()
        retyped += dice.choice([" ", "  ", "\t", "\n", "\xa0"] + [""] * 5 * (not must_part))
        retyped += "".join(dice.choice((c, c.upper() if token.islower() else c)) for c in token)
    assert parse(retyped) == parsed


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
    assert str(parse_effect(typed)) == meant


@pytest.mark.parametrize("number", ["9" * 5_000, "²", "٣"], ids=["long", "raised", "Arabic"])
def test_digits_that_python_reads_its_own_way(number):
    with pytest.raises(EffectError) as failure:
        parse_effect(f"play: heal {number}")
    assert failure.value.position == 12


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("play: draw 1, Exhaust  enemy", "Exhaust  enemy"),
        ("play: damage 2 to enemy", "damage 2 to enemy"),
        ("play: destroy 2 enemies", "2 enemies"),
        ("play: destroy neighbours", "neighbours"),
        ("play: destroy strongest enemy support", "strongest enemy support"),
        ("play: destroy enemy with guard", "with guard"),
        ("play: heal exile creatures", "exile creatures"),
        ("play: heal (1 + life)", "1 + life"),
        ("play: summons -1", "summons -1"),
        ("play: opponent does (draw 1)", "opponent does (draw 1)"),
        ("play if your turn: draw 1", "your turn"),
        ("any destroyed: draw 1", "any destroyed"),
        ("activate (pay X life): draw 1", "pay X life"),
        ("activate any number of times: draw 1", "activate any number of times: draw 1"),
        ("ward, strikes first", "strikes first"),
    ],
)
def test_what_the_engine_cannot_run_is_named(text, words):
    with pytest.raises(EffectError) as failure:
        parse_effect(text)
    assert f'Living Hell cannot play "{" ".join(words.split())}" yet.' in str(failure.value)
    assert failure.value.position == text.index(words) + 1


def test_no_form_of_the_language_is_narrowed_to_something_else():
    places = {
        "{}: draw 1": TRIGGERS,
        "play: {}": STEPS,
        "play: bury {}": SELECTORS,
        "play: bury all {}": FILTERS,
        "play: draw ({})": AMOUNTS,
        "play if {}: draw 1": TESTS,
        "play ({}): draw 1": COSTS,
    }
    played = 0
    for text in (place.format(form) for place, forms in places.items() for form in forms):
        text = text.replace("health", "defense").replace("cost ", "attack ").replace("mana", "life")
        try:
            narrowed = parse_effect(text)
        except EffectError:
            continue
        played += 1
        assert parser.parse_effect(str(narrowed), NAMES) == parser.parse_effect(text, NAMES)
    assert played > 60


def test_a_trait_that_is_one_of_its_keywords():
    traits = "cannot be chosen, can attack twice, cannot attack"
    assert str(parse_effect(traits)) == "always: ward, twice, harmless"


def test_parts_cannot_nest_without_end():
    with pytest.raises(EffectError, match="too many parts"):
        parse_effect("play: heal " + "half " * 5_000 + "life")


def test_every_generated_card_reads_as_sentences_and_has_each_number_as_a_parameter():
    for card in (card for seed in range(8) for card in generate_pool(seed).cards):
        text, parameters = in_english(card), parameters_in_text(card)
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
