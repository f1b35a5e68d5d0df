"""Tokens and tags outside the rules: in stored runs, comparisons, patches and shared deals."""

import pytest

import decklab
from decklab.optimize.patches.free_cards import free_cards
from decklab.run.batches import Request
from decklab.run.runner import Runner
from decklab.studies.evaluate import Variant, evaluate
from tests.living_hell.cards import BUNDLED, LEGIONS, creature, decks_of, spell
from tests.support.checker import match_of, seat_decks


def key_of(pool, changes=None):
    return match_of(pool.with_changes(changes or {}).decks()[:3:2]).key


def test_a_stored_run_depends_on_tags_only_where_a_card_asks_for_one():
    assert key_of(BUNDLED, {"Cinder Imp.tags": "Imp"}) == key_of(BUNDLED)
    assert key_of(LEGIONS, {"Kindler.tags": "Demon"}) != key_of(LEGIONS)


def test_a_stored_run_depends_on_the_tokens_that_its_decks_create():
    assert key_of(LEGIONS, {"Ember.attack": 9}) != key_of(LEGIONS)
    assert key_of(LEGIONS, {"Risen Bones.attack": 9}) == key_of(LEGIONS)


def test_tune_may_change_a_token_and_be_kept_to_a_tribe():
    assert "Ember" in free_cards(LEGIONS, [], [], [])
    assert free_cards(LEGIONS, [], [], ["tags=beast"]) == {"Black Adder", "Carrion Crow"}


def test_chance_in_an_effect_moves_no_deal_and_no_players_dice():
    libraries = []
    for step in "discard 1", "discard 1 at random":
        cards = [spell(f"play: {step}"), *(creature(n) for n in range(9))]
        simulator, narrator = seat_decks(decks_of(cards * 2, cards * 2), seed=3)
        simulator.play(0, 5)
        simulator.deal(5)
        dice = [agent.dice.state for agent in simulator.session.agents]
        order = [card.split()[:2] for card in narrator.state()["players"][0]["library"]]
        libraries.append((dice, order))
        assert simulator.game.board.chance.state not in dice
    assert libraries[0] == libraries[1]


@pytest.mark.slow
def test_a_stronger_token_shows_in_a_comparison():
    stronger = LEGIONS.with_changes({"Ember.attack": 6})
    result = decklab.compare(LEGIONS, stronger, effort="quick", agent="heuristic").to_dict()
    changes = {(row["deck"], row["opponent"]): row["change"] for row in result["matchups"]}
    assert changes["horde", "court"] > 0.05 and changes["court", "coven"] == 0


def test_an_edit_to_a_token_alone_is_played():
    field = [Request(match_of(LEGIONS.decks()[:3:2]), 100)]
    pools = [Variant(pool=LEGIONS), Variant(pool=LEGIONS.with_changes({"Ember.attack": 9}))]
    with Runner(1) as runner:
        (before,), (after,) = evaluate(pools, field, runner, "Trial")
    assert (before.winners != after.winners).any()
