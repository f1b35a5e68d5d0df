"""Thousands of games on generated pools, stepped through with the invariants held."""

import pytest

from decklab.games.hallowed_grounds.rules.state import Type
from tests.hallowed_grounds.cards import PUBLISHED
from tests.hallowed_grounds.generator import generate_decks
from tests.hallowed_grounds.invariants import hold_invariants
from tests.support.checker import check_games, positions_of, seat_decks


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


@pytest.mark.parametrize("players", [2, 3])
def test_the_running_totals_stay_true(players):
    for seed in range(30):
        simulator, _ = seat_decks(generate_decks(seed, players), seed=seed)
        game = simulator.game
        for _ in positions_of(simulator, games=2):
            braves = game.players[game.board.to_move].braves
            assert game.board.ready_attack == sum(braves[at].attack for at in game.board.ready)
            for hand in game.hands:
                held = [game.cards[at] for at in hand.choices for _ in range(hand.copies[at])]
                assert hand.braves == sum(card.type == Type.BRAVE for card in held)
                assert hand.attack == sum(card.attack for card in held)
