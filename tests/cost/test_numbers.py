"""Which number is meant, and the lists that play it. No game is played."""

from collections import Counter
from dataclasses import replace

import pytest

import decklab
from decklab.decks.copies import emptied_of, filled_with
from decklab.decks.legality import is_legal
from decklab.studies.cost.numbers import numbers_meant, values_of


def labels(pool, card, stat=None):
    pool = decklab.load_pool(pool)
    return [number.label for number in numbers_meant(pool, pool.card(card), stat)]


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        (("blockers", "Caldera Bull"), ["Cost"]),
        (("hallowed-grounds", "Warlock"), ["Cost"]),
        (("mana-duel", "Sprig"), ["Attack", "Health"]),
        (("living-hell", "Cinder Imp"), ["Attack", "Defense", "damage"]),
        (("living-hell", "Cinder Imp", "DAMAGE"), ["damage"]),
        (("living-hell", "Pack Howler", "attack"), ["Attack"]),
        (("living-hell", "Devil's Bargain", "effect"), ["draw", "lose"]),
    ],
)
def test_the_numbers_meant(asked, expected):
    assert labels(*asked) == expected


def values(pool, card, stat=None):
    return values_of(pool, pool.card(card), numbers_meant(pool, pool.card(card), stat)[0])


def test_a_cost_goes_up_to_what_can_be_paid():
    pool = decklab.load_pool("mana-duel")
    assert values(pool, "Heath Boar") == list(range(11))
    assert values(pool.with_changes({"Heath Boar.cost": 14}), "Heath Boar") == [*range(11), 14]


def test_values_are_as_round_as_the_pools(hallowed):
    large = hallowed.with_cards(
        card.with_value("attack", 100 * card.stat("attack"))
        for card in hallowed.cards
        if card.stat("attack")
    )
    small = values(hallowed, "Warlock", "attack")
    assert values(large, "Warlock", "attack") == [100 * value for value in small]


def test_every_copy_of_its_type_gives_way_equally_often(hallowed):
    new = replace(hallowed.card("Warlock"), id="new", name="New")
    deck = replace(hallowed.deck("dread"), pool=replace(hallowed, cards=(*hallowed.cards, new)))
    braves = {card.id: copies for card, copies in deck.entries() if card.type == new.type}
    turns = sum(braves.values())
    lists = [filled_with(deck, new, (number + 0.5) / turns) for number in range(turns)]
    assert all(is_legal(at) and at.counts["new"] == 9 for at in lists)
    taken = sum((Counter(deck.counts) - Counter(at.counts) for at in lists), Counter())
    assert taken == {card: 9 * copies for card, copies in braves.items()}


def test_a_list_keeps_its_size_without_a_card_and_cannot_do_without_its_castle(hallowed):
    deck, card = hallowed.deck("dread"), hallowed.card("Warlock")
    counts = emptied_of(deck, card).counts
    assert (card.id in counts, sum(counts.values())) == (False, sum(deck.counts.values()))
    assert emptied_of(deck, hallowed.card("Dread Castle")) is None


def test_a_list_is_filled_only_up_to_the_copy_limit():
    pool = decklab.load_pool("mana-duel")
    rare = pool.card("Runaway Crucible")
    assert filled_with(pool.deck("forge"), rare).counts[rare.id] == rare.limit == 1
