"""What the players take from the deck lists: the cards to expect, and the size of a point."""

from collections.abc import Sequence

from decklab.engine.contract import number_rule
from decklab.games.living_hell import card_types as types
from decklab.games.living_hell.effects.tree import Price
from decklab.games.living_hell.heuristic.dead_cards import dead_cards
from decklab.model.card import Card
from decklab.model.memo import kept_for_recent_decks
from decklab.model.pool import Deck
from decklab.model.tokens import tokens_of
from decklab.players.units import point_for

# In points: a typical Attack, a creature's higher stat, and starting life.
USUAL_ATTACK, _USUAL_SIZE, _USUAL_LIFE = 3.3, 3.5, 20


@kept_for_recent_decks
def staples_of(deck: Deck) -> list[Card]:
    """Each copy that waits for nothing. How often the others are played, a list does not say."""
    dead, life = dead_cards(deck), number_rule(deck.pool.rules, "life")
    entries = [entry for entry in deck.entries() if entry[0].id not in dead]
    return [card for card, copies in entries if not _waits(card, life) for _ in range(copies)]


def _waits(card: Card, life: int) -> bool:
    needs = types.requirement_of(card)
    return bool(needs.condition or needs.tribute or needs.cost(Price.LIFE).amount >= life)


@kept_for_recent_decks
def creatures_of(deck: Deck) -> list[Card]:
    """Its staple ones, or failing those, any that it can field."""
    if staples := [card for card in staples_of(deck) if card.type in types.CREATURES]:
        return staples
    live = [card for card, _ in deck.entries() if card.id not in dead_cards(deck)]
    return [card for card in live + tokens_of(deck) if card.type in types.CREATURES]


@kept_for_recent_decks
def _stats_of(deck: Deck) -> list[tuple[int, int]]:
    return [(card.stat("attack"), card.stat("defense")) for card in creatures_of(deck)]


def point_of(decks: Sequence[Deck]) -> float:
    by_life = number_rule(decks[0].pool.rules, "life") / _USUAL_LIFE
    return point_for([stats for deck in decks for stats in _stats_of(deck)], _USUAL_SIZE, by_life)
