"""A swapped deck skips the games in which the swap does not come up, and loses nothing by it."""

from dataclasses import replace

import numpy as np
import pytest

import decklab
from decklab.decks.generation import swapped
from decklab.games.registry import game_of
from decklab.optimize.decks.hill_climb import changed
from decklab.players.agents import parse_agents
from decklab.run.batches import Request
from decklab.run.match import Match
from decklab.run.runner import Runner
from decklab.run.simulator import Precedent, Simulator
from decklab.studies.evaluate import Variant, evaluate, evaluate_swaps
from tests.engine.small_pool import small_pool
from tests.rulebook_engine.generator.games import generate
from tests.support.checker import match_of

BLOCKS = 100


@pytest.fixture
def runner():
    with Runner(2) as runner:
        yield runner


def shuffled_cards(deck):
    return [card for card, _ in deck.entries() if game_of(deck.pool).is_shuffled(card)]


def swaps_of(deck):
    first, second, *_, last = (card.id for card in shuffled_cards(deck))
    return [swapped(deck, first, last), swapped(deck, last, second)]


def assert_no_result_changes(match, decks, runner, blocks=BLOCKS):
    variants = [Variant(), *(Variant([deck]) for deck in decks)]
    field = [Request(replace(match, baselines=match.decks[:1]), blocks)]
    in_full, skipping = (at(variants, field, runner, "Trial") for at in (evaluate, evaluate_swaps))
    for (one,), (other,) in zip(in_full, skipping, strict=True):
        assert list(one.winners) == list(other.winners)


def share_played(match, deck):
    old = replace(match, baselines=match.decks[:1])
    new = replace(old, decks=[deck, *old.decks[1:]])
    outcomes = Simulator(old.pack()).play(0, 2 * BLOCKS, detailed=True).outcomes
    outcomes["turns"] = 0
    precedent = Precedent(outcomes, new.slots_changed_from(old))
    return np.mean(Simulator(new.pack()).play_after(0, precedent).outcomes["turns"] > 0)


def test_swaps_give_the_same_results_in_each_example(example, runner):
    match = match_of(example.decks()[:2], "heuristic")
    assert_no_result_changes(match, swaps_of(match.decks[0]), runner, 1_000)


@pytest.mark.parametrize("seed", range(40))
def test_swaps_give_the_same_results_under_any_rules(seed, runner):
    decks = generate(seed, sites=seed % 4 == 0).decks
    match = Match(decks, parse_agents("random", len(decks)), seed)
    assert_no_result_changes(match, swaps_of(decks[0]), runner)


def test_so_do_more_cards_fewer_and_an_edited_one(runner):
    match = match_of(decklab.load_pool("living-hell").decks()[:2], "heuristic")
    deck = match.decks[0]
    card = next(card for card in shuffled_cards(deck) if card.stat("attack"))
    edited = deck._detached(edits=[card.with_value("attack", 9)])
    resized = [changed(deck, {card.id: change}) for change in (2, -1)]
    assert_no_result_changes(replace(match, agents=parse_agents("random", 2)), resized, runner)
    assert_no_result_changes(match, [edited], runner)


@pytest.mark.parametrize(
    "effects",
    [
        {"Ace.effect": "activate from deck: damage 3"},
        {"Seer.effect": "play: damage count Minion in deck"},
        {"Seer.effect": "play: damage count Minion in top 3"},
    ],
)
def test_a_card_has_a_part_if_it_counts_while_in_the_deck(tmp_path, runner, effects):
    cards = "Ace,Minion,9,9,,,\nSeer,Spell,,,,play: heal 1,\n"
    pool = small_pool(tmp_path, cards=cards, deck="3 Ogre\n3 Seer\n14 Pit\n")
    (deck,) = pool.with_rules({"zones.deck.seen_by": "owner"}).with_changes(effects).decks()
    match = Match([deck, deck], parse_agents("random", 2), 0)
    assert_no_result_changes(match, [swapped(deck, "Pit", "Ace")], runner)


@pytest.mark.parametrize("name", ["hallowed-grounds", "living-hell", "mana-duel"])
def test_many_games_are_skipped_even_after_a_mulligan(name):
    match = match_of(decklab.load_pool(name).decks()[:2], "heuristic")
    assert 0.2 < share_played(match, swaps_of(match.decks[0])[0]) < 0.8
    assert share_played(match, match.decks[0]) == 0


def test_another_castle_changes_every_game(hallowed):
    match = match_of([hallowed.deck("dread"), hallowed.deck("holy")])
    castles = (
        card.id for deck in match.decks for card, _ in deck.entries() if card.type == "Castle"
    )
    other = replace(match, decks=[swapped(match.decks[0], *castles), match.decks[1]])
    assert other.slots_changed_from(match) is None


def test_the_learned_player_skips_none(hallowed, runner):
    match = match_of([hallowed.deck("dread"), hallowed.deck("bloody")], "learned")
    assert_no_result_changes(match, swaps_of(match.decks[0]), runner)


def test_stored_games_resume_to_the_same_results(hallowed, runner, tmp_path):
    match = match_of([hallowed.deck("dread"), hallowed.deck("bloody")], "heuristic")
    variants = [Variant(), *(Variant([deck]) for deck in swaps_of(match.decks[0]))]

    def winners(variants, blocks=BLOCKS):
        field = [Request(replace(match, baselines=match.decks[:1]), blocks)]
        return [list(at.winners) for (at,) in evaluate_swaps(variants, field, runner, "Trial")]

    with runner.storing(tmp_path, {}):
        winners(variants[:2], BLOCKS // 2)
    with runner.storing(tmp_path, {}):
        resumed = winners(variants)
    assert resumed == winners(variants)
