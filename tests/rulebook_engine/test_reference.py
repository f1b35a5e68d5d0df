"""The engine agrees with the plain reference, move by move."""

from itertools import combinations

import pytest

import decklab
from decklab.decks.legality import errors_in
from decklab.rulebook.keys import KEYS
from decklab.studies.checking.faults import Trial
from tests.conftest import WITHOUT_PYTHON
from tests.rulebook_engine.coverage import CONTRASTS, SITE_CONTRASTS, Coverage
from tests.rulebook_engine.generator.games import generate
from tests.rulebook_engine.lockstep import compare_game
from tests.support.checker import match_of


@pytest.mark.slow
def test_generated_games_until_every_part_has_made_a_difference():
    coverage, still = Coverage(), generate(2)
    coverage.add(still, compare_game(still.decks, 9, coverage.seen))  # A stalemate, which is rare.
    for seed in range(400):
        game = generate(seed)
        for number in range(2):
            coverage.add(game, compare_game(game.decks, number, coverage.seen))
        if not coverage.missing:
            break
    assert coverage.missing == []


@pytest.mark.slow
def test_generated_games_with_sites_until_every_key_has_made_a_difference():
    coverage = Coverage(SITE_CONTRASTS)
    coverage.traits.clear()
    for seed in range(100):
        game = generate(seed, sites=True)
        coverage.add(game, compare_game(game.decks, seed))
        if not coverage.contrasts:
            break
    assert coverage.contrasts == []


@pytest.mark.parametrize("seed", range(3))
def test_sites_with_effects_are_told_and_keep_their_sums(seed):
    decks = generate(1_000 + seed, sites=True).decks
    assert compare_game(decks, seed, tell=True).actions
    trial = Trial(match_of(decks, seed=seed))
    trial.play(30, with_views=False)
    assert {kind for kind, _, _ in trial.faults} <= {"turn-limit", "loop"}


@pytest.mark.parametrize("sites", [False, True])
@pytest.mark.parametrize("seed", range(6))
def test_games_with_no_texts_take_short_cuts_to_the_same_end(seed, sites):
    decks = generate(seed, sites=sites, other_falls=True, texts=False).decks
    assert compare_game(decks, seed).actions


def test_every_key_has_its_contrast():
    # Two change no game, a faction is held by its `factions`, and no other zone could hold sites.
    others = {"format", "name", "deck.faction", "sites.zone"}
    others |= {path for path in KEYS if KEYS[path].fixed}
    assert {path for path, _, _ in CONTRASTS + SITE_CONTRASTS} | others >= set(KEYS)


@pytest.mark.parametrize("seed", range(1_000, 1_010))
def test_events_are_told_and_name_no_hidden_card(seed):
    assert compare_game(generate(seed).decks, seed, tell=True).actions


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(14, id="a spell that lasts is summoned, and can be answered"),
        pytest.param(50, id="a player goes out with a resource that was lent"),
        pytest.param(123, id="a card copies itself without end"),
        pytest.param(207, id="an always reads the resource that it gives"),
        pytest.param(282, id="a summoned card summons each of some cards"),
    ],
)
def test_rare_games(seed):
    assert compare_game(generate(seed).decks, seed, tell=True).actions


@pytest.mark.parametrize("name", WITHOUT_PYTHON)
def test_bundled_examples(name):
    first, *_, last = combinations(decklab.load_pool(name).decks(), 2)
    assert compare_game(first).result
    assert compare_game(last, 1).result


def test_the_generator_repeats_itself_and_its_decks_are_legal():
    assert str(generate(7)) == str(generate(7)) != str(generate(8))
    assert [errors_in(deck) for deck in generate(7).decks] == [[]] * len(generate(7).decks)
