"""What some cards could do for each other: be found, bear, be tributed, and pay.

Each answer leans to "yes", so that a warning that a card can never do its job is sure.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import ceil, inf

from decklab.effects import tree
from decklab.effects.merits import sign
from decklab.effects.tree import Selector
from decklab.effects.words import (
    DECK,
    DISCARD,
    GRAVEYARD,
    HAND,
    LIFE,
    PLAYER_EVENTS,
    Event,
    Kind,
    Pick,
    Sides,
    Verb,
    Who,
)
from decklab.model.card import Card
from decklab.model.limits import MAX_POOL_CARDS
from decklab.model.pool import Deck
from decklab.model.tokens import tokens_of
from decklab.rulebook.book import PLAY, Resource, Rulebook
from decklab.rulebook.card_text import bearer_of, effect_of, requirement_of, type_of
from decklab.rulebook.fitting import fits
from decklab.rulebook.mentioned import texts_in

_INTO_PLAY = {Verb.SUMMON, Verb.REVIVE, Verb.RECOVER}
_INTO_GRAVEYARD = {Verb.MILL, Verb.BURY, Verb.PUT, Verb.SHUFFLE}
_BURIED = tree.Count(Selector(Pick.EACH, Sides.OWN, Kind.CREATURE, GRAVEYARD))


def could_be(card: Card, selector: Selector, book: Rulebook) -> bool:
    """By its type and labels. Stats can change, but seldom in the deck."""
    type_, zone = type_of(card, book), selector.zone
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
    conditions: tuple[tree.Condition, ...]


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
    bearer, tributes = bearer_of(card, book), tuple(cost.among for cost in costs if cost.among)
    conditions = tuple(need.condition for need in needs if need.condition)
    labelled = tuple(among for among in tributes if any(tree.every(tree.LabelFilter, among)))
    return Demands(
        price=price,
        bearer=bearer if bearer and bearer.sides == Sides.OWN else None,
        tributes=tributes,
        sought=tuple(_sought_by((effect, conditions, labelled))),
        steps=tuple(effect.steps()),
        conditions=conditions,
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

    def __init__(
        self, book: Rulebook, copies: Mapping[Card, float], tokens: Sequence[Card]
    ) -> None:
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
        return any(step.target and step.target.sides != Sides.OWN for step in steps)

    def _is_open(self, selector: Selector) -> bool:
        """Whether it may find cards of other decks. One cannot count on their labels."""
        book = self.book
        if (
            selector.sides != Sides.OWN
            or book.script
            or any(at.shared for at in book.zones.values())
        ):
            return True
        is_in_play = selector.zone in ("", *book.names.areas)
        is_taken = self._takes_from_others and (is_in_play or selector.zone == HAND)
        is_taken |= is_in_play and Verb.CONTROL in self._verbs
        is_labelled = any(tree.every(tree.LabelFilter, selector))
        is_given = any(step.to_yours for step in self._steps)
        return not is_labelled and (is_given or is_taken)

    def count(self, selector: Selector, beside: Card | None = None) -> float:
        """The most cards that it could ever find, but for one copy of `beside`."""
        if selector not in self._counts:
            fitting = (n for card, n in self._copies.items() if could_be(card, selector, self.book))
            count = sum(fitting)
            is_open = self._is_open(selector)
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

    @cached_property
    def _playable(self) -> "Holdings":
        """A card counts once others can meet its needs: two cannot be each other's tribute."""
        waiting = {card: n for card, n in self._copies.items() if n < inf and self._asks(card)}
        copies = {card: n for card, n in self._copies.items() if card not in waiting}
        while waiting:
            held = Holdings(self.book, copies, ())
            if not (ready := [card for card in waiting if not self._lack_of(card, held)]):
                return held
            copies |= {card: waiting.pop(card) for card in ready}
        return self

    def _asks(self, card: Card) -> bool:
        """Whether it `requires` anything, before it can come into play."""
        book, demands = self.book, demands_of(card, self.book)
        is_in_play = book.types[card.type].starts_in in book.names.areas
        return bool(demands.tributes or demands.conditions) and not is_in_play

    @cached_property
    def unplayable(self) -> set[Card]:
        return set(filter(self.why_unplayable, self._copies))

    def lacks_bearer(self, card: Card) -> bool:
        bearer = demands_of(card, self.book).bearer
        return bearer is not None and not self._playable.count(bearer, card)

    def why_unplayable(self, card: Card) -> str | None:
        """Why a card can never be played, if no text or Python could bring it into play."""
        book, demands = self.book, demands_of(card, self.book)
        type_ = book.types[card.type]
        if book.script or type_.starts_in in book.names.areas:
            return None
        if (lack := self._lack_of(card, self._playable)) or self._verbs & _INTO_PLAY:
            return lack
        allowed = {what for phase in book.phases.values() for what in phase}
        if not allowed & {PLAY, card.type, type_.like}:
            return f"no phase allows a {card.type}"
        for name, price in demands.price.items():
            if name in book.resources and price > (most := self.most_of(name)):
                return f"it takes {price} {name}, and this deck has at most {most:.0f}"
        return None

    def _lack_of(self, card: Card, held: "Holdings") -> str | None:
        """What its `requires` asks for, that some cards which can be played cannot give."""
        if not self._asks(card):
            return None
        book, demands = self.book, demands_of(card, self.book)
        if lack := _lack_in_any_deck(card, book):
            return lack
        room = _room_for_creatures(book)
        spare = demands.bearer is not None and demands.bearer.kind is Kind.CREATURE
        # Those that cannot be played may reach the graveyard in other ways.
        is_filled = DISCARD not in book.zones or self._verbs & _INTO_GRAVEYARD
        buried = max(0, _bounds(demands, _BURIED)[0])
        if buried > (most := (self if is_filled else held).count(_BURIED.of, card)):
            return f"it takes {buried} other creatures and the deck can summon {most:.0f}. Add more"
        for among in demands.tributes:
            count: float = among.count if isinstance(among.count, int) else 0
            if among.kind is Kind.CREATURE and count + spare > room:
                return f"{room} creature slots are too few for a tribute of {count}. Lower it"
            if count and not among.filters and among.kind is Kind.CREATURE:
                count += spare + (0 if is_filled else buried)
            if count > (most := held.count(among, card)) and among not in self.never_found(card):
                others = "other creatures" if among.kind is Kind.CREATURE else "other cards"
                return f"it takes {count} {others} and the deck can summon {most:.0f}. Add more"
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


@lru_cache(MAX_POOL_CARDS)
def _lack_in_any_deck(card: Card, book: Rulebook) -> str | None:
    demands = demands_of(card, book)
    if LIFE in book.end.lose and _bounds(demands, tree.Tally(LIFE, tree.YOU))[1] <= 0:
        return "a player at 0 life has lost. Raise the number"
    if (crowd := _crowd_for(demands, book)) > (room := _room_for_creatures(book)):
        return f"{room} creature slots are too few for a count of {crowd}. Lower it"
    return None


def _bounds(demands: Demands, amount: tree.Amount) -> tuple[float, float]:
    """The least and the most that a card's conditions surely ask an amount to be."""
    ways = (at.ways[0] for at in demands.conditions if len(at.ways) == 1)
    least, most = -inf, inf
    for test in tree.every(tree.Comparison, tuple(ways)):
        if test.left == amount and isinstance(bound := test.right, int):
            least = max(least, -inf if "<" in test.comparison else bound + (test.comparison == ">"))
            most = min(most, inf if ">" in test.comparison else bound - (test.comparison == "<"))
    return least, most


def _crowd_for(demands: Demands, book: Rulebook) -> float:
    """The most creatures that a card's conditions surely ask one player to have in play."""
    players = {Sides.OWN: 1, Sides.BOTH: book.players[1]}
    return max(
        (
            ceil(
                max(0, _bounds(demands, count)[0])
                / players.get(count.of.sides, book.players[1] - 1)
            )
            for count in tree.every(tree.Count, demands.conditions)
            if count.of.kind is Kind.CREATURE and not count.of.zone
        ),
        default=0,
    )


def _room_for_creatures(book: Rulebook) -> float:
    zones = (
        book.zones[name] for name in {at.goes_to for at in book.types.values() if at.is_creature}
    )
    return sum((zone.limit or inf) * zone.lanes for zone in zones)


@lru_cache(8)
def _holdings(
    book: Rulebook, entries: tuple[tuple[Card, int], ...], tokens: tuple[Card, ...]
) -> Holdings:
    """Kept, since each card of a pool is asked about the same deck in turn."""
    return Holdings(book, dict(entries), tokens)


@lru_cache
def _steps_of_rulebook(book: Rulebook) -> tuple[tree.Step, ...]:
    return tuple(tree.every(tree.Step, tuple(text for _, text in texts_in(book))))
