"""All that the wording of a text depends on, beside the text."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from decklab.effects.names import Names


@dataclass(frozen=True)
class Setting:
    names: Names

    # The game
    several_opponents: bool = False
    has_lanes: bool = False
    damage_is_life: bool = False
    """Nothing tells damage from a loss of life."""
    always_reads_printed: bool = False
    shared: tuple[str, ...] = ()
    """The piles that are nobody's."""
    quotas: tuple[str, ...] = ()
    """A player's numbers that say how often they may do something in a turn, such as summons."""
    zone_words: Mapping[str, str] = field(default_factory=dict, hash=False)
    """What to call a zone, where not by its name."""
    card_words: Mapping[str, str] = field(default_factory=dict, hash=False)
    """What to call a card in a zone in play, where there is a word for one."""

    # What has the text
    type: str = ""
    is_creature: bool = False
    is_attached: bool = False
    is_instant: bool = False
    """It does what it says, and does not stay in play."""
    springs: Literal["", "may", "must"] = ""
    """Of a trap."""
    is_rule: bool = False
