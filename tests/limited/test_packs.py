"""Rarities, pack recipes, and what opening packs gives."""

import logging
from collections import Counter
from math import sqrt

import pandas as pd
import pytest

import decklab
from decklab.decks.pack_recipe import DRAFT, SEALED, recipe_of
from decklab.formats.writing import pool_files
from decklab.studies.limited.packs import generator, open_packs
from tests.limited.conftest import with_rarities

HEADER = "name,type,attack,defense"


def creatures(tmp_path, rarities, header="rarity", rules=""):
    rows = [f"Card {n},Creature,{n % 5},2,{rarity}" for n, rarity in enumerate(rarities)]
    (tmp_path / "cards.csv").write_text("\n".join([f"{HEADER},{header}", *rows]), encoding="utf-8")
    (tmp_path / "rules.toml").write_text(rules, encoding="utf-8")
    return decklab.load_pool(tmp_path)


SET = ["common"] * 20 + ["uncommon"] * 8 + ["rare"] * 4 + ["mythic"] * 2


@pytest.mark.parametrize("header", ["rarity", "Card Rarity", "Rareza", "Raridade"])
def test_a_rarity_is_read_under_its_usual_headers_in_any_case(tmp_path, header):
    pool = creatures(tmp_path, ["Rare", " rare ", "", "-"], header)
    assert [card.rarity for card in pool.cards] == ["Rare", "Rare", None, None]
    assert "rarity" not in pool.cards[0].values


@pytest.mark.parametrize(
    ("header", "cell", "code"),
    [("rarity", "#REF!", "failed-formula"), ("rarity,Rarity", "rare,R", "duplicate-column")],
)
def test_a_faulty_rarity_column_locks_no_pool_out(tmp_path, header, cell, code):
    assert [warning.code for warning in creatures(tmp_path, [cell], header).warnings] == [code]


def test_a_stored_run_goes_on_after_rarities_and_packs_are_added(hallowed, tmp_path):
    def play(pool):
        decks = [pool.deck("dread"), pool.deck("holy")]
        return decklab.matchup(decks, games=20, out=tmp_path).to_dict()["decks"]

    later = with_rarities(hallowed, rare=["13"]).with_rules({"pack": {"common": 9, "rare": 1}})
    assert play(hallowed) == play(later)


@pytest.mark.parametrize(
    "rules",
    [
        "pack = {common = 3, 'super rare' = 0.5, rare = 1.5}",
        "[pack]\ncommon = 3\n'super rare' = 0.5\nrare = 1.5",
    ],
)
def test_a_recipe_is_read_and_written_back(tmp_path, rules):
    pool = creatures(tmp_path, ["common", "rare", "super rare"], rules=rules)
    assert pool.rules["pack"] == {"common": 3, "super rare": 0.5, "rare": 1.5}
    for name, text in pool_files(pool.with_changes({"Card 0.rarity": "rare"}), []).items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    again = decklab.load_pool(tmp_path)
    assert (again.rules, again.cards[0].rarity) == (pool.rules, "rare")


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("life = 9\npack = 15", "line 2: pack cannot be 15. Write how many cards of each rarity"),
        ("pack = {common = -1}", 'a number from 0 to 40 for "common"'),
        ("pack = {common = nan}", 'a number from 0 to 40 for "common"'),
        ('pack = {common = "ten"}', 'a number for "common"'),
        ("pack = {common = 1979-05-27}", 'a number for "common"'),
        (
            "pack = {common = 3, rare = 0.5}",
            "add up to a whole number from 1 to 40, and not to 3.5",
        ),
        ("pack = {}", "add up to a whole number"),
        ("pack = {rare = 1, Rare = 1}", '"Rare" only once'),
        ("[pack]\ncommon = 9\npacks = 6", "line 1: .* Write packs above the .pack. heading"),
    ],
)
def test_a_faulty_recipe_is_refused_with_its_line(tmp_path, rules, words):
    with pytest.raises(decklab.InputError, match=words):
        creatures(tmp_path, SET, rules=rules)


@pytest.mark.parametrize(
    ("rarities", "rules", "words"),
    [
        (SET, "pack = {common = 9, rair = 1}", '"rair" cards, .* Did you mean "rare"'),
        ([""] * 30, "pack = {common = 9, rare = 1}", 'Give the cards a column headed "rarity"'),
        (SET, "packs = 1\nlimited_deck_size = 20", "hold 15 cards, and a deck needs 20"),
        (SET, "limited_deck_size = 60", r"from 5 \(opening_hand\) to 50"),
        (SET, "limited_deck_size = 40\nmax_copies = 1", "allow only 34"),
    ],
)
def test_a_recipe_that_the_pool_cannot_fill(tmp_path, rarities, rules, words):
    pool = creatures(tmp_path, rarities, rules=rules)
    for function in (decklab.packs, decklab.sealed, decklab.draft):
        with pytest.raises(decklab.InputError, match=words):
            function(pool)


def test_packs_follow_the_recipe(tmp_path):
    rules = "pack = {Common = 10, uncommon = 3, rare = 0.875, mythic = 0.125}"
    recipe, count = recipe_of(creatures(tmp_path, SET, rules=rules), SEALED), 8_000
    packs = open_packs(recipe, count, generator(0))
    assert (set(packs.sum(1)), packs.max()) == ({14}, 1)
    rarities = [recipe.rarities[card.id] for card in recipe.all_cards]
    assert set(packs[:, [at == "uncommon" for at in rarities]].sum(1)) == {3}
    for rarity, seen in zip(rarities, packs.mean(0), strict=True):
        chance = recipe.slots[rarity] / SET.count(rarity)
        assert abs(seen - chance) < 4 * sqrt(chance * (1 - chance) / count)


def test_a_rarity_with_too_few_cards_repeats_them_evenly(tmp_path):
    recipe = recipe_of(creatures(tmp_path, [""] * 3, rules="pack = {common = 7}"), SEALED)
    assert {tuple(sorted(pack)) for pack in open_packs(recipe, 50, generator(0))} == {(2, 2, 3)}


@pytest.mark.parametrize(
    ("rarities", "order"),
    [
        (SET[::-1], ["common", "uncommon", "rare", "mythic"]),
        (["R"] * 20 + ["C"] * 5 + ["U"] * 5, ["C", "U", "R"]),
        ([""] * 29 + ["rare"], ["common", "rare"]),
        (["gold"] * 3 + ["bronze"] * 20 + ["silver"] * 7, ["bronze", "silver", "gold"]),
    ],
)
def test_with_no_recipe_a_rarer_card_turns_up_less_often(tmp_path, rarities, order):
    recipe = recipe_of(creatures(tmp_path, rarities), SEALED)
    rates = [recipe.slots[rarity] / len(recipe.cards[rarity]) for rarity in order]
    assert list(recipe.slots) == order
    assert rates[1:] == pytest.approx([rate * 0.4 for rate in rates[:-1]])
    assert (recipe.pack_size, recipe.packs, recipe.deck_size) == (15, 6, 30)


def test_the_defaults_suit_a_pool_smaller_than_a_pack():
    cards = {
        "name": list("ABCDE"),
        "type": "Creature",
        "attack": range(5),
        "defense": 2,
        "limit": 3,
    }
    pool = decklab.load_pool(pd.DataFrame(cards))
    for kind, packs in ((SEALED, 7), (DRAFT, 4)):
        recipe = recipe_of(pool, kind)
        assert (recipe.pack_size, recipe.packs, recipe.deck_size) == (3, packs, 7)


def test_cards_in_no_pack_or_with_no_rarity_are_named(tmp_path, caplog):
    pool = creatures(tmp_path, [*SET, ""], rules="pack = {common = 9, uncommon = 3, rare = 1}")
    with caplog.at_level(logging.WARNING, "decklab"):
        owned = decklab.packs(pool).owned
    assert caplog.messages == [
        'pack has no slot for the rarity of "Card 32", "Card 33", so no pack has any.',
        'With no rarity, these count as "common": "Card 34".',
    ]
    assert {card.rarity for card, _ in owned.entries()} <= {"common", "uncommon", "rare", None}


def test_rares_that_are_commoner_than_commons_get_a_warning(tmp_path, caplog):
    decklab.packs(
        creatures(tmp_path, ["common"] * 30 + ["rare"], rules="pack = {common = 9, rare = 1}")
    )
    (message,) = caplog.messages
    assert message.startswith('Each "rare" card turns up more often than each "common" one')


def test_castles_are_free_and_tokens_are_in_no_pack(any_bundled):
    result = decklab.packs(any_bundled.with_rules({"packs": 100}))
    types = Counter(card.type for card, count in result.owned.entries() for _ in range(count))
    castles = sum(card.type == "Castle" for card in any_bundled.cards)
    assert (types["Castle"], types["Token"]) == (castles, 0)
    assert types.total() - castles == 100 * round(sum(result.to_dict()["pack"].values()))


def test_a_seed_gives_the_same_packs_and_another_gives_others(bundled):
    first, again, other = (decklab.packs(bundled, seed=seed).owned.counts for seed in (1, 1, 2))
    assert first == again != other


def test_moving_one_card_leaves_most_of_each_pack_alone(tmp_path):
    pool = creatures(tmp_path, SET, rules="pack = {common = 10, uncommon = 3, rare = 1}")
    before, after = (
        open_packs(recipe_of(at, SEALED), 200, generator(0))
        for at in (pool, with_rarities(pool, rare=["Card 0"]))
    )
    assert 0 < abs(before - after).sum(1).max() <= 4


def order_of(tmp_path, counts, header="rarity", rules=""):
    rarities = [rarity for rarity, count in counts.items() for _ in range(count)]
    recipe = recipe_of(creatures(tmp_path, rarities, header, rules), SEALED)
    return [(rarity, len(cards)) for rarity, cards in recipe.cards.items()]


@pytest.mark.parametrize(
    "counts",
    [
        {"Normal": 8, "Rare": 12, "Legendary": 3},
        {"Everyday": 18, "Rare": 7, "Mythic": 2},
        {"Common": 9, "Special": 12, "Rare": 5, "Promo": 1},
        {"Bronze": 7, "Silver": 8, "Gold": 9},
    ],
)
def test_rarities_of_other_names_are_in_their_order(tmp_path, counts):
    assert order_of(tmp_path, dict(reversed(counts.items()))) == list(counts.items())


def test_a_guessed_order_is_told(tmp_path, caplog):
    decklab.packs(creatures(tmp_path, ["Everyday"] * 20 + ["Rare"] * 6))
    assert 'From the commonest: "Everyday", "Rare"' in caplog.text


@pytest.mark.parametrize("rules", ["", "pack = {c = 4, Common = 4, sr = 2, Promo = 0, p = 0}"])
def test_spellings_of_a_rarity_are_one_rarity(tmp_path, rules):
    counts = {"C": 8, "Common": 6, "common": 2, "SR": 3, "Super-Rare": 3, "P": 1, "Promo": 1}
    expected = [("Common", 16), ("Super-Rare", 6), ("Promo", 2)]
    assert order_of(tmp_path, counts, rules=rules) == expected[: 2 if rules else 3]


@pytest.mark.parametrize("header", ["Tier", "Frequency", "Seltenheit"])
def test_rarities_under_another_header_are_used(tmp_path, header):
    assert order_of(tmp_path, {"Common": 20, "R": 6}, header) == [("Common", 20), ("R", 6)]
