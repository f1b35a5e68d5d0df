"""What some cards could do for each other: be found, bear, be tributed, and pay.

Each answer leans to "yes", so that a warning that a card can never do its job is sure.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import inf

from decklab.effects import tree
from decklab.effects.merits import sign
from decklab.effects.tree import Selector
from decklab.effects.words import DECK, PLAYER_EVENTS, Event, Kind, Pick, Sides, Verb, Who
from decklab.model.card import Card
from decklab.model.limits import MAX_POOL_CARDS
from decklab.model.pool import Deck
from decklab.model.tokens import tokens_of
from decklab.rulebook.book import PLAY, Resource, Rulebook
from decklab.rulebook.card_text import bearer_of, effect_of, requirement_of
from decklab.rulebook.fitting import fits
from decklab.rulebook.mentioned import texts_in

_INTO_PLAY = {Verb.SUMMON, Verb.REVIVE, Verb.RECOVER}


def could_be(card: Card, selector: Selector, book: Rulebook) -> bool:
    """By its type and labels. Stats can change, but seldom in the deck."""
    type_, zone = book.types[card.type], selector.zone
    if zone in ("", *book.names.areas) and not (type_.goes_to and zone in ("", type_.goes_to)):
        return False
    return fits(card, selector, book, zone == DECK)


@dataclass(frozen=True)
class Demands:
    """What one card asks of its own deck, and what its text does."""

    price: Mapping[str, int]
    bearer: Selector | None
    tributes: tuple[Selector, ...]
    sought: tuple[Selector, ...]
    steps: tuple[tree.Step, ...]
    has_condition: bool


@lru_cache(MAX_POOL_CARDS)
def demands_of(card: Card, book: Rulebook) -> Demands:
    type_, effect = book.types[card.type], effect_of(card, book)
    needs = type_.requires, requirement_of(card, book)
    costs = [cost for need in needs for cost in need.costs]
    price = Counter({name: card.stat(at.stat) for name, at in book.resources.items()})
    price += Counter(type_.pays)
    for cost in costs:
        if cost.name and isinstance(cost.amount, int):
            price[cost.name] += cost.amount
    bearer = bearer_of(card, book)
    return Demands(
        price=price,
        bearer=bearer if bearer and bearer.sides == Sides.OWN else None,
        tributes=tuple(cost.among for cost in costs if cost.among),
        sought=tuple(_sought_by((effect, *(need.condition for need in needs)))),
        steps=tuple(effect.steps()),
        has_condition=any(need.condition for need in needs),
    )


def _sought_by(texts: object) -> Iterator[Selector]:
    """The cards that they look for on their own side. Those for another player to find are not."""
    absent = [test.of for test in tree.every(tree.Presence, texts) if not test.wanted]
    absent += tree.every(Selector, tuple(at.steps for at in tree.every(tree.Does, texts)))
    found = [at for at in tree.every(Selector, texts) if at not in absent]
    for ability in tree.every(tree.Ability, texts):
        trigger = ability.trigger
        if trigger.who is Who.ALLY and trigger.event not in PLAYER_EVENTS:
            zone = "" if trigger.event is Event.SUMMONED else "hand"
            own = Selector(Pick.EACH, Sides.OWN, trigger.kind, zone, others=True)
            found.append(replace(own, filters=ability.filters))
    for at in dict.fromkeys(found):
        if at.sides == Sides.OWN and at.kind not in (Kind.PLAYER, Kind.TARGET):
            yield at


class Holdings:
    """Copies of some cards, and the tokens that they create."""

    def __init__(self, book: Rulebook, copies: Mapping[Card, int], tokens: Sequence[Card]) -> None:
        self.book = book
        self._copies: Mapping[Card, float] = {**copies, **dict.fromkeys(tokens, inf)}
        self._counts: dict[Selector, float] = {}

    @staticmethod
    def of(deck: Deck, book: Rulebook) -> "Holdings":
        return _holdings(book, tuple(deck.entries()), tuple(tokens_of(deck)))

    @cached_property
    def _steps(self) -> list[tree.Step]:
        own = (step for card in self._copies for step in demands_of(card, self.book).steps)
        return [*_steps_of_rulebook(self.book), *own]

    @cached_property
    def _verbs(self) -> set[Verb]:
        return {step.verb for step in self._steps}

    @cached_property
    def _takes_from_others(self) -> bool:
        steps = (step for step in self._steps if step.verb in (Verb.TAKE, Verb.SUMMON, Verb.COPY))
        return (
            any(zone.shared for zone in self.book.zones.values())
            or Verb.CONTROL in self._verbs
            or self.book.script is not None
            or any(step.target and step.target.sides != Sides.OWN for step in steps)
        )

    def count(self, selector: Selector, beside: Card | None = None) -> float:
        """The most cards that it could ever find, but for one copy of `beside`."""
        if selector not in self._counts:
            fitting = (n for card, n in self._copies.items() if could_be(card, selector, self.book))
            count = sum(fitting)
            is_open = selector.sides != Sides.OWN or self._takes_from_others
            self._counts[selector] = (
                inf if is_open or (count and Verb.COPY in self._verbs) else count
            )
        is_counted = beside and beside in self._copies and could_be(beside, selector, self.book)
        return self._counts[selector] - bool(is_counted)

    def never_found(self, card: Card) -> list[Selector]:
        """What a card looks for, and no other card is. In play it may find itself."""
        in_play = ("", *self.book.names.areas)

        def is_found(at: Selector) -> bool:
            may_be_itself = at.zone in in_play and not at.others and could_be(card, at, self.book)
            return may_be_itself or self.count(at, card) > 0

        return [at for at in demands_of(card, self.book).sought if not is_found(at)]

    def lacks_bearer(self, card: Card) -> bool:
        bearer = demands_of(card, self.book).bearer
        return bearer is not None and not self.count(bearer, card)

    def why_unplayable(self, card: Card) -> str | None:
        """Why a card can never be played, if no text or Python could bring it into play."""
        book, demands = self.book, demands_of(card, self.book)
        type_ = book.types[card.type]
        can_be_brought = type_.goes_to and self._verbs & _INTO_PLAY
        if book.script or can_be_brought or type_.starts_in in book.names.areas:
            return None
        allowed = {what for phase in book.phases.values() for what in phase}
        if not allowed & {PLAY, card.type, type_.like}:
            return f"no phase allows a {card.type}"
        for name, price in demands.price.items():
            if name in book.resources and price > (most := self.most_of(name)):
                return f"it takes {price} {name}, and this deck has at most {most:.0f}"
        for among in demands.tributes:
            if isinstance(among.count, int) and among.count > (most := self.count(among, card)):
                return f"it takes a tribute of {among.count}, and this deck has {most:.0f} that fit"
        return None

    def most_of(self, name: str) -> float:
        """Of a resource at one time. It is infinite where texts change it, or what cards cost."""
        resource = self.book.resources[name]
        if name in self._raised or resource.stat in self._altered:
            return inf
        return max(*resource.start, min(self._supply(resource), resource.max or inf))

    def _supply(self, resource: Resource) -> float:
        if resource.source:
            zone = self.book.zones.get(resource.source.zone)
            room = zone.limit * zone.lanes if zone and zone.limit else inf
            return min(
                self.count(resource.source), room if resource.source.sides == Sides.OWN else inf
            )
        is_growing = resource.grows or (resource.carries_over and resource.each_turn)
        return inf if is_growing else resource.each_turn

    @cached_property
    def _raised(self) -> set[str]:
        return {step.name for step in self._steps if step.name and sign(step.amount) > 0}

    @cached_property
    def _altered(self) -> set[str]:
        return self._raised | {change.stat for step in self._steps for change in step.changes}


@lru_cache(8)
def _holdings(
    book: Rulebook, entries: tuple[tuple[Card, int], ...], tokens: tuple[Card, ...]
) -> Holdings:
    """Kept, since each card of a pool is asked about the same deck in turn."""
    return Holdings(book, dict(entries), tokens)


@lru_cache
def _steps_of_rulebook(book: Rulebook) -> tuple[tree.Step, ...]:
    return tuple(tree.every(tree.Step, tuple(text for _, text in texts_in(book))))
