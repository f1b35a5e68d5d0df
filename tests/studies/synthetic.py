"""Made-up games whose true rates are known, and the yardstick for intervals on them."""

from math import sqrt

import numpy as np

from decklab.engine.lineup import seatings
from decklab.engine.outcomes import OUTCOME, TIE, UNFINISHED
from decklab.stats.paired import ratio_difference
from decklab.studies.scoring import block_points


def outcomes_of(winners):
    outcomes = np.zeros(winners.size, OUTCOME)
    outcomes["winner"] = winners.ravel()
    return outcomes


def made_up_games(rng, blocks, rate, seat=0.0, ties=0.0, unfinished=0.0):
    """Deck 0 wins `rate` of the decided games: `seat` more going first, and as much less second."""
    chances = [rate + (seat if order[0] == 0 else -seat) for order in seatings(2)]
    winners = np.where(rng.random((blocks, 2)) < chances, 0, 1)
    winners[rng.random((blocks, 2)) < ties] = TIE
    winners[rng.random((blocks, 2)) < unfinished] = UNFINISHED
    return outcomes_of(winners)


def made_up_change(rng, blocks, gain, touched, unfinished=0.0):
    """Even games before and after a change that replays a `touched` share and is worth `gain`."""
    before = made_up_games(rng, blocks, 0.5, unfinished=unfinished)
    again = made_up_games(rng, blocks, 0.5 + gain / touched, unfinished=unfinished)
    return before, np.where(rng.random(2 * blocks) < touched, again, before)


def score_difference(before, after):
    return ratio_difference(*(block_points(games["winner"], 2, 0) for games in (before, after)))


def assert_calibrated(covered, *, may_be_cautious=False):
    """95% are covered, give or take 3.3 standard errors: a sound interval fails once in 1,000."""
    tolerance = 3.3 * sqrt(0.95 * 0.05 / len(covered))
    assert np.mean(covered) >= 0.95 - tolerance
    assert may_be_cautious or np.mean(covered) <= 0.95 + tolerance


def covers(estimate, truth):
    return estimate.low <= truth <= estimate.high
