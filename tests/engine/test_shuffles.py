import numpy as np
import pytest
from scipy.stats import chisquare

import decklab
from decklab.engine.dice import substream
from decklab.engine.events import Cast
from decklab.players.agents import parse_agents
from decklab.run.match import Match
from decklab.run.practice import Practice
from decklab.run.simulator import Simulator
from tests.support.checker import seat_decks


def libraries(decks, games, agent="random", baselines=()):
    match = Match(decks, parse_agents(agent, 2), 3, baselines)
    simulator = Simulator(Practice(decks[0].pool).given_to_all(match).pack())
    narrator = match.game.narrator(simulator.game, Cast(decks))
    for number in range(games):
        simulator.deal(number)
        yield [player["library"] for player in narrator.state()["players"]]


def test_every_card_is_as_likely_in_every_position(hallowed):
    ids = [card.id for card in hallowed.cards if card.type == "Ground"] + ["13", "23", "33"]
    deck = decklab.Deck("singles", hallowed, dict.fromkeys(["1", *ids], 1))
    seen = np.zeros((len(ids), len(ids)))
    for library, _ in libraries([deck, deck], 3000):
        seen[range(len(ids)), [ids.index(card) for card in library]] += 1
    # Fixing rows and columns takes 2n - 2 more degrees of freedom than fixing the total.
    assert chisquare(seen.ravel(), ddof=2 * len(ids) - 2).pvalue > 1e-4


def test_a_shuffle_depends_on_neither_the_agents_nor_the_other_deck(hallowed):
    first, second, third = hallowed.decks()[:3]
    ours = [library for library, _ in libraries([first, second], 20)]
    assert ours == [library for library, _ in libraries([first, third], 20, "heuristic")]
    assert all(one != other for one, other in libraries([first, first], 20))


def test_a_smaller_deck_is_dealt_the_same_order_without_its_missing_card(hallowed):
    deck = hallowed.deck("dread")
    smaller = decklab.Deck("smaller", hallowed, {**deck.counts, "13": 0})
    pairs = zip(
        libraries([deck, deck], 20), libraries([smaller, deck], 20, baselines=[deck]), strict=True
    )
    for (whole, _), (part, _) in pairs:
        assert part == [card for card in whole if card != "13"]


@pytest.mark.parametrize("size", [40, 90])
def test_a_library_is_in_the_order_of_its_keys(hallowed, size):
    pool = hallowed.with_rules({"max_deck_size": size + 1})
    shuffled = [card.id for card in pool.cards if card.type != "Castle"][:10]
    deck = decklab.Deck("large", pool, {"1": 1, **dict.fromkeys(shuffled, size // 10)})
    simulator, _ = seat_decks([deck, deck], seed=3)
    dealt = simulator.session.lineup.decks[0]
    for number in range(100):
        simulator.deal(number)
        stream = substream(substream(3, number), 0)
        keys = [substream(stream, slot) >> 40 for slot in dealt.slots[:size]]
        order = sorted(range(size), key=keys.__getitem__)
        assert simulator.library(0)[::-1] == [dealt.cards[index] for index in order]
