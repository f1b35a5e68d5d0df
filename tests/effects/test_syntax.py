"""How a text may be laid out, and what is said of one that does not parse."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from decklab.effects import parser, tree
from decklab.effects.parser import parse_effect
from decklab.effects.scanner import EffectError
from decklab.model.limits import MAX_TEXT
from tests.effects.parsing import NAMES, also
from tests.effects.test_forms import SELECTORS, STEPS, TRIGGERS

PARSERS = [parse for name, parse in vars(parser).items() if name.startswith("parse_")]


def error_in(text, names=NAMES, parse=parse_effect):
    with pytest.raises(EffectError) as failure:
        parse(text, names)
    return failure.value


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Flying. Play: draw 1. Turn: heal 2. ", "flying; play: draw 1; turn: heal 2"),
        ("play: draw 1.turn: heal 2;", "play: draw 1; turn: heal 2"),
        ("flying\r\n\r\nplay: draw 1.\nward\n", "flying; play: draw 1; ward"),
        ("play:\ndraw\n1,\nheal 2", "play: draw 1, heal 2"),
        ("play once\nper turn: give ally\nward", "play once per turn: give ally ward"),
        ("play: cancel\nenemy attack: cancel", "play: cancel; enemy attack: cancel"),
        ("play: cancel\nenemy", "play: cancel enemy"),
        ("play: bounce this\nturn: draw 1", "play: bounce this; turn: draw 1"),
        ("play: destroy enemy\nwith flying", "play: destroy enemy with flying"),
        ("play：draw 1，heal 2；ward。", "play: draw 1, heal 2; ward"),
        ("\ufeffplay:\xa0dr\xadaw 1\u200b", "play: draw 1"),
        ("play: buff it with cost = = 02 1/−2", "play: buff it with cost = 2 +1/-2"),
        (" \n", ""),
        ("end: draw 2 cards, draw a card, mill 1 card", "end: draw 2, draw 1, mill 1"),
        ("end: gain 1 point, lose X mana", "end: points +1, mana -X"),
        ("end: gain 2 life, lose 1 life", "end: heal 2, lose 1"),
        ("end: discard your hand", "end: discard cards in hand"),
        ("end: shuffle discard into deck", "end: shuffle all cards in your discard into deck"),
        ("end: draw count enemy hand", "end: draw count cards in enemy hand"),
        ("end: shuffle your deck, draw 1 from your exile", "end: shuffle deck, draw 1 from exile"),
        ("end: bury an enemy, bury a random ally", "end: bury enemy, bury random ally"),
        ("end: bury each other ally, bury your Land", "end: bury other allies, bury ally Land"),
        (
            "end: bury all enemy Lands, bury all your cards",
            "end: bury enemy Lands, bury ally cards",
        ),
        ("enemy end: trigger does draw 1", "enemy end: owner of trigger does draw 1"),
    ],
)
def test_other_ways_to_type_it(typed, meant):
    assert parse_effect(typed, NAMES) == parse_effect(meant, NAMES)


def test_a_new_line_begins_an_ability_where_it_could_also_go_on():
    found = parse_effect("play: destroy enemy\nGuard", also(types=["Guard"]))
    assert found == parse_effect("play: destroy enemy; guard", NAMES)


def test_a_rulebooks_text_may_end_with_a_full_stop():
    assert parser.parse_condition("life <= 0.", NAMES) == parser.parse_condition("life<=0", NAMES)


def test_a_number_knows_where_its_digits_are():
    text = 'Armour 2. activate (pay 03 mana): create 4 "Mk 5", buff top 6 - 17/+0'
    numbers = list(tree.every(tree.Number, parse_effect(text, NAMES)))
    assert numbers == [2, 3, 4, 6, -17, 0]
    assert [text[slice(*number.span)] for number in numbers] == ["2", "03", "4", "6", "17", "0"]


def test_a_part_knows_its_words():
    text = "play: draw 1, Damage (1 + X) to 2  Enemies, while no allies do (draw 1)"
    _, damage, loop = parse_effect(text, NAMES).abilities[0].steps
    found = [
        parser.source_of(part, text, NAMES, "effect") for part in (damage, damage.target, loop)
    ]
    assert [(at.typed, at.start) for at in found] == [
        ("Damage (1 + X) to 2  Enemies", 14),
        ("2  Enemies", 32),
        ("while no allies do (draw 1)", 44),
    ]


# A ^ stands before the fault.
ERRORS = {
    "^plya: heal 1": 'Expected a trigger or a keyword, but found "plya". Did you mean "play"?',
    "play: ^damge 3": 'Expected a step, but found "damge". Did you mean "damage"?',
    "play once per ^trun: draw 1": 'after "once per", but found "trun". Did you mean "turn"?',
    "play ^onse per turn: draw 1": 'Did you mean "once per turn"?',
    "play: lose ^teh game": 'Did you mean "the game"?',
    "play: give ally ^frist strike": 'Did you mean "first strike"?',
    "play: give ally first ^strke": 'Did you mean "strike"?',
    "play: take ^Wepon from deck": 'Did you mean "Weapon"?',
    "play: give ally cannot be ^seen": '"attacked", "blocked", "chosen" or "destroyed" after',
    "destroyed by ^magic: draw 1": '"attack", "defender", "effect", "cost" or "rule" after "by"',
    "^lifesteal": "If it is a keyword of your game, declare it in the rulebook, under [keywords].",
    "play: give ally ^lifesteal": "under [keywords]. Use one of: armour, first strike, flying,",
    "play: take card from ^vault": "under [zones]. Use one of: deck, discard, exile, field,",
    "activate (pay 2 ^gold): draw 1": "under [resources]. Use one of: life, mana, points.",
    "start of ^dusk: draw 1": "under [turn.phases]. Use one of: main, second main.",
    "play: destroy enemy ^Relic": "the rulebook declares no such name",
    "play: destroy enemy with ^hand": "That is a zone.",
    "play: ^point +1": "Expected a step",
    "play: destroy all with tag Old ^Blood": "Put a label of several words in double quotes.",
    "play: draw 1. ^Heal 2.": "A step needs a trigger",
    "play: draw 1\n^heal 2": "A step needs a trigger",
    "play: heal 1 ^draw 1": '"," before another step or ";" before another trigger',
    "play ^draw 1": 'Expected ":" after "play"',
    "ally^: draw 1": 'Expected an event after "ally"',
    "play: buff ally +1^": '"/" between the two changes, as in +1/+0, but the text ends.',
    "play: heal ^1.5": "a whole number",
    "play: heal ^٣": "a whole number",
    "play: heal (1 + 2^": 'Expected ")"',
    "play if life ^≠ 3: draw 1": "Expected a comparison",
    "play if life =^\u0338 3: draw 1": "Expected a whole number",
    "play: if no allies ^draw 1": '"then"',
    "play: while no allies ^draw 1": '"do"',
    "play: opponent ^draw 1": '"does"',
    "play: choose draw 1^": '"or" before another choice',
    "play: put it^": '"into", "on top" or "on bottom"',
    "play: create 1 ^Imp": "a name in double quotes",
    'play: create 1 ^"Imp': "This quote is never closed.",
    "play: heal ^10000": '"10000" is over the limit of 9,999.',
    "play: heal 1 ^this turn": 'can be for "this turn"',
    "activate (pay 1 mana and ^pay 2 mana): draw 1": '"mana" is there twice.',
    "play: ^tap enemy": 'Here that is called "exhaust".',
    "play: give ally ^hexproof": 'Here that is called "cannot be chosen".',
    "play: bury ^my Land": 'Here that is called "ally".',
    "play: ^enemy points -1": '"opponent does lose 2"',
    "play: points ^of it +1": '"opponent does lose 2"',
    "play: each opponent ^discards 1": '"opponent does discard 1 card from hand"',
    "play: heal 1 for each ^mana": 'as in "draw mana"',
    "play if ^ally is ready: draw 1": '"there is ally that is exhausted"',
    "play: take ^cheapest card from deck": '"enemy with lowest cost"',
    "play: draw count Lands^": '"Lands in hand", or in play whose, as in "ally Lands"',
    "play: bury enemies ^with highest cost": "Put it after a singular",
    "^taunt": 'Here that is called "guard".',
}


@pytest.mark.parametrize("marked", ERRORS)
def test_an_error(marked):
    error = error_in(marked.replace("^", ""))
    assert ERRORS[marked] in str(error)
    assert error.position == marked.index("^") + 1


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("attach to ally and attach to enemy", "twice"),
        ("pay 1 life or no allies", 'never by "or"'),
        ("no allies no enemies", '"and" or "or"'),
    ],
)
def test_an_error_in_a_requirement(text, phrase):
    assert phrase in str(error_in(text, parse=parser.parse_requirement))


@pytest.mark.parametrize("word", ["flying", "taunt", "trample", "hexproof", "lifelink", "scry"])
def test_no_word_is_offered_that_may_mean_something_else(word):
    names = replace(NAMES, keywords=("guard", "Pierce", "cannot be chosen", "ward", "drain"))
    message = str(error_in(f"play: give ally {word}", names))
    assert "is called" not in message and "Did you mean" not in message


def test_a_game_with_no_combat_must_name_the_stat():
    assert "name the stat" in str(error_in("play: buff it +1/+1", replace(NAMES, pair=())))


@pytest.mark.parametrize(
    "text",
    [
        "play: heal " + "half " * 100_000 + "life",
        "play: heal " + "half " * 41 + "life",
        "play: heal " + "(" * 100_000,
        "play: heal (" + "1 + " * 900 + "1)",
        "play: " + "may (" * 41 + "revive" + ")" * 41,
        "play: heal " + "count all with cost < " * 41 + "1",
        "ward, " * 100_000,
    ],
    ids=lambda text: f"{text[:22]}{len(text)}",
)
def test_parts_cannot_nest_or_go_on_without_end(text):
    assert "too many parts" in str(error_in(text))


def test_the_deepest_text_can_be_walked():
    effect = parse_effect("play: heal " + "count all with cost < " * 40 + "1", NAMES)
    assert len(set(tree.every(tree.Count, effect))) == 40


def test_words_of_two_meanings_do_not_multiply_the_work():
    """Each line can be read in two ways at first. The fault is still found, within the limit."""
    lines = "play: give ally guard\nguard\n" * (MAX_TEXT // 30)
    assert 'found "?"' in str(error_in(lines + "?", also(types=["Guard"])))


WORDS = sorted({*re.findall(r"\w+|\S", " ".join([*TRIGGERS, *STEPS, *SELECTORS]))})
WORDS += [*":;.\n\0_²İ≤", "1.5", "10000", "with", "tag", "and"]
junk = st.text(max_size=8) | st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join)


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(st.sampled_from(list(STEPS)), junk, st.integers(0, 40), st.integers(0, 40))
def test_any_text_parses_or_has_a_located_error(step, piece, start, length):
    text = f"play: {step}"
    text = text[:start] + piece + text[start + length :]
    for parse in PARSERS:
        try:
            parse(text, NAMES)
        except EffectError as error:
            assert 1 <= error.position <= len(text) + 1
