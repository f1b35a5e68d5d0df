"""A game's names are read as they are declared, whatever else their words may mean."""

import unicodedata
from dataclasses import replace

import pytest

from decklab.effects import tree
from decklab.effects.parser import parse_amount, parse_effect, parse_selector, parse_steps
from decklab.effects.tree import IT, YOU, StatOf, Step, Tally
from decklab.effects.words import Event, Trait, Verb
from tests.effects.parsing import ALLIES, ALLY, ENEMIES, ENEMY, NAMES, ability_of, also, cards_in

# A text for each sort of name, with the name in each place where it can stand.
USES = {
    "keywords": "{0}, {0} 2; always: {0}; play: give ally with {0} {0} 1, remove enemy {0}",
    "types": "enemy {0} destroyed (tribute 1 {0}): take {0} from deck, buff all {0} 1/1",
    "stats": "play: buff ally with {0} > {0} of it {0} +1, set {0} of enemy to 2",
    "numbers": "gains {0} (pay 2 {0}) if {0} > enemy {0}: max {0} +1, set {0} to 2",
    "labels": 'play: destroy enemy with {0} Red and without {0} "Deep Blue"',
    "piles": "enters {0}: draw 1 from {0}, shuffle cards in enemy {0} into {0}",
    "phases": "start of {0} if during {0}: draw 1",
}
SPELLINGS = [
    ("Old Blood", "OLD  blood"),
    ("Old Blood", "old-blood"),
    ("old-blood", "Old Blood"),
    ("old_blood", "old_blood"),
    ("Dragon's Breath", "dragon’s breath"),
    ("Sword & Board", "sword & board"),
    ("Book of the Dead", "book of the dead"),
    ("Hit and Run", "hit and run"),
    ("Célérité", "celerite"),
    ("Célérité", unicodedata.normalize("NFD", "CÉLÉRITÉ")),
    ("Stoß", "STOSS"),
    ("Полёт", "полёт"),
    ("ガード", "ガード"),
    ("飞行", "飞行"),
    ("비행", "비행"),
    ("उड़ान", "उड़ान"),
    ("طيران", "\u200fطيران\u200f"),
    ("Defence", "defence"),
]
OUR_WORDS = ["Heal", "Guard", "draw", "Target", "end", "play", "Ready", "top", "with", "in", "of"]


def assert_stands_for(sort, name, typed):
    plain = parse_effect(USES[sort].format("Plain"), also(**{sort: ["Plain"]}))
    found = parse_effect(USES[sort].format(typed), also(**{sort: [name]}))
    assert found != plain
    assert without_places(found) == without_places(plain).replace("'Plain'", repr(name))


def without_places(effect):
    told = repr(effect)
    for cost in tree.every(tree.Cost, effect):
        told = told.replace(f"at={cost.at})", ")")
    return told


@pytest.mark.parametrize("sort", USES)
@pytest.mark.parametrize(("name", "typed"), SPELLINGS)
def test_any_spelling(sort, name, typed):
    assert_stands_for(sort, name, typed)


@pytest.mark.parametrize("sort", USES)
@pytest.mark.parametrize("name", OUR_WORDS)
def test_a_name_that_is_a_word_of_the_language(sort, name):
    if (sort, name) == ("types", "Target"):
        assert parse_selector("Target from deck", also(types=[name])).kind == name
    else:
        assert_stands_for(sort, name, name)


def test_marks_that_make_another_letter_are_kept():
    names = also(keywords=["ガード", "カード", "दिन", "दान"])
    found = [step.keyword for step in ability_of("カード, ガード, दान, दिन", names).steps]
    assert found == ["カード", "ガード", "दान", "दिन"]


def test_a_stat_and_a_resource_of_one_name():
    names = also(stats=["Mana"])
    assert parse_amount("mana", names) == Tally("mana", YOU)
    assert parse_amount("mana of you", names) == Tally("mana", YOU)
    assert parse_amount("mana of it", names) == StatOf("Mana", IT)
    text = "mana +1, set mana of it to 0, set mana of you to 0, buff it with mana <= mana mana -1"
    *changes, buff = parse_steps(text, names)
    assert [step.name for step in changes] == ["mana", "Mana", "mana"]
    assert buff.target.filters == (tree.StatFilter("Mana", "<=", Tally("mana", YOU)),)
    assert buff.changes == (tree.Change("Mana", -1),)


def test_where_both_fit_the_languages_word_is_meant():
    assert parse_steps("heal 2, heal", also(keywords=["Heal"])) == (
        Step(Verb.HEAL, amount=2),
        Step(Verb.GIVE, keyword="Heal"),
    )


def test_a_type_with_the_name_of_a_trait():
    guard = replace(ENEMY, kind="Guard")
    text = "give enemy guard, give enemy guard guard, destroy enemy guard"
    assert parse_steps(text, also(types=["Guard"])) == (
        Step(Verb.GIVE, ENEMY, keyword=Trait.GUARD),
        Step(Verb.GIVE, guard, keyword=Trait.GUARD),
        Step(Verb.DESTROY, guard),
    )


def test_a_keyword_hides_a_trait():
    assert ability_of("guard", also(keywords=["Guard"])).steps[0].keyword == "Guard"


def test_a_zone_with_the_name_of_a_type():
    names = also(areas=["spells"])
    assert parse_selector("enemy spells", names) == replace(ENEMIES, kind="Spell")
    assert parse_selector("spells in spells", names) == cards_in("spells", "Spell")


def test_the_longest_name_that_leaves_sense():
    names = also(keywords=["first", "attack twice"], types=["Spell Ward"])
    found = [step.keyword for step in ability_of("first, first strike, attack twice", names).steps]
    assert found == ["first", "first strike", "attack twice"]
    assert parse_steps("give ally spell ward", names) == (
        Step(Verb.GIVE, replace(ALLY, kind="Spell"), keyword="ward"),
    )
    assert ability_of("attack: draw 1", names).event is Event.ATTACKS


@pytest.mark.parametrize(
    ("name", "plural"),
    [
        ("Elf", "Elves"),
        ("Hero", "Heroes"),
        ("ARMY", "armies"),
        ("Sheep", "Sheep"),
        ("魔法", "魔法"),
    ],
)
def test_the_plural_of_a_type(name, plural):
    found = parse_selector(f"all {plural}", also(types=[name]))
    assert found == replace(ALLIES, sides=found.sides.BOTH, kind=name)


@pytest.mark.parametrize(
    ("zone", "one", "several"),
    [("armies", "army", "armies"), ("abyss", "abyss", "abysses"), ("bench", "bench", "benches")],
)
def test_a_card_of_a_zone_in_play(zone, one, several):
    names = also(areas=[zone])
    assert parse_selector(f"ally {several}", names) == cards_in(zone)
    assert parse_selector(f"ally {one}", names) == cards_in(zone, pick=ALLY.pick)


def test_one_text_in_two_games():
    assert ability_of("guard", NAMES) != ability_of("guard", also(keywords=["guard"]))
