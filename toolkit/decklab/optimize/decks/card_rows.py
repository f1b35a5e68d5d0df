"""How the results of the searches list cards."""

from dataclasses import dataclass

from decklab.model.pool import Deck, Pool


@dataclass(frozen=True)
class NamedCard:
    """`name` includes the id where the name alone could mean another card."""

    id: str
    name: str


@dataclass(frozen=True)
class CardCount:
    id: str
    name: str
    count: int


def named_card(pool: Pool, card_id: str) -> NamedCard:
    return NamedCard(card_id, pool.label(pool.by_id[card_id]))


def card_counts(deck: Deck) -> list[CardCount]:
    return [CardCount(card.id, card.name, count) for card, count in deck.entries()]
