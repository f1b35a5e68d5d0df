"""What a sensible Living Hell deck is made of."""

from collections.abc import Sequence
from random import Random

from decklab.engine.contract import Portion
from decklab.games.living_hell.card_types import CREATURES, WEAPON, requirement_of
from decklab.games.living_hell.deck_checks import summonable_copies, unmet_requirement
from decklab.games.living_hell.effects.language import Requirement
from decklab.model.card import Card
from decklab.model.pool import Deck

_BODIES = (0.45, 0.6)
_CONDITIONAL_BODIES = 0.05


def can_use(deck: Deck, card: Card) -> bool:
    if card.type != WEAPON and requirement_of(card) == Requirement():
        return True
    creatures = summonable_copies(deck)
    return not unmet_requirement(deck, card, creatures) and (card.type != WEAPON or creatures > 0)


def plan_deck(cards: Sequence[Card], around: Card, rng: Random) -> list[Portion]:
    creatures = [card for card in cards if card.type in CREATURES]
    bodies = rng.uniform(*_BODIES)
    return [
        Portion([card for card in creatures if requirement_of(card) == Requirement()], bodies),
        Portion(
            [card for card in creatures if requirement_of(card) != Requirement()],
            _CONDITIONAL_BODIES,
        ),
        Portion(
            [card for card in cards if card.type not in CREATURES], 1 - bodies - _CONDITIONAL_BODIES
        ),
    ]
