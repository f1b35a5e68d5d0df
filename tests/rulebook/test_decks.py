"""Deck checks, odds and generated decks, as they follow from a rulebook."""

from collections import Counter
from itertools import combinations
from random import Random
from statistics import fmean

import pytest

import decklab
from decklab.decks.collection import under_limited_rules
from decklab.decks.generation import generate_deck
from decklab.decks.legality import check_deck
from decklab.games.registry import game_of
from decklab.optimize.decks.constraints import copies_allowed
from tests.rulebook.samples import (
    COLOURS,
    DUEL,
    DUEL_CARDS,
    FORGE,
    LANDS,
    LANDS_CARDS,
    RACE,
    RACE_CARDS,
    deck_of,
    edited,
    load,
)
from tests.support.problems import assert_one_problem

SIDE_DECK = '[zones.vault]\npile = true\n[types.Relic]\nstarts_in = "vault"\n'


def forge_with(folder, changes, *files):
    counts = {name: count for name, count in (FORGE | changes).items() if count}
    return load(folder, *files, mine=counts).deck("mine")


def codes(pool, counts):
    return [problem.code for problem in check_deck(deck_of(pool, counts))]


def test_a_sound_deck_has_nothing_said_of_it(tmp_path):
    deck = forge_with(tmp_path, {})
    assert check_deck(deck) == [] and game_of(deck.pool).deck_size(deck) == 8


@pytest.mark.parametrize(
    ("changes", "code", "line", "words"),
    [
        ({"Imp": 1}, "too-few-cards", None, "7 cards but deck.size is 8"),
        ({"Howl": 1}, "too-many-cards", None, "Take out 1"),
        ({"Imp": 3, "Ogre": 1}, "too-many-copies", 2, "deck.copies allows 2"),
        ({"Wolf": 1}, "token-in-deck", 6, "is a token"),
        ({"Smith": 0}, "wrong-count", None, "0 of the type Hero, and needs 1. Add 1."),
        ({"Smith": 2}, "wrong-count", 1, "Take out 1."),
        ({"Imp": 0, "Boar": 2}, "too-many-factions", 5, 'Boar has the guild "Grove"'),
    ],
)
def test_an_illegal_deck(tmp_path, changes, code, line, words):
    assert_one_problem(forge_with(tmp_path, changes), code, line, words)


def test_the_hero_says_which_faction_is_at_fault(tmp_path):
    deck = forge_with(tmp_path, {"Smith": 0, "Druid": 1})
    assert [at.message.split()[0] for at in check_deck(deck)] == ["Golem", "Bolt"]


def test_a_card_of_two_factions_needs_room_for_both(tmp_path):
    pool = load(tmp_path, DUEL, edited(DUEL_CARDS, "Imp,Minion,", 'Imp,Minion,"forge, Grove"'))
    assert codes(pool, FORGE) == ["too-many-factions"]
    assert codes(pool.with_rules({"deck.factions": 2}), FORGE) == []


def test_a_type_like_a_hero_is_counted_as_one(tmp_path):
    pool = load(tmp_path, DUEL + '[types.Lord]\nlike = "Hero"\n', DUEL_CARDS + "Duke,Lord\n")
    assert codes(pool, FORGE) == codes(pool, FORGE | {"Smith": 0, "Duke": 1}) == []
    assert codes(pool, FORGE | {"Duke": 1}) == ["wrong-count"]


def test_the_engine_holds_104_cards_and_50_tokens(tmp_path):
    book = edited(RACE, "zones = { trail = {} }\n", "") + "zones.trail = {}\n"
    book += 'zones.vault.pile = true\ntypes.Relic.starts_in = "vault"\n'
    book += 'types.Echo = { like = "Walker", token = true }\n'
    echoes = "".join(f'E{n},Echo,,,"play: create 1 ""E{min(n + 1, 50)}"""\n' for n in range(51))
    makers = "".join(f'M{n},Walker,,,"play: create 1 ""E{n}"""\n' for n in (0, 1))
    pool = load(tmp_path, book, f"{RACE_CARDS}Urn,Relic\n{echoes}{makers}")
    assert codes(pool, {"Ann": 4, "Urn": 100}) == codes(pool, {"M1": 4}) == []
    assert codes(pool, {"Ann": 4, "Urn": 101}) == ["too-many-in-all"]
    assert codes(pool, {"M0": 4}) == ["too-many-tokens"]


def test_a_card_that_can_never_be_paid_for(tmp_path):
    deck = forge_with(tmp_path, {"Imp": 0, "Omen": 2})
    words = "it takes 12 mana, and this deck has at most 10"
    assert_one_problem(deck, "cannot-play", 5, words, severity="warning")
    for help_ in "play: mana +2", "play: max mana +1", "play: buff Spells in hand cost -2":
        assert codes(deck.pool.with_changes({"Bolt.effect": help_}), deck.counts) == []
    assert codes(deck.pool.with_rules({"resources.mana.max": 12}), deck.counts) == []


def test_a_colour_that_no_land_of_the_deck_supplies(tmp_path):
    pool = load(tmp_path, LANDS, LANDS_CARDS)
    assert codes(pool, {"fire land": 7, "fire 7": 13}) == []
    assert codes(pool, {"fire land": 6, "fire 7": 14}) == ["cannot-play"]
    (problem,) = check_deck(deck_of(pool, {"fire land": 7, "sea 1": 13}))
    assert "it takes 1 sea, and this deck has at most 0" in problem.message


def test_a_bearer_a_tribute_and_a_tribe_must_be_there_if_only_as_tokens(tmp_path):
    pool = load(tmp_path).with_rules({"deck.size": [1, 8], "deck.faction": None})
    pool = pool.with_changes({"Ogre.requires": "tribute 2"})
    game = game_of(pool)
    for card, code, too_little, enough in [
        ("Torc", "cannot-equip", {"Bolt": 1}, {"Howl": 1}),
        ("Ogre", "cannot-play", {"Imp": 1}, {"Imp": 2}),
        ("Tamer", "cannot-find", {"Imp": 1}, {"Boar": 1}),
    ]:
        for others, expected in (too_little, [code]), (enough, []):
            counts = {"Smith": 1, **others}
            assert codes(pool, counts | {card: 1}) == expected
            assert game.can_use(deck_of(pool, counts), pool.card(card)) == (not expected)


def test_a_card_of_another_faction_is_of_no_use(tmp_path):
    pool = load(tmp_path)
    usable = [card.name for card in pool.cards if game_of(pool).can_use(deck_of(pool, FORGE), card)]
    assert usable == ["Smith", "Imp", "Ogre", "Golem", "Bolt", "Howl", "Torc"]


def test_a_deck_that_is_held_to_a_faction_may_have_the_neutral_cards(tmp_path):
    allowed = copies_allowed(load(tmp_path), ["forge"])
    assert [name for name in allowed if not allowed[name]] == ["Druid", "Boar", "Tamer", "Wolf"]


def test_a_sealed_deck_may_be_smaller(tmp_path):
    pool = under_limited_rules(load(tmp_path).with_rules({"limited_deck_size": 6}))
    assert codes(pool, FORGE | {"Imp": 0}) == []


def share_of_hands(deck, drawn, is_good):
    game = game_of(deck.pool)
    cards = [card for card, n in deck.entries() if game.is_shuffled(card) for _ in range(n)]
    return pytest.approx(fmean(map(is_good, combinations(cards, drawn))))


def test_the_odds_of_a_cheap_card_are_exact(tmp_path):
    deck = deck_of(load(tmp_path), {"Smith": 1, "Imp": 1, "Tamer": 1, "Torc": 2, "Ogre": 4})

    def has_one_for(cost):
        return lambda hand: any(at.stat("cost") <= cost and at.type != "Charm" for at in hand)

    assert [(odds.text, odds.chance) for odds in game_of(deck.pool).opening_odds(deck)] == [
        (
            f"A card to play for at most {cost} mana, {when}",
            share_of_hands(deck, n, has_one_for(cost)),
        )
        for cost, n, when in [
            (2, 3, "in the opening hand"),
            (1, 4, "by turn 1 going first"),
            (3, 6, "by turn 3 going first"),
        ]
    ]


def test_the_odds_of_lands_are_exact(tmp_path):
    counts = {"fire land": 2, "sea land": 3, "fire 2": 5, "sea 3": 4}
    deck = deck_of(load(tmp_path, LANDS, LANDS_CARDS), counts)

    def lands(hand):
        return sum(card.type == "Land" for card in hand)

    assert {odds.key: odds.chance for odds in game_of(deck.pool).opening_odds(deck)} == {
        "opening_hand": share_of_hands(deck, 7, lambda hand: 2 <= lands(hand) <= 5),
        "turn_3": share_of_hands(deck, 9, lambda hand: lands(hand) >= 3),
        "turn_3_fire": share_of_hands(deck, 9, lambda hand: deck.pool.card("fire land") in hand),
        "turn_3_sea": share_of_hands(deck, 9, lambda hand: deck.pool.card("sea land") in hand),
    }


@pytest.mark.parametrize("name", ["mana-duel", "blockers", "lanes", "race"])
def test_every_bundled_card_gets_a_deck_with_no_idle_card(name):
    pool, rng = decklab.load_pool(name), Random(0)
    cards = [card for card in pool.cards if not pool.schema.is_token(card)]
    decks = {card: generate_deck(pool, card, rng) for card in cards}
    assert all(card.id in deck.counts for card, deck in decks.items())
    assert [str(problem) for deck in decks.values() for problem in check_deck(deck)] == []


def test_generated_decks_have_lands_two_colours_and_a_curve(tmp_path):
    pool, rng, costs = load(tmp_path, LANDS, LANDS_CARDS), Random(0), Counter()
    for card in pool.cards:
        entries = generate_deck(pool, card, rng).entries()
        lands = {at.text("colour"): count for at, count in entries if at.type == "Land"}
        assert 11 <= sum(lands.values()) <= 15 and len(lands) == 2
        assert {name for at, _ in entries for name in COLOURS if at.stat(name)} <= set(lands)
        costs += {at.stat("cost"): count for at, count in entries if at.type != "Land"}
    assert costs[1] + costs[2] > 1.3 * (costs[6] + costs[7])


def test_generated_decks_keep_each_types_number(tmp_path):
    book = edited(DUEL, '["cost"]', '["cost"]\nper_deck = [1, 2]') + SIDE_DECK + "per_deck = 3\n"
    pool, rng = load(tmp_path, book, DUEL_CARDS + "Urn,Relic\nOrb,Relic\n"), Random(0)
    for name in ["Bolt", "Imp", "Druid", "Urn"] * 5:
        deck = generate_deck(pool, pool.card(name), rng)
        types = Counter(card.type for card, count in deck.entries() for _ in range(count))
        assert (types["Hero"], types["Relic"], types.total()) == (1, 3, 12)
        assert types["Spell"] in (1, 2) and name in deck.counts


def test_themes_and_needs(tmp_path):
    def names(cards):
        return [card.name for card in cards]

    duel, lands = load(tmp_path / "a"), load(tmp_path / "b", LANDS, LANDS_CARDS)
    assert {name: names(at) for name, at in game_of(duel).themes(duel.cards).items()} == {
        "Forge": ["Smith", "Golem", "Bolt"],
        "Grove": ["Druid", "Boar", "Tamer"],
        "Beast": ["Boar", "Tamer"],
    }
    assert list(game_of(lands).themes(lands.cards)) == ["Fire", "Sea", "Wood"]
    assert names(game_of(duel).need_of(duel.card("Tamer"), duel.cards).helpers) == ["Boar"]
    assert names(game_of(lands).need_of(lands.card("sea 2"), lands.cards).helpers) == ["sea land"]
    assert game_of(duel).need_of(duel.card("Imp"), duel.cards) is None


def test_a_small_pool_fills_its_deck_with_what_it_has(tmp_path):
    rows = DUEL_CARDS.splitlines(keepends=True)
    kept = [
        row for row in rows if row.split(",")[0] in ("name", "Omen", *FORGE) and "Imp" not in row
    ]
    pool = load(tmp_path, DUEL, "".join(kept))
    assert generate_deck(pool, pool.card("Ogre"), Random(0)).counts["Omen"] == 2
