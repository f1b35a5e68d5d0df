"""Says in a few plain steps what the language, and a rulebook's words, say in shorthand."""

from dataclasses import dataclass, replace

from decklab.effects import tree
from decklab.effects.parser import parse_steps
from decklab.effects.tree import Ability, Cost, Does, Price, Selector, Step, Trigger
from decklab.effects.words import (
    COUNTERS,
    DECK,
    DISCARD,
    EXILE,
    GRAVEYARD,
    HAND,
    LIFE,
    Event,
    Gauge,
    Kind,
    Pick,
    Sides,
    Verb,
)
from decklab.rulebook.book import Rulebook

MULLIGAN, EMPTY_DECK, HAND_LIMIT = "mulligan", "empty deck", "hand limit"

_DESTINATIONS = {
    Verb.BURY: GRAVEYARD,
    Verb.EXILE: EXILE,
    Verb.DISCARD: DISCARD,
    Verb.BOUNCE: HAND,
    Verb.TAKE: HAND,
}
_RETURNED = {
    Verb.REVIVE: Selector(Pick.CHOSEN, Sides.OWN, Kind.CREATURE, GRAVEYARD),
    Verb.RECOVER: Selector(Pick.CHOSEN, Sides.OWN, Kind.CARD, DISCARD),
}
_IN_HAND = Selector(Pick.CHOSEN, Sides.OWN, Kind.CARD, HAND)
_OWN_COSTS = {
    Price.EXHAUST_SELF: Step(Verb.EXHAUST, tree.SELF),
    Price.TRIBUTE_SELF: Step(Verb.BURY, tree.SELF),
    Price.DISCARD_SELF: Step(Verb.DISCARD, tree.THIS),
    Price.EXILE_SELF: Step(Verb.EXILE, tree.THIS),
}
_MULLIGANS = {
    "any": "put up to 100 cards from hand on bottom, draw count it, shuffle deck",
    "all": "may (shuffle cards in hand into deck, draw count it)",
}
_EMPTY_DECKS = {
    "lose": "lose the game",
    "reshuffle": "shuffle cards in graveyard into deck, if there is card in deck then draw 1",
}


@dataclass(frozen=True)
class Passing(Does):
    """Steps for other players, whose `amount` the card's owner works out."""

    amount: tree.Amount


def lowered(step: Step) -> Step | Passing:
    """A step that moves cards then has its `zone`."""
    if step.amount is not None and step.verb in (Verb.MILL, Verb.DISCARD):
        count = tree.Sum(step.amount, "*", tree.Count(step.each)) if step.each else step.amount
        pick = Pick.RANDOM if step.at_random else Pick.CHOSEN
        cards = replace(_IN_HAND, pick=pick, count=Gauge.AMOUNT)
        if step.verb is Verb.MILL:
            cards = Selector(Pick.EACH, Sides.OWN, Kind.CARD, DECK, Gauge.AMOUNT)
        return Passing(tree.OPPONENTS, (Step(Verb.DISCARD, cards),), count)
    if step.verb in _RETURNED:
        return Step(Verb.SUMMON, _RETURNED[step.verb])
    return replace(step, zone=_DESTINATIONS.get(step.verb, step.zone))


def payment_of(cost: Cost) -> tuple[Step, tree.Amount | None]:
    """The step that pays it, and how much there is to pay it with."""
    if cost.price is Price.TALLY:
        owned = tree.Tally(cost.name, tree.YOU)
        spare = tree.Sum(owned, "-", 1) if cost.name == LIFE else owned
        return Step(Verb.ADD, amount=tree.Minus(cost.amount), name=cost.name), spare
    if cost.price is Price.COUNTERS:
        return Step(Verb.COUNTERS, amount=tree.Minus(cost.amount)), tree.StatOf(COUNTERS, tree.THIS)
    if cost.among:
        return Step(Verb.BURY, cost.among), tree.Count(cost.among)
    if cost.price is Price.CARDS:
        others = replace(_IN_HAND, others=True, count=cost.amount)
        return Step(Verb.DISCARD, others), tree.Count(others)
    return _OWN_COSTS[cost.price], None


def in_paying_order(costs: tuple[Cost, ...]) -> list[Cost]:
    return sorted(costs, key=lambda cost: list(Price).index(cost.price))


def rules_of(book: Rulebook) -> list[tuple[str, tree.Effect]]:
    """The rulebook's own, with those that its keys stand for."""

    def rule(event: Event, text: str | tree.Steps | None) -> tree.Effect:
        steps = parse_steps(text, book.names) if isinstance(text, str) else text
        return tree.Effect((Ability(Trigger(event), steps=steps),) if steps else ())

    empty = (
        _EMPTY_DECKS.get(book.empty_deck) if isinstance(book.empty_deck, str) else book.empty_deck
    )
    discarding = (Step(Verb.DISCARD, _IN_HAND),)
    return [
        (MULLIGAN, rule(Event.MULLIGAN, _MULLIGANS.get(book.hand.mulligan))),
        *book.rules.items(),
        (EMPTY_DECK, rule(Event.DECK_EMPTY, empty)),
        (HAND_LIMIT, rule(Event.HAND_TOO_LARGE, None if book.hand.limit is None else discarding)),
    ]
