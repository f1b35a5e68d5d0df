"""The shipped weights play well."""

from dataclasses import replace
from math import sqrt

import pytest

from decklab.jit.program import Build
from tests.hallowed_grounds import generator as hallowed_grounds
from tests.living_hell import generator as living_hell
from tests.living_hell.cards import LEGIONS, boost, spell
from tests.support.checker import seat_decks
from tests.support.pools import deck_of


def share_won(lineups, agents, games_each):
    """By the first agent, with four standard errors of that share at most."""
    wins = sum(
        (
            seat_decks(decks, agents, build=Build.FAST)[0].play(0, games_each).outcomes["winner"]
            == 0
        ).sum()
        for decks in lineups
    )
    games = games_each * len(lineups)
    return wins / games, 4 * 0.5 / sqrt(games)


def mirrors(pool, seats=2):
    return [[deck] * seats for deck in pool.decks()]


def test_it_beats_the_quick_player(hallowed):
    share, doubt = share_won(mirrors(hallowed), ["learned", "heuristic"], 1_000)
    assert share - doubt > 0.5


def test_it_uses_a_planted_pair_of_cards():
    """Alone, one does nothing and the other only hurts. No training saw either."""
    gong = boost('ally spell with name "Mallet": damage 6')
    mallet = replace(spell("play: lose 1"), name="Mallet")
    pool = replace(LEGIONS, cards=(*LEGIONS.cards, gong, mallet))
    cards = [card for card, copies in LEGIONS.deck("court").entries() for _ in range(copies)]
    plain, planted = deck_of(pool, cards), deck_of(pool, [*cards, *[gong, mallet] * 5])
    simulator, _ = seat_decks([planted, plain], "learned", build=Build.FAST)
    facts = simulator.play(0, 400, detailed=True).facts[0][list(planted.counts).index(mallet.id)]
    # Of over 400 drawn copies, so to within 0.1. Many are drawn without the other card.
    assert facts["played"] / (facts["opening"] + facts["later"]) > 0.2


def test_it_beats_two_quick_players(hallowed):
    share, doubt = share_won(mirrors(hallowed, 3), ["learned", "heuristic", "heuristic"], 300)
    assert share - doubt > 1 / 3


@pytest.mark.slow
def test_looking_ahead_makes_it_stronger(hallowed):
    share, doubt = share_won(mirrors(hallowed), ["learned:16", "learned"], 600)
    assert share - doubt > 0.5


@pytest.mark.parametrize("agent", ["learned", "learned:20"])
def test_every_move_is_legal_on_the_oddest_pools(agent):
    for seed in range(12):
        for decks in (
            hallowed_grounds.generate_decks(seed, players=2 + seed % 2),
            living_hell.generate_decks(seed, turn_limit=20),
        ):
            simulator, _ = seat_decks(decks, agent, seed)
            simulator.deal(seed)
            simulator.begin()
            while not simulator.over:
                action = simulator.decide()
                assert action in simulator.legal_actions()
                simulator.apply(action)
