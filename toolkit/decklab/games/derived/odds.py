"""The exact chances that a deck opens well: with enough lands, or with something cheap to play.

They are for the player who starts, before any mulligan, and count no card's own draws.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import comb, inf

from decklab.effects import tree
from decklab.effects.english.phrases import a
from decklab.effects.tree import Step, every
from decklab.effects.words import DECK, HAND, LIFE, Verb
from decklab.games.derived.holdings import could_be, demands_of
from decklab.games.derived.site_odds import chance_of_pair
from decklab.games.derived.sites import Footing
from decklab.model.card import Card
from decklab.model.design import Odds
from decklab.model.pool import Deck
from decklab.rulebook.book import Resource, Rulebook

_OPENING_TURN, _EARLY_TURN = 2, 3
_SMALL_HAND = 4


def land_resources(book: Rulebook) -> dict[str, Resource]:
    """Those that cards supply by being in play."""
    places = ("", *book.names.areas)
    return {
        name: at for name, at in book.resources.items() if at.source and at.source.zone in places
    }


def supplies(card: Card, name: str, book: Rulebook) -> bool:
    """Whether it is a land for that resource: it supplies it, and takes no land to play."""
    source, price = book.resources[name].source, demands_of(card, book).price
    is_free = not price.keys() & land_resources(book).keys()
    return source is not None and is_free and could_be(card, source, book)


class _Draws:
    """A shared deck is taken to be made of this one, once for each player."""

    def __init__(self, deck: Deck, book: Rulebook) -> None:
        times = book.players[0] if book.zones[DECK].shared else 1
        own = (entry for entry in deck.entries() if book.types[entry[0].type].starts_in == DECK)
        self.copies = {card: count * times for card, count in own}
        self.hand, self._book = book.hand.start[0], book

    def by_turn(self, turn: int) -> tuple[int, str]:
        """How many cards have been drawn, and the words for that."""
        book = self._book
        rules_draw = any(at.verb is Verb.DRAW for at in every(Step, tuple(book.rules.values())))
        if rules_draw or not book.draw:
            return self.hand + turn, f"in the first {self.hand + turn} cards"
        return self.hand + book.draw * (turn - (not book.first_draw)), f"by turn {turn} going first"

    def chance(self, fits: Callable[[Card], bool], drawn: int, least: int, spare: int = 0) -> float:
        """Of at least so many cards that fit, beside `spare` that do not."""
        size = sum(self.copies.values())
        good, drawn = sum(n for card, n in self.copies.items() if fits(card)), min(drawn, size)
        counts = range(least, drawn - spare + 1)
        return sum(comb(good, n) * comb(size - good, drawn - n) for n in counts) / comb(size, drawn)


def opening_odds(deck: Deck, book: Rulebook) -> list[Odds]:
    draws = _Draws(deck, book)
    prices = [demands_of(card, book).price for card in draws.copies]
    paid = [name for name in land_resources(book) if any(name in price for price in prices)]
    usual = list(_of_lands(draws, paid, book) if paid else _of_plays(draws, book))
    if not (book.sites and any(book.is_site(at) and not book.is_home(at) for at in book.types)):
        return usual
    in_hand, early = _of_sites(draws, Footing.of(deck, book))
    return [*usual, replace(early, key="turn_3_site")] if any(prices) else [in_hand, early]


def _of_sites(draws: _Draws, footing: Footing) -> Iterator[Odds]:
    what = f"A playable {footing.site_word} and {a(footing.creature_word)} that fits it"
    moments = (
        ("opening_hand", draws.hand, "in the opening hand"),
        ("turn_3", *draws.by_turn(_EARLY_TURN)),
    )
    for key, drawn, when in moments:
        yield Odds(key, f"{what}, {when}", chance_of_pair(draws.copies, footing, drawn))


def _of_lands(draws: _Draws, paid: list[str], book: Rulebook) -> Iterator[Odds]:
    def lands_for(name: str) -> Callable[[Card], bool]:
        return lambda card: supplies(card, name, book)

    # The widest is the one that any land supplies.
    main = min(paid, key=lambda name: len(getattr(book.resources[name].source, "filters", ())))
    least = 1 if draws.hand <= _SMALL_HAND else 2
    some = f"A card that supplies {main}" if least == 1 else f"{least} cards that supply {main}"
    chance = draws.chance(lands_for(main), draws.hand, least, spare=least)
    yield Odds("opening_hand", f"{some} and {least} of the rest, in the opening hand", chance)
    early, by_then = draws.by_turn(_EARLY_TURN)
    chance = draws.chance(lands_for(main), early, _EARLY_TURN)
    yield Odds("turn_3", f"{_EARLY_TURN} cards that supply {main}, {by_then}", chance)
    for name in (name for name in paid if name != main):
        chance = draws.chance(lands_for(name), early, 1)
        yield Odds(f"turn_3_{name}", f"A card that supplies {name}, {by_then}", chance)


def _of_plays(draws: _Draws, book: Rulebook) -> Iterator[Odds]:
    priced = [name for name, resource in book.resources.items() if resource.stat]
    needs_body = book.combat is not None and not priced
    moments = [
        ("opening_hand", _OPENING_TURN, draws.hand, "in the opening hand"),
        *((f"turn_{turn}", turn, *draws.by_turn(turn)) for turn in (1, _EARLY_TURN)),
    ]
    for key, turn, drawn, when in moments:
        budget = {name: _had_on(turn, resource) for name, resource in book.resources.items()}
        cheap = {card for card in draws.copies if _is_opener(card, budget, book, needs_body)}
        price = " and ".join(f"{budget[name]} {name}" for name in priced)
        what = f"for at most {price}" if price else "at once"
        what = "creature that can be summoned at once" if needs_body else f"card to play {what}"
        text = f"A {what}, {when}"
        yield Odds(key, text, draws.chance(cheap.__contains__, drawn, 1))


def _had_on(turn: int, resource: Resource) -> int:
    """With nothing spent before. Cards that supply it are taken to come one a turn."""
    had, most = resource.start[0], inf if resource.max is None else resource.max
    for number in range(1, turn + 1):
        supply = number if resource.source else resource.each_turn + number * resource.grows
        had = int(min(most, supply + had * resource.carries_over))
    return had


def _is_opener(card: Card, budget: dict[str, int], book: Rulebook, needs_body: bool) -> bool:
    demands, type_ = demands_of(card, book), book.types[card.type]
    is_met = all(
        any(all(_holds_at_first(test, book) for test in way) for way in condition.ways)
        for condition in demands.conditions
    )
    is_waiting = demands.tributes or not is_met or type_.attaches_to
    is_cheap = all(price <= budget.get(name, inf) for name, price in demands.price.items())
    return is_cheap and not is_waiting and (type_.is_creature or not needs_body)


def _holds_at_first(test: tree.Test, book: Rulebook) -> bool:
    """On an empty table, at full life. What turns on anything else is taken not to."""
    if isinstance(test, tree.Presence):
        return not test.wanted and _at_first(tree.Count(test.of), book) == 0
    if not isinstance(test, tree.Comparison):
        return False
    left, right = _at_first(test.left, book), _at_first(test.right, book)
    return left is not None and right is not None and tree.COMPARISONS[test.comparison](left, right)


def _at_first(amount: tree.Amount, book: Rulebook) -> int | None:
    match amount:
        case int():
            return amount
        case tree.Tally(name) if name == LIFE and book.life:
            return book.life[0]
        case tree.Count(cards) if cards.zone not in (DECK, HAND) and not cards.is_mention:
            is_empty = all(type_.starts_in == DECK for type_ in book.types.values())
            return 0 if is_empty and not cards.is_players else None
    return None
