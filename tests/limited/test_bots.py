"""How bots pick and build, given their opinions. No game is played here."""

from collections import Counter
from dataclasses import replace
from itertools import chain

import numpy as np
import pytest

import decklab
from decklab.decks.pack_recipe import DRAFT, SEALED, recipe_of
from decklab.studies.efforts import Effort
from decklab.studies.limited import events
from decklab.studies.limited.bots import with_tastes, with_whims
from decklab.studies.limited.builder import build_decks, legal_lists
from decklab.studies.limited.card_set import CardSet, collection
from decklab.studies.limited.drafting import pick_values, run_drafts
from decklab.studies.limited.events import Format, enter
from decklab.studies.limited.lessons import learn
from decklab.studies.limited.packs import generator
from decklab.studies.limited.strength import Opinions, in_units, open_mind
from decklab.studies.study import Options


def opinions(pool, kind=SEALED, **worth):
    """A bot that knows only the worth of some cards, by id."""
    cards = CardSet(pool, recipe_of(pool, kind))
    weights = open_mind(cards).mean
    for index, card in enumerate(cards.cards):
        weights[index] = worth.get(card.id, 0)
    return Opinions.of(cards, weights)


def row(bot, counts):
    return np.array([[counts.get(card.id, 0) for card in bot.cards.cards]])


def entries_of(pool, kind, players=8, count=5):
    bots = with_whims(opinions(pool, kind), players * count, generator(0))
    return enter(Format(kind, recipe_of(pool, kind), players), bots, seed=0)


def assert_legal_and_owned(pool, entries):
    assert entries.has_deck.any()
    for deck, held in zip(entries.lists, entries.held, strict=True):
        if deck:
            owned = collection(pool, entries.format.recipe, held)
            (check,) = decklab.validate(pool, [deck], owned=owned).figures.decks
            assert (check.legal, check.size) == (True, entries.format.recipe.deck_size)


@pytest.mark.parametrize("kind", [SEALED, DRAFT])
def test_every_deck_is_legal_and_owned(any_bundled, kind):
    entries = entries_of(any_bundled, kind)
    assert entries.has_deck.all()
    assert_legal_and_owned(any_bundled, entries)


@pytest.mark.parametrize("kind", [SEALED, DRAFT])
def test_and_so_under_awkward_rules(hallowed, kind):
    changes = {
        "1.area": 1,
        "2.area": 1,
        "11.cost": 5,
        "21.capacity": 0,
        "14.cost": 9,
        "36.limit": 1,
    }
    rules = {"capacity_limits_copies": True, "max_copies": 4, "limited_deck_size": 20}
    pool = hallowed.with_changes(changes).with_rules(rules)
    entries = entries_of(pool, kind)
    assert entries.has_deck.all()
    assert_legal_and_owned(pool, entries)


def test_braves_with_no_ground_make_no_deck(hallowed):
    bot = opinions(hallowed)
    decks = build_decks(bot, row(bot, {"13": 30, "21": 5, "23": 5}))
    assert (decks == row(bot, {"21": 5, "23": 5})).all()


def test_gains_are_the_true_changes_in_strength(any_bundled):
    entries = entries_of(any_bundled, SEALED, count=1)
    synergy = generator(1).normal(0, 0.1, (2, entries.decks.shape[1], 2))
    bots, decks = entries.bots.with_synergy(*synergy), entries.decks
    for step in (1, -1):
        for card, one in enumerate(np.eye(decks.shape[1], dtype=int)):
            true = bots.strength(decks + step * one) - bots.strength(decks)
            able = decks[:, card] + step >= 0
            assert (bots.gains(decks, step)[able, card] == true[able]).all()


def test_bots_learn_that_two_cards_are_better_together(monkeypatch):
    """The games are coin tosses, weighted by how many pairs of the two a deck can draw."""
    pool, rng = decklab.load_pool("living-hell"), generator(2)
    format_ = Format(SEALED, recipe_of(pool, SEALED))
    cards = CardSet(pool, format_.recipe)
    one, other = ([card.id for card in cards.cards].index(at) for at in ("Hellfire", "Smother"))

    def play(study, stage, entries, seed):
        first, second = entries.decks[:, one], entries.decks[:, other]
        strength = (0.4 * first * second - 0.2 * (first + second))[entries.meetings]
        chances = 1 / (1 + np.exp(strength[:, 1] - strength[:, 0]))
        points = 2 * rng.binomial(100, chances)[:, None]
        return events.Events(entries, entries.meetings, points, np.full_like(points, 200), seed)

    monkeypatch.setattr(events, "play", play)
    with events.open_events(pool, Options(Effort("some", 0.5, 0, lesson_rounds=6))) as study:
        bot = learn(study, format_, cards).opinions
    decks = np.tile(np.rint(cards.average_deck), (2, 1))
    decks[:, one], decks[:, other] = 1, [0, 3]
    alone, in_company = bot.gains(decks, 1)[:, one]
    assert in_units(3 * 0.4 / 2) < in_company - alone < in_units(3 * 0.4 * 2)


def test_a_builder_leaves_a_colour_out_rather_than_splash_one_card(hallowed):
    bot = opinions(hallowed, **{"36": 0.05})
    (deck,) = build_decks(bot, row(bot, {"11": 15, "13": 25, "31": 1, "36": 1}))
    built = bot.cards.deck(deck).counts
    assert set(built) == {"11", "13"}
    assert 8 <= built["11"] <= 13


@pytest.mark.parametrize("name", ["mana-duel", "blockers"])
def test_a_builder_keeps_to_as_many_factions_as_a_deck_may_have(name):
    bot = opinions(decklab.load_pool(name))
    decks = build_decks(bot, np.minimum(bot.cards.limits, 10)[None])
    (legal,), _ = legal_lists(bot, decks)
    assert legal and (decks @ bot.cards.colours > 0).sum() == bot.cards.most_colours


def test_a_builder_plays_a_tribes_lord_only_beside_its_tribe():
    pool = decklab.load_pool("living-hell-legions")
    bot = opinions(pool, **{"Cinder Piper": 0.1})
    plain = [
        at
        for at in pool.cards
        if at.type == "Creature" and not bot.cards.wants[bot.cards.cards.index(at)].any()
    ]
    imps, others = (
        {at.id: 3 for at in plain if ("Imp" in at.tags) == is_imp} for is_imp in (True, False)
    )
    piper = bot.cards.cards.index(pool.card("Cinder Piper"))
    without, beside = (
        build_decks(bot, row(bot, others | more | {"Cinder Piper": 1}))[0, piper]
        for more in ({}, imps)
    )
    assert (without, beside) == (0, 1)


def test_a_drafter_keeps_to_its_colour_and_takes_what_its_deck_lacks(hallowed):
    bot = opinions(hallowed, DRAFT)

    def liking(picks):
        values = pick_values(bot, row(bot, picks), row(bot, picks))[0]
        return {card.id: value for card, value in zip(bot.cards.cards, values, strict=True)}

    red, groundless = liking({"31": 5, "33": 8}), liking({"33": 12})
    assert red["36"] > max(red["13"], red["23"])
    assert max(groundless, key=groundless.get) in ("31", "32")


def test_a_drafter_passes_a_card_that_it_has_enough_of(hallowed):
    bot = opinions(hallowed.with_rules({"max_copies": 4}), DRAFT, **{"13": 5})
    best = [pick_values(bot, row(bot, {"13": n}), row(bot, {})).argmax() for n in (3, 4)]
    assert [bot.cards.cards[index].id == "13" for index in best] == [True, False]


def test_packs_go_left_and_then_right():
    """Only the first seat opens cards 1 and 2, and everyone wants the highest."""
    one_round = np.array([[[0, 1, 1], [2, 0, 0], [2, 0, 0]]])
    draft = run_drafts(
        np.array([one_round] * 2), lambda held, _: np.tile([0, 1, 2], (len(held), 1))
    )
    assert draft.held.tolist() == [[2, 0, 2], [3, 1, 0], [3, 1, 0]]
    assert draft.pick_numbers.tolist() == [12, 4, 2]


@pytest.mark.parametrize("players", [2, 3, 8, 9])
def test_a_draft_hands_out_every_card_once(bundled, players):
    entries = entries_of(bundled, DRAFT, players, count=2)
    by_table = [at.reshape(2, players, -1).sum(1) for at in (entries.opened, entries.held)]
    assert (by_table[0] == by_table[1]).all()
    assert len(set(entries.held.sum(1))) == 1


@pytest.mark.parametrize("players", range(2, 17))
def test_nobody_meets_the_same_player_twice(hallowed, players):
    pairs = Format(DRAFT, recipe_of(hallowed, DRAFT), players).pairings
    matches, rounds = Counter(chain(*pairs)), min(3, players - 1)
    assert len({frozenset(pair) for pair in pairs if pair[0] != pair[1]}) == len(pairs)
    assert {matches[seat] for seat in range(players)} <= {rounds, rounds - players % 2}


def test_experiments_try_even_the_card_that_bots_shun(bundled):
    shared = opinions(bundled)
    rated = np.linspace(-30_000, 30_000, shared.worth.size).round()
    shared, format_ = replace(shared, worth=rated[None]), Format(SEALED, recipe_of(bundled, SEALED))
    plain, whimsical = (
        enter(format_, bots(shared, 200, generator(0)), 0).decks[:, 2].astype(bool).mean()
        for bots in (with_tastes, with_whims)
    )
    assert whimsical > plain + 0.03
