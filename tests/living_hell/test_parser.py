"""Any text parses or gives a located error, and printing loses nothing."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from decklab.games.living_hell.effects.language import (
    COUNTED,
    NOT_CREATURES,
    TARGETED,
    Ability,
    Effect,
    Filter,
    Requirement,
    Step,
    Target,
    Trigger,
    Verb,
)
from decklab.games.living_hell.effects.parser import parse_effect, parse_requirement
from decklab.games.living_hell.effects.scanner import EffectError
from decklab.model.limits import MAX_STAT

repeatable = settings(derandomize=True, deadline=None, database=None, max_examples=100)

WORDS = [str(word) for words in (Trigger, Verb, Target) for word in words]
WORDS += re.split(" ", "with attack defense this turn graveyard creatures tribute life and")
WORDS += [*":;,/+-", "<=", ">=", "0", "3", "10000", "1.5", "²", "٣", "İ", "≤", "\n", "\0"]

numbers, changes = st.integers(0, MAX_STAT), st.integers(-MAX_STAT, MAX_STAT)
filters = st.builds(
    Filter, st.sampled_from(["attack", "defense"]), st.sampled_from(["<=", ">="]), numbers
)


@st.composite
def steps(draw):
    verb = draw(st.sampled_from(Verb))
    if verb not in TARGETED:
        return Step(verb, draw(numbers) if verb in COUNTED else 0)
    target = draw(st.sampled_from(list(Target)[1:]))
    narrowing = None if target in NOT_CREATURES else draw(st.none() | filters)
    if verb != Verb.BUFF:
        return Step(verb, target=target, filter=narrowing)
    return Step(verb, draw(changes), target, narrowing, draw(changes), draw(st.booleans()))


abilities = st.builds(
    Ability, st.sampled_from(Trigger), st.lists(steps(), min_size=1, max_size=4).map(tuple)
)
effects = st.builds(Effect, st.lists(abilities, max_size=4).map(tuple))
requirements = st.builds(Requirement, numbers, numbers, st.none() | numbers)
junk = st.text() | st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join)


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
    for token in re.findall(r"\w+|\S", str(parsed)):
        must_part = retyped[-1:].isalpha() and token.isalpha()
        retyped += dice.choice([" ", "  ", "\t", "\n", "\xa0"] + [""] * 5 * (not must_part))
        retyped += "".join(dice.choice((letter, letter.upper())) for letter in token)
    assert parse(retyped) == parsed


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("play: destroy all with defence ≥ 02;", "play: destroy all with defense >= 2"),
        ("play: buff self 1/−2, summons 1", "play: buff self +1/-2, summons +1"),
        ("play: heal " + "0" * 5_000, "play: heal 0"),
    ],
    ids=["spelling", "signs", "zeros"],
)
def test_other_ways_to_type_it(typed, meant):
    assert str(parse_effect(typed)) == meant


@pytest.mark.parametrize("number", ["9" * 5_000, "²", "٣"], ids=["long", "raised", "Arabic"])
def test_digits_that_python_reads_its_own_way(number):
    with pytest.raises(EffectError) as failure:
        parse_effect(f"play: heal {number}")
    assert failure.value.position == 12
