"""What the learned player needs. These names are the contract in `learned.game_interface`."""

from decklab.games.hallowed_grounds.learning.features import FEATURES, describe, unpack
from decklab.games.hallowed_grounds.learning.plans import (
    PLANS,
    ROLLOUTS_PER_EFFORT,
    count_waste,
    is_worth_trying,
    list_alternatives,
    may_be_surprised,
    plan_without,
    planned_action,
)
from decklab.games.hallowed_grounds.learning.traits import Traits, traits_of

__all__ = [
    "FEATURES",
    "PLANS",
    "ROLLOUTS_PER_EFFORT",
    "Traits",
    "count_waste",
    "describe",
    "is_worth_trying",
    "list_alternatives",
    "may_be_surprised",
    "plan_without",
    "planned_action",
    "traits_of",
    "unpack",
]
