"""Training and practice: repeatable, fair to both sides of a comparison, and kept."""

from random import Random

import pytest

import decklab
from decklab.games.registry import game_of
from decklab.players.agents import Agent, parse_agent
from decklab.players.dispatch import SCRIPTED
from decklab.players.learned import weights as weights_file
from decklab.players.learned.weights import Weights, decode, encode, shipped_weights
from decklab.run import practice as practising
from decklab.run.match import Match
from decklab.run.practice import Practice
from decklab.run.progress import Meter
from decklab.run.simulator import Simulator
from decklab.run.training import Stage, Training, matches_within
from tests.run.runs import play, stored_games

GAMES = 600


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    """For practice alone: the compiled games stay where they are."""
    named = practising.cache_file
    monkeypatch.setattr(practising, "cache_file", lambda *parts: tmp_path / named(*parts).name)
    return tmp_path


def trained(pool, stage, seed=0, jobs=1):
    training = Training(matches_within([pool.decks()] * 30, seed), seed, start=None)
    assert list(training.run(stage, jobs))[-1] == stage.games
    return training.weights


def practised(pools, **options):
    agent = parse_agent("learned", game_of(pools[0]))
    return Practice(pools, GAMES, **options).given_to(agent).weights


def test_a_seed_gives_the_same_weights_on_any_number_of_cores(hallowed):
    stage = Stage(2, 6, 0.01, 0.01)
    assert trained(hallowed, stage) == trained(hallowed, stage, jobs=3)
    assert trained(hallowed, stage) != trained(hallowed, stage, seed=1)


@pytest.mark.slow
def test_training_from_nothing_teaches_it_something(hallowed):
    style = game_of(hallowed).styles["heuristic"]
    stages = Stage(20, 50, 0.02, 0.01, SCRIPTED), Stage(1, 1, 0, 0, SCRIPTED)
    agents = [Agent("learned", style, weights=trained(hallowed, stage)) for stage in stages]
    winners = Simulator(Match(hallowed.decks()[:1] * 2, agents, 0).pack()).play(0, 600).outcomes
    # Equal players would score a half, with a standard error of at most 0.021.
    assert (winners["winner"] == 0).mean() > 0.5 + 4 * 0.021


def test_a_damaged_or_foreign_file_of_weights_is_not_read(hallowed, monkeypatch):
    game = game_of(hallowed)
    weights = Weights.of(Random(0).randbytes(512))
    stored = encode(weights, game)
    assert decode(stored, game).content == weights.content
    assert decode(stored[:-9], game) is None
    monkeypatch.setattr(weights_file, "_FORMAT_VERSION", 0)
    assert decode(stored, game) is None


def test_practice_shows_progress_and_is_played_once(hallowed, empty_cache):
    seen = []
    first = practised([hallowed], meter=Meter(lambda *step: seen.append(step)))
    assert seen == [("Practising", 0, GAMES), ("Practising", GAMES, GAMES)]
    assert first != shipped_weights(game_of(hallowed))
    assert practised([hallowed], meter=Meter(lambda *step: seen.append(step))) == first
    assert len(seen) == 2

    (file,) = empty_cache.iterdir()
    file.write_bytes(b"damaged")
    assert practised([hallowed], jobs=1) == first


def test_both_sides_of_a_comparison_get_the_same_practice(hallowed, empty_cache):
    edited = hallowed.with_changes({"Warlock.attack": 3})
    assert practised([hallowed, edited]) == practised([edited, hallowed])
    assert practised([hallowed, edited]) != practised([hallowed])


def test_a_matchup_without_the_edited_card_shows_exactly_no_change(hallowed, empty_cache):
    edited = hallowed.with_changes({"Warlock.attack": 3})
    decks = [edited.deck(name) for name in ("dread", "holy", "bloody")]
    result = decklab.compare(
        hallowed, edited, decks=decks, effort="quick", practice=GAMES
    ).to_dict()
    assert (set(result["agents"]), result["practice"]) == ({"learned"}, GAMES)
    for row in result["matchups"]:
        assert (row["change"] == 0) == ("dread" not in (row["deck"], row["opponent"]))


@pytest.mark.parametrize("practice", [-1, 10**9])
def test_an_impossible_amount_of_practice_is_refused(hallowed, tmp_path, practice):
    play(hallowed, agent="learned", games=2, out=tmp_path)
    with pytest.raises(decklab.InputError, match="practice must be from 0 to"):
        play(hallowed, agent="learned", games=2, out=tmp_path, practice=practice)


def test_a_stored_run_goes_on_with_the_weights_that_began_it(hallowed, tmp_path, monkeypatch):
    whole = play(hallowed, agent="learned", games=200, out=tmp_path / "whole")
    play(hallowed, agent="learned", games=60, out=tmp_path / "run")
    shipped = shipped_weights(game_of(hallowed))
    assert shipped.digest in (tmp_path / "run/manifest.json").read_text()

    retrained = Weights.of(bytes(len(shipped.content)))
    monkeypatch.setattr("decklab.players.agents.shipped_weights", lambda game: retrained)
    assert play(hallowed, agent="learned", games=200) != whole
    assert play(hallowed, agent="learned", games=200, out=tmp_path / "run") == whole
    assert stored_games(tmp_path / "run").equals(stored_games(tmp_path / "whole"))

    (tmp_path / "run/learned-weights.xz").unlink()
    assert play(hallowed, agent="learned", games=200, out=tmp_path / "run") == whole
    play(hallowed, agent="learned", games=202, out=tmp_path / "run")
    assert retrained.digest in (tmp_path / "run-2/manifest.json").read_text()
