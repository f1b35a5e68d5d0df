"""Hundreds of games on generated pools, stepped through with the invariants held."""

import pytest

from decklab.engine.outcomes import TIE, UNFINISHED
from tests.living_hell.cards import BUNDLED
from tests.living_hell.generator import generate_decks
from tests.living_hell.invariants import hold_invariants
from tests.support.checker import check_games


@pytest.mark.parametrize(
    ("agents", "pools", "games"),
    [
        pytest.param("random", 40, 5, marks=pytest.mark.slow),
        pytest.param("heuristic", 8, 6, marks=pytest.mark.slow),
        ("search:8", 6, 2),
    ],
)
def test_generated_pools(agents, pools, games):
    results = []
    for seed in range(pools):
        decks = generate_decks(seed, sizes=(7, 11), turn_limit=16)
        results += check_games(
            decks, hold_invariants, agents=agents, games=games, seed=seed, stride=67
        )
    assert {result.winner for result in results} >= {0, 1}
    assert {result.ending for result in results} >= {"life", "out-of-cards"}
    assert {result.winner for result in results} & {TIE, UNFINISHED}


@pytest.mark.parametrize("names", [("rush", "control"), ("graveyard", "weapons")])
@pytest.mark.parametrize("agents", [("random", "heuristic"), ("search:8", "random")])
def test_bundled_decks(names, agents):
    decks = [BUNDLED.deck(name) for name in names]
    results = check_games(decks, hold_invariants, agents=agents, games=2, stride=3)
    assert UNFINISHED not in {result.winner for result in results}
