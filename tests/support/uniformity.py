"""A chi-square test that an agent draws uniformly from the legal actions."""

from collections import Counter
from math import log, sqrt

DRAWS_PER_ACTION = 400
FALSE_ALARM = 1e-6


def chi_square_limit(freedom):
    """Laurent and Massart's bound: chi-square passes it with a chance below FALSE_ALARM."""
    surprise = -log(FALSE_ALARM)
    return freedom + 2 * sqrt(freedom * surprise) + 2 * surprise


def assert_uniform(simulator):
    actions = simulator.legal_actions()
    drawn = Counter(simulator.decide() for _ in range(DRAWS_PER_ACTION * len(actions)))
    assert set(drawn) == set(actions)
    # One action drawn twice as often as it should be would add about DRAWS_PER_ACTION to this.
    statistic = sum((count - DRAWS_PER_ACTION) ** 2 for count in drawn.values()) / DRAWS_PER_ACTION
    assert statistic < chi_square_limit(len(actions) - 1) < DRAWS_PER_ACTION / 2
