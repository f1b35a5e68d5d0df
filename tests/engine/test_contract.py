"""What the engine promises to whoever writes a game, or takes a seat at one."""

from random import Random

import pytest

import decklab
from decklab.jit.program import Build
from decklab.run.playthrough import Playthrough
from decklab.run.simulator import Simulator
from tests.hallowed_grounds.generator import generate_decks
from tests.support.checker import match_of, seat_decks


def assert_same_in_every_build(match, games):
    runs = [Simulator(match.pack(), build).play(0, games, detailed=True) for build in Build]
    for played in runs[1:]:
        assert played.outcomes.tolist() == runs[0].outcomes.tolist()
        assert played.facts.tolist() == runs[0].facts.tolist()
    return runs[0].outcomes


@pytest.mark.parametrize(
    "agent",
    ["random", "heuristic", "aggressive", ["search:2", "random"], ["learned", "heuristic"]],
    ids=str,
)
def test_the_same_games_come_out_compiled_and_as_plain_python(hallowed, agent):
    assert_same_in_every_build(match_of(hallowed.decks()[:2], agent), games=2)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("agent", "pools"),
    [("random", 30), ("heuristic", 100), ("search:8", 4), ("learned", 10), ("learned:10", 2)],
)
def test_so_they_do_over_generated_pools(agent, pools):
    for seed in range(pools):
        decks = generate_decks(seed, players=2 + seed % 2)
        assert_same_in_every_build(match_of(decks, agent, seed), games=2)


def test_a_player_from_outside_can_take_a_seat(bundled):
    game, rng = Playthrough(match_of(bundled.decks()[:2], "heuristic"), 0), Random(0)
    while not game.over:
        outsider_moves = game.view(0)["to_move"] == 0
        game.apply(rng.choice(game.legal_actions()) if outsider_moves else game.decide())
    assert (game.result()["winner"], game.legal_actions()) == (1, [])
    with pytest.raises(decklab.InputError, match="The game is over"):
        game.apply({"type": "end-turn"})


def test_an_illegal_action_is_refused_and_changes_nothing(bundled):
    game = Playthrough(match_of(bundled.decks()[:2]), 0)
    before = game.state()
    with pytest.raises(decklab.InputError, match="is not legal now"):
        game.apply({"type": "attack", "creature": 7, "target": None})
    assert game.state() == before

    simulator, narrator = seat_decks(bundled.decks()[:2])
    simulator.deal(0)
    simulator.begin()
    with pytest.raises(decklab.InputError, match="is not legal now"):
        simulator.apply(max(simulator.legal_actions()) + (1 << 20))
    assert narrator.state() == before


@pytest.mark.parametrize("build", [Build.CHECKED, Build.PYTHON])
def test_a_trap_names_the_seed_and_the_game(bundled, build):
    simulator, _ = seat_decks(bundled.decks()[:2], seed=77, build=build)
    simulator.game.setup.rules.seats = 9
    with pytest.raises(IndexError) as trap:
        simulator.play(41, 1)
    assert trap.value.__notes__ == ["In game 41 of seed 77."]
