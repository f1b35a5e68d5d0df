"""The bundled pools that have a rulebook."""

from collections import Counter

import decklab
from decklab.games.bundled import bundled_pools


def test_it_is_read_with_no_warning_and_has_four_legal_decks(example):
    decks = decklab.validate(example).figures.decks
    assert example.warnings == ()
    assert [(deck.legal, list(deck.problems)) for deck in decks] == [(True, [])] * 4


def test_its_rulebook_is_short_and_asks_a_question(example):
    lines = (example.folder / "game.toml").read_text(encoding="utf-8").splitlines()
    assert sum(not line.startswith("#") for line in lines) <= 60
    assert "[questions]" in lines
    assert example.schema.python.count("\n") < 100


def test_its_packs_hold_every_card_that_goes_in_a_deck(example):
    owned = decklab.packs(example.with_rules({"packs": 100})).owned.counts
    assert all(example.schema.is_token(card) for card in example.cards if card.id not in owned)
    assert len(owned) >= 55


def test_init_copies_it_whole(example, tmp_path):
    copy = decklab.load_pool(decklab.init(tmp_path / "mine", example.name))
    assert (copy.schema.title, copy.rules) == (example.schema.title, example.rules)
    assert [deck.counts for deck in copy.decks()] == [deck.counts for deck in example.decks()]


def test_init_copies_no_example_unasked(tmp_path):
    assert decklab.load_pool(decklab.init(tmp_path / "mine")).schema.game == "hallowed-grounds"


def test_a_decks_name_is_enough_to_find_its_bundled_pool():
    names = Counter(name for pool in bundled_pools() for name in decklab.load_pool(pool).deck_names)
    assert [name for name, pools in names.items() if pools > 1] == []
