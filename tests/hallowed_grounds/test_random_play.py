"""Thousands of games on generated pools, stepped through with the invariants held."""

import pytest

from tests.hallowed_grounds.cards import PUBLISHED
from tests.hallowed_grounds.generator import generate_decks
from tests.hallowed_grounds.invariants import hold_invariants
from tests.support.checker import check_games


@pytest.mark.parametrize(
    ("agents", "players", "pools", "games"),
    [
        pytest.param("random", 2, 80, 20, marks=pytest.mark.slow),
        ("random", 3, 40, 12),
        ("heuristic", 2, 100, 4),
        ("heuristic", 3, 50, 6),
        ("search:8", 2, 12, 2),
        ("search:8", 3, 6, 3),
    ],
)
def test_generated_pools(agents, players, pools, games):
    results = []
    for seed in range(pools):
        decks = generate_decks(seed, players, sizes=(8, 13))
        results += check_games(
            decks, hold_invariants, agents=agents, games=games, seed=seed, stride=37
        )
    assert {result.winner for result in results} == set(range(players))
    assert {result.ending for result in results} == {"castle", "deck-out"}


def test_published_decks_with_a_different_agent_each():
    decks = [PUBLISHED.deck(name) for name in ("dread", "holy", "dusk")]
    agents = ["random", "heuristic", "search:8"]
    results = check_games(decks, hold_invariants, agents=agents, games=2, stride=5)
    assert all(result.winner >= 0 for result in results)


def test_the_checker_shows_every_step_and_says_where_one_failed():
    decks, steps = generate_decks(1), []
    (result,) = check_games(decks, steps.append, games=1)
    assert len(steps) == result.decisions + 1
    assert [step.before for step in steps] == [None, *(step.after for step in steps[:-1])]

    def nobody_ends_a_turn(step):
        assert step.action != {"type": "end-turn"}

    with pytest.raises(AssertionError) as failure:
        check_games(decks, nobody_ends_a_turn, games=1, seed=5)
    assert failure.value.__notes__ == ["In game 0 of seed 5, played by random."]
