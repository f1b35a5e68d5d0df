"""Decides which cards to call too strong or too weak, with false discoveries held down."""

from collections.abc import Mapping

from scipy.stats import false_discovery_control

from decklab.stats.intervals import Estimate

FALSE_DISCOVERY_RATE = 0.05


def flag_cards(impacts: Mapping[str, Estimate], matters: float) -> dict[str, str]:
    """The cards whose impact passes Benjamini and Hochberg's test and is large enough to matter."""
    if not impacts:
        return {}
    adjusted = false_discovery_control([impact.p_value for impact in impacts.values()])
    return {
        card_id: "overpowered" if impact.value > 0 else "underpowered"
        for (card_id, impact), p_value in zip(impacts.items(), adjusted, strict=True)
        if p_value <= FALSE_DISCOVERY_RATE and abs(impact.value) >= matters
    }
