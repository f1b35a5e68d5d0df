"""How a game with a rulebook is taught, and what is kept of that."""

from dataclasses import replace
from math import prod
from random import Random
from zlib import crc32

import numpy as np
import pytest

import decklab
from decklab.games.registry import game_of
from decklab.model.pool import Deck
from decklab.players import kept
from decklab.players.examples import Examples
from decklab.players.guide import count_features, groups_of
from decklab.players.network import HIDDEN, PARTS
from decklab.players.points import Points
from decklab.players.smoothing import Smoothing
from decklab.run import lessons, schooling
from decklab.run.match import Match
from decklab.run.progress import Meter
from decklab.run.simulator import Simulator
from decklab.run.teaching import Course
from decklab.run.workers import local_workers
from tests.engine.small_pool import small_pool
from tests.players.other_units import in_units
from tests.players.taught import CARDS, DECK, margin, score, small_game, taught
from tests.rulebook_engine.generator.games import generate


@pytest.fixture
def small(tmp_path, short_lessons):
    return small_game(tmp_path)


def test_a_new_game_is_learned_from_nothing_once(small):
    first, stages = taught(small)
    assert stages == {"Learning the game"}
    assert taught(small) == (first, set())
    for name in "learned", "heuristic", "aggressive":
        assert score(small.decks() * 2, [name, "random"], 400) > 0.75 + margin(400)


def test_the_number_of_cores_changes_no_weight_and_a_damaged_file_is_made_anew(
    small, short_lessons
):
    first, _ = taught(small, jobs=1)
    (file,) = short_lessons.iterdir()
    file.write_bytes(b"damaged")
    assert taught(small, jobs=3) == (first, {"Learning the game"})


def test_an_edit_needs_no_teaching_and_other_rules_are_practised(small):
    first, _ = taught(small)
    assert taught(small.with_changes({"Ogre.attack": 4})) == (first, set())
    slower = small.with_rules({"player.life": 12})
    practised, stages = taught(slower)
    assert (stages, practised.weights != first.weights) == ({"Practising"}, True)
    assert taught(slower) == (practised, set())
    assert taught(slower.with_changes({"Ogre.attack": 4})) == (practised, set())


def test_many_new_cards_are_practised_and_a_further_edit_is_not(small):
    taught(small)
    other = small.with_changes({f"Guard {n}.attack": 4 for n in range(1, 5)})
    practised, stages = taught(other)
    assert stages == {"Practising"}
    assert taught(other.with_changes({"Ogre.attack": 4})) == (practised, set())


def test_the_unit_of_life_and_stats_changes_nothing_that_is_learned(
    combat_example, short_lessons, monkeypatch, tmp_path
):
    monkeypatch.setattr(lessons, "SHIPPED", tmp_path)
    monkeypatch.setattr(lessons, "FROM_NOTHING", lessons.PRACTICE)
    monkeypatch.setattr("decklab.run.teaching._GAMES_IN_MATCH", 2)
    usual, other = (taught(in_units(combat_example, times))[0].weights for times in (1, 100))
    points = len(bytes(Points()))
    for index in kept.NETWORKS:
        one, another = (kept.network_in(weights, index).content for weights in (usual, other))
        assert one[:points] != another[:points]
        assert crc32(one[points:]) == crc32(another[points:])  # A diff of them would take hours.


def test_a_stored_run_goes_on_with_the_weights_that_it_kept(small, short_lessons, tmp_path):
    decks, stages = small.decks() * 2, set()
    decklab.matchup(decks, games=20, out=tmp_path / "run")
    whole = decklab.matchup(decks, games=40).to_dict()
    for file in short_lessons.iterdir():
        file.unlink()
    more = decklab.matchup(
        decks, games=40, out=tmp_path / "run", progress=lambda stage, *_: stages.add(stage)
    )
    assert (more.to_dict()["decks"], stages) == (whole["decks"], {"Playing"})


def test_ctrl_c_keeps_nothing_that_is_half_learned(small, short_lessons):
    def interrupt(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        decklab.matchup(small.decks() * 2, games=2, progress=interrupt)
    assert not list(short_lessons.glob("*"))
    assert taught(small)[1] == {"Learning the game"}


def test_a_course_that_does_harm_is_undone_and_is_the_last(small):
    start, told = taught(small)[0].weights, []
    harmful, endless = Course(50_000, 1, -0.005, -0.005), Course(10**9, 1, 0.01, 0.01)
    syllabus = schooling.Syllabus("Harm", (harmful, endless), lessons.PRACTICE.hurrying)
    with local_workers(1) as workers:
        meter = Meter(lambda _, done, total: told.append((done, total)))
        after = schooling.teach(small, start, syllabus, workers, meter)
    assert kept.network_in(after, kept.USUAL) == kept.network_in(start, kept.USUAL)
    assert told[-1][0] == told[-1][1]


@pytest.fixture
def turns():
    """A smoothing, and in one part of its network the rows of the turn's number."""
    book = game_of(decklab.load_pool("lanes")).book
    rows = np.zeros((PARTS * count_features(book), HIDDEN), np.float32)
    visits, first = np.zeros(len(rows), int), PARTS * prod(groups_of(book)["moment"])
    line = slice(first, first + PARTS * groups_of(book)["turn"][0], PARTS)
    rows[line][[2, 3, 6]], visits[line][[2, 3, 6]] = [[1], [5], [9]], 2
    return Smoothing(book, rows, visits), rows[line]


def test_an_amount_that_was_never_met_counts_as_its_neighbour_does(turns):
    smoothing, rows = turns
    assert smoothing.fill_in().sum() == len(rows)
    assert rows[:, 0].tolist() == [1, 1, 1, 5, 5, 5] + [9] * (len(rows) - 6)


def test_neighbouring_amounts_are_drawn_together(turns):
    smoothing, rows = turns
    smoothing.smooth(0.125)
    assert rows[:8, 0].tolist() == [0, 0, 1.5, 4.5, 0, 0, 9, 0]


@pytest.mark.parametrize("seed", range(2, 6))
def test_any_rulebook_can_be_taught_and_played_within_bounds(seed, short_lessons, monkeypatch):
    monkeypatch.setattr(lessons, "FROM_NOTHING", lessons.PRACTICE)
    monkeypatch.setattr(schooling, "_DECKS", 4)
    monkeypatch.setattr("decklab.run.teaching._GAMES_IN_MATCH", 2)
    decks = generate(seed).decks
    for name in "heuristic", "learned:4", "search:2":
        assert decklab.matchup(decks, agent=name, games=1).to_dict()["decisions"] > 0


def test_the_decks_that_it_learns_from_have_a_sound_share_of_lands(monkeypatch):
    monkeypatch.setattr(schooling, "_DECKS", 20)
    for deck in schooling.decks_of(decklab.load_pool("blockers"), Random(0)):
        assert 12 <= sum(n for card, n in deck.entries() if card.type == "Land") <= 20


def test_a_pool_hardly_larger_than_a_deck_gives_varied_decks(monkeypatch):
    monkeypatch.setattr(schooling, "_DECKS", 20)
    pool = decklab.load_pool("lanes")
    decks = schooling.decks_of(replace(pool, cards=pool.cards[:30]), Random(0))
    assert len({frozenset(deck.counts.items()) for deck in decks}) == 20


def test_a_drill_finds_which_move_loses(small):
    pool = small.with_rules({"player.life": 3})
    curses = Deck("curses", pool, {pool.card("Curse").id: 14})
    simulator = Simulator(Match([curses] * 2, [taught(small)[0]] * 2, 0).pack())
    examples = Examples()
    simulator.call("record_drills", 0, 1, examples)
    choice, stop, curse, *_ = examples.listed
    assert (choice.moves, curse.target) == (2, pytest.approx(0, abs=0.001))
    assert stop.target > 0.1


def test_it_learns_to_shun_a_card_that_does_its_harm_a_turn_later(tmp_path, short_lessons):
    cards = CARDS + "Omen,Spell,,,,play: at your next turn lose 20,\n"
    pool = small_pool(tmp_path, cards=cards, deck=DECK + "3 Omen\n")
    taught(pool)
    played = 0
    for seed in range(10):
        game = decklab.Game(pool.decks() * 2, seed=seed, libraries=[["Omen"], []])
        while not game.over and game.to_move == 0:
            played += (action := game.suggest()).get("card") == pool.card("Omen").id
            game.apply(action)
    assert played == 0
