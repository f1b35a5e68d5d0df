"""Every deck check, and the opening odds against counting every possible hand."""

import random
from itertools import combinations

import pytest

from decklab.api.pools import load_pool
from decklab.decks.generation import generate_deck
from decklab.decks.legality import check_deck
from decklab.games.living_hell.game import GAME
from decklab.games.registry import game_of
from tests.living_hell.cards import BUNDLED, LEGIONS, card_of, creature, decks_of, spell, weapon
from tests.living_hell.scene import BLANK, Scene, Side, play
from tests.support.problems import assert_one_problem

CARDS = """id,name,type,attack,defense,effect,requires,limit
1,Imp,Creature,1,1,,,
2,Twin,Creature,1,1,,,
3,Twin,Creature,2,2,,,
4,Lich,Elite,8,8,,graveyard creatures >= 3,1
5,Axe,Weapon,2,,,,
6,Bolt,Spell,,,play: damage 1,,
"""


@pytest.fixture
def read(tmp_path):
    def read_lines(*lines, **rules):
        (tmp_path / "cards.csv").write_text(CARDS, encoding="utf-8")
        (tmp_path / "deck.txt").write_text("\n".join(lines), encoding="utf-8")
        return load_pool(tmp_path / "cards.csv").with_rules(rules).deck(tmp_path / "deck.txt")

    return read_lines


def test_the_bundled_decks_are_clean_and_hold_every_card():
    decks = BUNDLED.decks()
    assert [check_deck(deck) for deck in decks] == [[]] * 4
    assert {card for deck in decks for card in deck.counts} == set(BUNDLED.by_id)


@pytest.mark.parametrize("lines", [["5 Imp"], ["50 Imp"], ["3 Imp", "1 Lich", "1 Axe"], ["5 Bolt"]])
def test_nothing_to_say(read, lines):
    assert check_deck(read(*lines)) == []


@pytest.mark.parametrize(
    ("lines", "rules", "code", "line", "phrase"),
    [
        (["5 Imp", "1 Lych"], {}, "unknown-card", 2, "Lich"),
        (["5 Imp", "1 Twin"], {}, "ambiguous-card", 2, "Twin (3)"),
        (["51 Imp"], {}, "too-many-cards", None, "Take out 1"),
        (["9 Imp"], {"max_deck_size": 6}, "too-many-cards", None, "Take out 3"),
        (["4 Imp"], {}, "too-few-cards", None, "Add 1"),
        (["5 Imp", "2 Lich"], {"max_copies": 9}, "too-many-copies", 2, "its limit"),
        (["5 Imp"], {"max_copies": 4}, "too-many-copies", 1, "max_copies"),
    ],
)
def test_errors(read, lines, rules, code, line, phrase):
    assert_one_problem(read(*lines, **rules), code, line, phrase)


def test_warnings(read):
    deck = read("2 Imp", "2 Bolt", "1 Lich")
    assert_one_problem(deck, "cannot-summon", 3, "Lich", "3 other", severity="warning")
    assert_one_problem(read("4 Bolt", "1 Axe"), "cannot-equip", 2, "Axe", severity="warning")


IMP = creature()


def needing(requires, name=""):
    return creature(5, 5, requires=requires, name=name)


@pytest.mark.parametrize(
    ("cards", "codes"),
    [
        ([IMP, needing("life <= 0")], ["cannot-summon"]),
        ([IMP, needing("life <= 1")], []),
        ([IMP] * 9 + [needing("tribute 3")], []),
        ([IMP] * 9 + [needing("tribute 4")], ["cannot-summon"]),
        ([IMP] * 9 + [weapon(requires="tribute 3")], ["cannot-summon"]),
        ([IMP, weapon(requires="tribute 1")], ["cannot-summon"]),
        ([IMP, needing("tribute 1 and graveyard creatures >= 1")], ["cannot-summon"]),
        ([needing("tribute 1", "a"), needing("tribute 1", "b")], ["cannot-summon"] * 2),
        ([IMP, needing("tribute 1"), needing("graveyard creatures >= 2")], []),
        ([spell("play: heal 1", "tribute 1")], ["cannot-summon"]),
        ([needing("tribute 1"), weapon()], ["cannot-equip", "cannot-summon"]),
    ],
)
def test_requirements_that_the_deck_can_never_meet(cards, codes):
    (deck,) = decks_of(cards, opening_hand=1)
    assert sorted(problem.code for problem in check_deck(deck)) == codes


@pytest.mark.parametrize("seed", range(20))
def test_odds_equal_a_count_of_all_hands(seed):
    dice, hand, draws = random.Random(seed), 1 + seed % 5, seed % 2 == 0
    needs = ["tribute 1", "graveyard creatures >= 1", "life <= 19", "life <= 20"]
    kinds = [IMP, BLANK, weapon(), *map(needing, needs)]
    opening = Scene(Side(hand=kinds))
    cards = dice.choices(kinds, k=dice.randint(3, 11))
    openers = [opening.can(play(card)) for card in cards]

    def counted(drawn):
        hands = list(combinations(openers, min(drawn, len(cards))))
        return sum(map(any, hands)) / len(hands)

    (deck,) = decks_of(cards, opening_hand=hand, first_player_draws=draws)
    assert {
        odds.key: odds.chance for odds in game_of(deck.pool).opening_odds(deck)
    } == pytest.approx({"opening_hand": counted(hand), "turn_3": counted(hand + 2 + draws)})


@pytest.mark.parametrize(
    ("effect", "requires"),
    [
        ("play: take creature from deck with attack >= 7", ""),
        ("play: summon creature from graveyard with tag Imp", ""),
        ("always: buff allies with tag Imp +1/+1", ""),
        ("ally summon with tag Imp: draw 1", ""),
        ("play: draw 1", "tribute 1 with tag Imp"),
    ],
)
def test_a_card_that_can_never_find_what_it_needs(effect, requires):
    seeker, imp = spell(effect, requires), creature(7, 7).with_value("tags", "Imp")
    without, with_one = decks_of([seeker, *[creature()] * 5], [seeker, imp, *[creature()] * 5])
    assert [(at.code, at.severity) for at in check_deck(without)] == [("cannot-find", "warning")]
    assert check_deck(with_one) == []
    assert (GAME.can_use(without, seeker), GAME.can_use(with_one, seeker)) == (False, True)


def test_no_deck_may_hold_a_token():
    (deck,) = decks_of([card_of("Token", 1, 1), *[creature()] * 5])
    assert [(at.code, at.severity) for at in check_deck(deck)] == [("token-in-deck", "error")]


def test_a_deck_built_around_a_lord_is_mostly_of_its_tribe():
    for seed in range(5):
        deck = generate_deck(LEGIONS, LEGIONS.card("Duke of Chains"), random.Random(seed))
        tags = [card.tags for card, copies in deck.entries() for _ in range(copies) if card.tags]
        assert tags.count(["Demon"]) > len(tags) / 2
