"""What a sensible Living Hell deck is made of."""

from collections.abc import Sequence
from random import Random

from decklab.engine.contract import Need, Portion
from decklab.games.living_hell import card_types as types
from decklab.games.living_hell.deck_checks import never_found, summonable_copies, unmet_requirement
from decklab.model.card import Card
from decklab.model.pool import Deck
from decklab.model.spelling import fold

_BODIES = (0.45, 0.6)
_CONDITIONAL_BODIES = 0.05
_TRIBE = 0.7  # The share of each part of a deck that goes to its tribe, if it has one.


def can_use(deck: Deck, card: Card) -> bool:
    if card.type == types.TOKEN or never_found(deck, card):
        return False
    if card.type != types.WEAPON and types.requirement_of(card).is_free:
        return True
    creatures = summonable_copies(deck)
    has_bearer = card.type != types.WEAPON or creatures > 0
    return has_bearer and not unmet_requirement(deck, card, creatures)


def _partners(card: Card, cards: Sequence[Card]) -> list[Card]:
    return [other for other in cards if other.id != card.id and asks_for(card, other)]


def asks_for(card: Card, other: Card) -> bool:
    asked = types.labels_asked_by(card)
    return any(at.wanted and types.has_label(other, at.column, at.label) for at in asked)


def plan_deck(cards: Sequence[Card], around: Card, rng: Random) -> list[Portion]:
    creatures = [card for card in cards if card.type in types.CREATURES]
    bodies = rng.uniform(*_BODIES)
    parts = [
        Portion([card for card in creatures if types.requirement_of(card).is_free], bodies),
        Portion(
            [card for card in creatures if not types.requirement_of(card).is_free],
            _CONDITIONAL_BODIES,
        ),
        Portion(
            [card for card in cards if card.type not in types.CREATURES],
            1 - bodies - _CONDITIONAL_BODIES,
        ),
    ]
    tribe = _tribe_of(around, cards)
    return [portion for part in parts for portion in _favouring(tribe, part)]


def _tribe_of(around: Card, cards: Sequence[Card]) -> set[str]:
    """The cards that ask for this one or for what it asks for, and all that those ask for."""
    members = [around, *_partners(around, cards)]
    askers = [card for card in cards if any(asks_for(card, member) for member in members)]
    return {card.id for asker in askers for card in (asker, *_partners(asker, cards))}


def _favouring(tribe: set[str], part: Portion) -> list[Portion]:
    """Cards that ask for another tribe are left out."""
    own = [card for card in part.cards if card.id in tribe]
    rest = [card for card in part.cards if card.id not in tribe and not types.labels_asked_by(card)]
    if not (own and rest):
        return [Portion(own or rest or part.cards, part.share)]
    return [Portion(own, part.share * _TRIBE), Portion(rest, part.share * (1 - _TRIBE))]


def need_of(card: Card, cards: Sequence[Card]) -> Need | None:
    if any(label.wanted for label in types.labels_asked_by(card)):
        return Need([other for other in cards if asks_for(card, other)])
    needs = types.requirement_of(card)
    if card.type == types.WEAPON or needs.tribute or needs.graveyard:
        creatures = [other for other in cards if other.type in types.CREATURES]
        return Need([other for other in creatures if types.requirement_of(other).is_free])
    return None


def themes(cards: Sequence[Card]) -> dict[str, list[Card]]:
    """The tribes that some card asks for, each with its members and the cards that ask."""
    asked = {fold(tag) for card in cards for tag in _tribes_asked_by(card)}
    tags = {
        fold(tag): tag for card in reversed(cards) for tag in card.tag_names if fold(tag) in asked
    }
    return {tag: [card for card in cards if _belongs_to(tag, card)] for tag in tags.values()}


def _tribes_asked_by(card: Card) -> list[str]:
    return [at.label for at in types.labels_asked_by(card) if at.wanted and at.column == "tag"]


def _belongs_to(tribe: str, card: Card) -> bool:
    return fold(tribe) in map(fold, (*card.tag_names, *_tribes_asked_by(card)))
