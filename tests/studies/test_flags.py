from math import sqrt

import numpy as np
import pytest
from scipy.stats import false_discovery_control

from decklab.stats.discoveries import discoveries
from decklab.stats.intervals import Estimate
from decklab.stats.paired import NO_CHANGE, pooled
from decklab.studies.balance.impact import FALSE_DISCOVERY_RATE, flag_cards
from decklab.studies.balance.standouts import beyond_peers
from tests.living_hell.cards import creature, spell
from tests.studies.synthetic import made_up_change, score_difference

POOLS = 150
# A share of false flags lies between 0 and 1, so it varies no more than a coin of the same mean.
MOST_FALSE = FALSE_DISCOVERY_RATE + 3.3 * sqrt(0.05 * 0.95 / POOLS)


def flags_of(rng, gains):
    """The noise, 1.1 points, is twice the least impact that matters, so that hides no flag."""
    impacts = {
        card: pooled([score_difference(*made_up_change(rng, 400, gain, touched=0.2))])
        for card, gain in enumerate(gains)
    }
    return flag_cards(impacts)


@pytest.mark.slow
def test_a_pool_of_even_cards_is_seldom_flagged_at_all():
    rng = np.random.default_rng(2)
    assert np.mean([bool(flags_of(rng, [0] * 10)) for _ in range(POOLS)]) <= MOST_FALSE


@pytest.mark.slow
def test_real_effects_are_found_with_few_false_flags_among_them():
    rng = np.random.default_rng(3)
    pools = [flags_of(rng, [0.06, -0.06] + [0] * 8) for _ in range(POOLS)]
    false = [sum(card > 1 for card in flags) / max(1, len(flags)) for flags in pools]
    assert np.mean(false) <= MOST_FALSE
    found = [(flags.get(0), flags.get(1)) == ("overpowered", "underpowered") for flags in pools]
    assert np.mean(found) > 0.95


def test_a_sure_effect_is_flagged_only_if_it_matters():
    impacts = {
        "slight": Estimate.normal(0.004, 0.0001),
        "large": Estimate.normal(0.006, 0.0001),
        "unchanged": NO_CHANGE,
    }
    assert flag_cards(impacts) == {"large": "overpowered"}
    assert flag_cards({}) == {}


def test_a_card_is_a_candidate_only_if_it_stands_out_from_those_of_its_type():
    creatures = {creature(n): (n - 4) / 100 for n in range(9)}
    spells = {spell(f"play: heal {n}"): (n - 4) / 1000 for n in range(8)}
    odd = {spell("play: damage 9"): 0.03, creature(20): 0.03, creature(30): -0.2}
    cards = creatures | spells | odd
    impacts = {card.id: Estimate.normal(impact, 0.0001) for card, impact in cards.items()}
    assert set(beyond_peers(list(cards), impacts)) == {spell("play: damage 9").id, creature(30).id}


@pytest.mark.parametrize("seed", range(20))
def test_discoveries_are_those_that_scipy_finds(seed):
    p_values = np.random.default_rng(seed).random(30) ** (1 + seed / 4)
    assert discoveries(list(p_values), 0.05) == list(false_discovery_control(p_values) <= 0.05)
