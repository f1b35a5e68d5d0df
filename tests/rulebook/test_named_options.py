"""A rulebook's `[options]` table gives it options under names of its own, and no others."""

import pickle

import pytest

from decklab.errors import InputError
from decklab.games.definition import game_with
from decklab.model.rules import checked_rules, default_rules
from decklab.rulebook.schema import rulebook_schema
from tests.rulebook.small_games import GAMES

OPTIONS = """
[options]
life = { key = "player.life", span = [1, 99] }
hand = { key = "player.hand.start" }

[options.slow]
ask = "Is the start slow?"
answers = [false, true]
sets = { "turn.first_draw" = false, combat.from_turn = 3 }
"""


def schema_with(options=OPTIONS):
    return rulebook_schema(GAMES["positions"] + options)


def under(**changes):
    schema = schema_with()
    rules = checked_rules(schema, default_rules(schema), changes)
    return schema.under(rules), rules


def test_they_set_their_keys():
    schema, _ = under(life=7, slow=True, max_deck_size=40, max_copies=2)
    book = pickle.loads(pickle.dumps(schema)).book
    assert (book.life, book.first_draw, book.combat.from_turn) == ((7,), False, 3)
    assert (book.deck.least, book.deck.most, book.deck.copies) == (30, 40, 2)


def test_a_ruling_is_a_question():
    (slow,) = (option for option in schema_with().options if option.question)
    assert (slow.name, slow.default, slow.other_reading) == ("slow", False, True)


@pytest.mark.parametrize(
    ("words", "answers"), [("", ["No", "Yes"]), ('in_words = ["Fast", "Slow"]', ["Fast", "Slow"])]
)
def test_a_ruling_tells_its_answers_in_words(words, answers):
    (slow,) = (option for option in schema_with(OPTIONS + words).options if option.question)
    assert [slow.answer(False), slow.answer(True)] == answers


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({"player.life": 7}, "is not an option of Small"),
        ({"life": 100}, "from 1 to 99"),
        ({"hand": "many"}, "a whole number"),
    ],
)
def test_nothing_else_can_be_set(changes, told):
    with pytest.raises(InputError, match=told):
        under(**changes)


def test_a_deck_is_never_smaller_than_the_opening_hand():
    schema, rules = under(hand=9, min_deck_size=3)
    limits = schema.deck_limits(rules)
    assert (limits.least, limits.least_option, limits.hand_option) == (
        9,
        "the opening hand",
        "hand",
    )


def test_a_stored_run_knows_the_keys_that_are_no_options():
    assert schema_with().declarations != schema_with("\nturn.draw = 2" + OPTIONS).declarations


@pytest.mark.parametrize(
    ("option", "told"),
    [
        ("a = 3", "write key and any span"),
        ('"A b" = { key = "turn.draw" }', "small letters"),
        ('packs = { key = "turn.draw" }', "every game has that option"),
        ('a = { key = "turn.drw" }', 'Did you mean "turn.draw"'),
        ('a = { key = "name" }', "shapes the card table"),
        ('a = { key = "deck.size" }', "has the options min_deck_size"),
        ('a = { key = "turn.draw", span = [2, 3] }', "leaves out the value"),
        ('a = { key = "turn.draw", span = [3, 2] }', "[least, most]"),
        ('a = { key = "player.life", span = [0, 20] }', "player.life cannot be 0"),
        ('a = { ask = "?", answers = [1, 3], sets = { turn.draw = 2 } }', "two numbers in a row"),
        ('a = { ask = "?", answers = [1, 2], sets.turn.draw = 2, in_words = 1 }', "in_words is"),
        ('a = { ask = "?", answers = [1, 2], sets = 2 }', "a table of keys"),
        ('a = { ask = "?", answers = [1, 2], sets = { end.win = "gold > 1" } }', '"gold"'),
    ],
)
def test_a_fault_is_told_at_its_line(option, told):
    with pytest.raises(InputError) as failure:
        schema_with(f"\n[options]\n{option}")
    (problem,) = failure.value.problems
    assert told in problem.message
    assert problem.line == GAMES["positions"].count("\n") + 3


@pytest.mark.parametrize(
    ("keys", "usual"),
    [
        ("", ("life", "deck-out", "unfinished")),
        (
            'player.empty_deck = "nothing"\nend.tie.even = "count Spells in enemy hand = 1"\n'
            'end.stalemate = true\nend.tie_break = "life"',
            ("life", "even", "stalemate", "tie-break", "unfinished"),
        ),
    ],
)
def test_results_list_the_endings_that_the_keys_give(keys, usual):
    game = game_with(schema_with(f"\n{keys}"))
    assert game.usual_endings == usual
    assert ("stalemate" in game.stalls) == ("stalemate" in usual)


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ('end.tie.stalemate = "life = 1"', "Rename it"),
        ('end.tie = "counters > 1"', "An ending is about a player"),
        ('types.Omen = { lasts_in = "hand" }', "is a pile"),
        ('types.Omen = { lasts_in = "field", goes_to = "field" }', "Keep one of the two keys"),
        ("options = 3", "options must be a table"),
    ],
)
def test_keys_that_cannot_be_played(keys, told):
    with pytest.raises(InputError, match=told):
        schema_with(f"\n{keys}")
