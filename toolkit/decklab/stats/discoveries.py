"""Tells real effects from luck when many are tested at once."""

from collections.abc import Sequence

from scipy.stats import false_discovery_control

from decklab.stats.intervals import Estimate

FALSE_DISCOVERY_RATE = 0.05


def discoveries(effects: Sequence[Estimate]) -> list[bool]:
    """Whether each effect differs from 0, by Benjamini and Hochberg's test."""
    adjusted = false_discovery_control([effect.p_value for effect in effects])
    return [bool(p_value <= FALSE_DISCOVERY_RATE) for p_value in adjusted]
