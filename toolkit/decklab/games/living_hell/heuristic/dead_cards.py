"""The cards of a deck whose `requires` can never be met. Their numbers must sway no player."""

from dataclasses import dataclass
from functools import lru_cache
from math import inf

from decklab.engine.contract import number_rule
from decklab.games.living_hell import card_types as types
from decklab.games.living_hell.deck_checks import summonable_copies, unmet_requirement
from decklab.games.living_hell.effects import tree
from decklab.games.living_hell.effects.language import Keyword, Pick, Sides, Verb, Zone
from decklab.games.living_hell.effects.tree import Gauge, Price
from decklab.model.card import Card
from decklab.model.limits import MAX_DECK_SIZE
from decklab.model.memo import kept_for_recent_decks
from decklab.model.pool import Deck
from decklab.model.tokens import tokens_of


@kept_for_recent_decks
def dead_cards(deck: Deck) -> frozenset[str]:
    """By id."""
    asking = [card for card, _ in deck.entries() if not types.requirement_of(card).is_free]
    reach = _reach_of(deck) if asking else None
    return frozenset(card.id for card in asking if reach and not reach.allows(card))


@dataclass(frozen=True)
class _Reach:
    """The most that a deck could ever have of each thing. Where in doubt, it is generous."""

    deck: Deck
    creatures: int
    life: float
    steals: bool

    def allows(self, card: Card) -> bool:
        needs = types.requirement_of(card)
        tribute = needs.cost(Price.TRIBUTE)
        allies = tree.Selector(Pick.EACH, Sides.OWN, filters=tribute.filters)
        ways = needs.condition.ways if needs.condition else ((),)
        return (
            not unmet_requirement(self.deck, card, self.creatures)
            and tribute.amount <= self._most_of(allies, card)
            and needs.cost(Price.LIFE).amount < self.life
            and needs.cost(Price.CARDS).amount < sum(self.deck.counts.values())
            and any(all(self._may_pass(test, card) for test in way) for way in ways)
        )

    def _may_pass(self, test: tree.Test, card: Card) -> bool:
        if isinstance(test, tree.Absence):
            return True
        (low, high), (least, most) = self._span(test.left, card), self._span(test.right, card)
        if test.comparison == "=":
            return low <= most and least <= high
        holds = tree.COMPARISONS[test.comparison]
        return bool(holds(low, most) or holds(high, least))

    def _span(self, amount: tree.Amount, card: Card) -> tuple[float, float]:
        match amount:
            case int():
                return amount, amount
            case Gauge.LIFE:
                return 1, self.life
            case Gauge.ENEMY_LIFE:
                return 1, inf
            case Gauge.BURIED:
                return 0, self.creatures
            case tree.Count(of=selector):
                return 0, self._most_of(selector, card)
        return 0, inf

    def _most_of(self, selector: tree.Selector, card: Card) -> int:
        deck, is_known = self.deck, selector.sides == Sides.OWN and not self.steals
        if selector.kind:
            fitting = (at for at in deck.entries() if types.is_of_sort(at[0], selector))
            return sum(copies for _, copies in fitting) if is_known else MAX_DECK_SIZE
        others = [at for at, copies in deck.entries() if copies > (at.id == card.id)]
        if is_known and not any(types.is_of_sort(at, selector) for at in others + tokens_of(deck)):
            return 0
        slots = "creature_slots" if selector.zone == Zone.CREATURES else "support_slots"
        return number_rule(deck.pool.rules, slots) * (1 + (selector.sides == Sides.BOTH))


def _reach_of(deck: Deck) -> _Reach:
    cards = [card for card, _ in deck.entries()] + tokens_of(deck)
    steps = [step for card in cards for step in _steps_of(card)]
    fetches = (step.target for step in steps if step.verb in (Verb.TAKE, Verb.SUMMON))
    steals = any(step.verb == Verb.CONTROL for step in steps) or any(
        target and target.sides != Sides.OWN for target in fetches
    )
    heals = any(step.verb == Verb.HEAL or step.keyword == Keyword.DRAIN for step in steps)
    creatures = summonable_copies(deck)
    if steals or any(step.verb == Verb.BURY for step in steps):
        # Creatures then reach the graveyard, or the table, without being summoned from its hand.
        creatures = sum(deck.counts.values()) + number_rule(deck.pool.rules, "creature_slots")
    life = inf if heals or steals else number_rule(deck.pool.rules, "life")
    return _Reach(deck, creatures, life, steals)


@lru_cache(maxsize=4096)
def _steps_of(card: Card) -> list[tree.Step]:
    return types.effect_of(card).steps()
