"""Every value of a rulebook is a rule option."""

import json

import pytest

import decklab
from decklab.formats.assignments import parse_assignments
from decklab.games.registry import game_of
from decklab.model.rules import rule_text
from decklab.run.match import checked_match
from decklab.studies.balance.rulings import other_readings
from decklab.studies.differences import differences
from tests.rulebook.samples import (
    DUEL,
    DUEL_CARDS,
    FORGE,
    LANDS,
    LANDS_CARDS,
    edited,
    line_of,
    load,
    problems_of,
    write,
)

CHANGED = {
    "max = 10": "max = 8",
    "start = [3, 4], limit = 10": "start = [4, 5]",
    "always: guard": "always: guard, pierce",
}
AS_FLAGS = [
    "resources.Mana.max=8",
    "player.hand.start=[4, 5]",
    "player.hand.limit=none",
    "keywords.taunt=always: guard, pierce",
]
AS_TOML = """keywords.taunt = "always: guard, pierce"
"resources.mana.max" = 8
[player]
hand = { start = [4, 5], limit = "none" }
"""


def test_an_option_is_as_good_as_an_edit_however_it_is_given(tmp_path):
    text = DUEL
    for old, new in CHANGED.items():
        text = edited(text, old, new)
    by_flags = decklab.load_pool(write(tmp_path / "a"), rules=parse_assignments(AS_FLAGS))
    by_file = load(tmp_path / "b", rules=AS_TOML)
    assert game_of(by_flags) is game_of(by_file) is game_of(load(tmp_path / "c", text))
    assert by_flags.rules == by_file.rules


def test_every_option_takes_the_value_that_is_shown_for_it(tmp_path):
    for pool in load(tmp_path / "a"), load(tmp_path / "b", LANDS, LANDS_CARDS):
        flags = [f"{name}={rule_text(value)}" for name, value in pool.rules.items()]
        assert len(flags) > 80
        assert pool.with_rules(parse_assignments(flags)) == pool


def test_a_type_follows_the_one_that_it_is_like_until_it_is_set_itself(tmp_path):
    pool = load(tmp_path).with_rules({"types.Minion.face_down": "may"})
    assert game_of(pool).book.types["Token"].face_down == "may"
    pool = pool.with_rules({"types.Token.face_down": "never"})
    assert game_of(pool).book.types["Token"].face_down == "never"


def test_a_key_can_be_taken_out_though_others_lean_on_it(tmp_path):
    pool = load(tmp_path, edited(DUEL, "limit = 10", 'limit = 10, when_full = "burn"'))
    assert game_of(pool.with_rules({"player.hand.limit": None})).book.hand.limit is None


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("resources.manna.max = 8", 'Did you mean "resources.mana.max"?'),
        ("turn_limit = 8", 'Did you mean "end.turn_limit"?'),
        ("max_copies = 1", 'Did you mean "deck.copies"?'),
        ('rules.gift = "turn: draw 1"', "declares nothing new"),
        ("player.hand = 7", "is a table"),
        ('types.Spell.stats = ["cost", "attack"]', "shapes the card table"),
        ('combat.damage = "heal"', 'Did you mean "heals"?'),
        ('keywords.taunt = "always: gaurd"', "keywords.taunt: Expected"),
        ('types.Minion.goes_to = "exile"', "is a pile"),
        ("""keywords.taunt = 'play: create 1 "Elk"'""", 'No token is named "Elk"'),
    ],
)
def test_a_faulty_option_is_told_where_it_was_typed(tmp_path, line, words):
    problem = problems_of(load, tmp_path, rules=f"packs = 3\n\n{line}\n")[0]
    assert words in problem.message
    assert (problem.file, problem.line) == (str(tmp_path / "rules.toml"), 3)
    (tmp_path / "rules.toml").unlink()
    problem = problems_of(decklab.load_pool, tmp_path, rules=parse_assignments([line]))[0]
    assert words in problem.message and problem.file is None


def test_an_option_that_spoils_another_key_is_named_at_that_key(tmp_path):
    problem = problems_of(load(tmp_path).with_rules, {"zones.field.shared": True})[0]
    assert problem.line == line_of(DUEL, "field = ")
    assert 'That is with "zones.field.shared" changed.' in problem.message


def test_cards_are_checked_again_under_other_rules(tmp_path):
    plain = {"keywords.armour": "would take damage: prevent 1"}
    (problem,) = problems_of(load(tmp_path).with_rules, plain)
    assert problem.message.startswith("Under these rules, Golem.keywords: ")
    (problem,) = problems_of(load, tmp_path, rules='keywords.armour = "always: guard"')
    assert (problem.line, problem.column) == (line_of(DUEL_CARDS, "Golem"), "keywords")
    pool = load(tmp_path / "b", DUEL, edited(DUEL_CARDS, "Imp,Minion,,1,", "Imp,Minion,,,"))
    told = [at.message for at in problems_of(pool.with_rules, {"combat.attack": "cost"})]
    assert "Imp.cost: Every Minion needs its cost" in told[0]


def test_cards_may_rest_on_the_pools_own_options(tmp_path):
    cards = edited(DUEL_CARDS, "Taunt", "Taunt 2")
    pool = load(tmp_path, DUEL, cards, 'keywords.taunt = "play: heal N"')
    assert game_of(pool).book.numbered_keywords == ("taunt", "armour")


def test_questions_are_options_with_another_reading(tmp_path):
    questions = """[questions]
"combat.damage" = { other = "heals", ask = "Does it heal?" }
player.hand.limit = { other = "none" }
"resources.mana.max" = { other = 10, ask = "Settled since?" }
"""
    pool = load(tmp_path, DUEL + questions)
    readings = {(at.name, at.question): other for at, other in other_readings(pool).items()}
    assert readings == {
        ("combat.damage", "Does it heal?"): "heals",
        ("player.hand.limit", "What should player.hand.limit be?"): "none",
    }
    flipped = pool.with_rules({name: other for (name, _), other in readings.items()})
    assert set(other_readings(flipped).values()) == {"stays", 10}
    assert [at.line for at in pool.warnings] == [line_of(DUEL + questions, "Settled")]


def test_a_question_tells_its_answers_in_words_or_else_by_their_values(tmp_path):
    questions = """[questions]
"combat.damage" = { other = "heals", ask = "Does it heal?", in_words = ["No", "Yes"] }
"resources.mana.max" = { other = "none" }
"""
    heals, mana = sorted(other_readings(load(tmp_path, DUEL + questions)), key=lambda at: at.name)
    assert [heals.answer("stays"), heals.answer("heals")] == ["No", "Yes"]
    told = ["As written: 10", "Changed to none", "Changed to 7"]
    assert list(map(mana.answer, [10, None, 7])) == told


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('"combat.damage" = { other = "heals", in_words = ["Yes"] }', "in_words is the answer"),
        ('"combat.damge" = { other = "heals" }', 'Did you mean "combat.damage"?'),
        ('"combat.damage" = { other = 3 }', "cannot be 3"),
        ('"combat.damage" = { ask = "Why?" }', "takes other and ask"),
        ('"combat.damage" = "heals"', "must be a table"),
        ('"types.Spell.goes_to" = { other = "hand" }', "is a pile"),
        ("packs = { other = 3 }", "not a key of the rulebook"),
    ],
)
def test_a_faulty_question_is_told_at_its_line(tmp_path, line, words):
    book = f"{DUEL}[questions]\n{line}\n"
    (problem,) = problems_of(load, tmp_path, book)
    assert words in problem.message and problem.line == line_of(book, line)


def test_a_stored_run_is_known_by_all_in_the_rulebook_that_could_change_a_game(tmp_path):
    def identity(book):
        deck = load(tmp_path, book, forge=FORGE).deck("forge")
        return json.dumps(checked_match([deck, deck], "random", 0).identity(), sort_keys=True)

    taunt = 'taunt = "always: guard"\n'
    others = [
        edited(DUEL, "max = 10", "max = 8"),
        edited(DUEL, 'stats = ["cost"]', 'stats = ["cost", "attack"]'),
        edited(DUEL, taunt, "") + taunt,
    ]
    assert len({identity(book) for book in (DUEL, *others)}) == 4
    assert identity("# Mine.\n" + edited(DUEL, "copies = 2", "copies = 3")) == identity(DUEL)


def test_two_versions_of_a_rulebook_differ_by_the_keys_that_were_edited(tmp_path):
    book = edited(DUEL, '["cost"]', '["cost", "heat"]').replace("max = 10", "max = 8")
    old, new = load(tmp_path / "a"), load(tmp_path / "b", book + "[zones.bench]\nlimit = 2\n")
    assert new.schema.is_version_of(old.schema)
    assert not decklab.load_pool("race").schema.is_version_of(old.schema)
    assert sorted(differences(old, new, []).texts) == [
        "resources.mana.max: 10 to 8",
        'types.Spell.stats: ["cost"] to ["cost", "heat"]',
        "zones.bench.limit: none to 2",
    ]


def test_texts_lapse_with_their_mechanic_and_return_with_it():
    pool = decklab.load_pool("lanes")
    blocked = pool.with_rules({"combat.style": "blockers"})
    assert blocked.card("Padded Waistcoat").text("effect") == "play: buff ally +0/+2"
    assert not any("guard" in card.text("keywords") for card in blocked.cards)
    told = 'Padded Waistcoat.effect: "give it guard" can do nothing under these rules'
    assert any(told in problem.message for problem in blocked.unplayed)
    assert blocked.with_rules({"combat.style": "targets"}).cards == pool.cards


def test_a_keyword_of_the_rulebook_lapses_too():
    pool = decklab.load_pool("blockers", rules={"combat.style": "targets"})
    assert (pool.rules["keywords.flying"], pool.rules["keywords.trample"]) == ("", "always: pierce")
    assert decklab.check_game(pool, games=20).passed
