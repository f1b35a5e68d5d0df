"""What a sensible deck is made of: a faction, a hero, enough lands, a curve of costs, a tribe."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random
from statistics import fmean

from decklab.effects.tree import LabelFilter, Selector, every
from decklab.effects.words import DECK, TAG
from decklab.games.derived.deck_checks import factions_of, quotas
from decklab.games.derived.holdings import Holdings, could_be, demands_of
from decklab.games.derived.odds import land_resources, supplies
from decklab.games.derived.sites import Footing
from decklab.model.card import Card
from decklab.model.design import Need, Portion
from decklab.model.limits import MAX_POOL_CARDS
from decklab.model.pool import Deck
from decklab.model.spelling import fold
from decklab.rulebook.book import Rulebook
from decklab.rulebook.card_text import has_label, labels_of
from decklab.rulebook.limits import MAX_DECK_CARDS

_BODIES = (0.55, 0.7)
_CHEAP, _DEAR = (0.35, 0.55), (0.1, 0.2)  # The shares of the cheapest and dearest thirds.
_LANDS, _LANDS_FOR_A_COST, _MOST_LANDS = 0.28, 0.04, 0.45
_SITES = (0.28, 0.38)
_MOST_COLOURS = 2
_TRIBE = 0.7  # The share of each part of a deck that goes to its tribe, if it has one.
_SECOND_DECK = 10


def can_use(deck: Deck, card: Card, holdings: Holdings) -> bool:
    book = holdings.book
    if book.types[card.type].is_token or not _does_its_job(card, holdings):
        return False
    if book.sites and not Footing.of(deck, book).can_use(card):
        return False
    if not (own := factions_of([card], book)):
        return True
    present = factions_of((other for other, _ in deck.entries()), book)
    return len(present | own) <= max(len(present), book.deck.factions)


def _does_its_job(card: Card, holdings: Holdings) -> bool:
    return not (
        holdings.why_unplayable(card) or holdings.lacks_bearer(card) or holdings.never_found(card)
    )


def plan_deck(cards: Sequence[Card], around: Card, rng: Random, book: Rulebook) -> list[Portion]:
    cards = [card for card in cards if not book.types[card.type].is_token]
    cards = _in_factions(cards, around, rng, book)
    cards = _if_enough(_in_colours(cards, around, rng, book), cards, book)
    if book.sites:
        misfits = Footing(cards, book).misfits_beside(around, rng)
        cards = _if_enough([card for card in cards if card not in misfits], cards, book)
    holdings = Holdings(book, dict.fromkeys(cards, MAX_DECK_CARDS), ())
    tribe = _tribe_of(around, cards, book)
    # Cards that ask for another tribe are left out.
    useful = [
        card
        for card in cards
        if card in tribe or not _labels_sought_by(card, book)
        if card == around or _does_its_job(card, holdings)
    ]
    useful = _if_enough(useful, cards, book)
    counted = list(_counted(cards, useful, around, book))
    rest = [
        card
        for card in useful
        if book.types[card.type].starts_in == DECK
        if not any(book.is_of_type(card.type, name) for name in quotas(book))
    ]
    lands = [card for card in rest if any(supplies(card, at, book) for at in land_resources(book))]
    sites = [card for card in rest if book.is_site(card.type) and card not in lands]
    others = [card for card in rest if card not in lands and card not in sites]
    share = _share_of_lands(others, book) if lands else 0
    of_sites = (1 - share) * rng.uniform(*_SITES) if sites else 0
    parts = [
        *_by_colour(Portion(lands, share), others, book),
        Portion(sites, of_sites),
        *(
            portion
            for kind in _by_kind(Portion(others, 1 - share - of_sites), rng, book)
            for band in _by_cost(kind, rng, book)
            for portion in _split(band, [card for card in band.cards if card in tribe], _TRIBE)
        ),
    ]
    return [*counted, *(part for part in parts if part.cards and part.share)]


def _if_enough(fewer: list[Card], cards: list[Card], book: Rulebook) -> list[Card]:
    """A small pool may need even its misfits to fill a deck."""
    own = (card for card in fewer if book.types[card.type].starts_in == DECK)
    copies = sum(card.limit or book.deck.copies or MAX_DECK_CARDS for card in own)
    return fewer if copies >= book.deck.least else cards


def _share_of_lands(others: Sequence[Card], book: Rulebook) -> float:
    if not others:
        return 1
    return min(_MOST_LANDS, _LANDS + _LANDS_FOR_A_COST * fmean(_cost(at, book) for at in others))


def _in_factions(cards: list[Card], around: Card, rng: Random, book: Rulebook) -> list[Card]:
    """Those of `around`, and more while the deck has room for them."""
    own = {card: frozenset(factions_of([card], book)) for card in cards}
    chosen = set(factions_of([around], book))
    helpers = [card for card in cards if _asks_for(around, card, book)]
    for card in (*rng.sample(helpers, len(helpers)), *rng.sample(cards, len(cards))):
        if len(chosen | own[card]) <= book.deck.factions:
            chosen |= own[card]
    return [card for card in cards if own[card] <= chosen]


def _colours(book: Rulebook) -> list[str]:
    """The resources that only some lands supply."""
    return [name for name, at in land_resources(book).items() if at.source and at.source.filters]


def _in_colours(cards: list[Card], around: Card, rng: Random, book: Rulebook) -> list[Card]:
    """Even where the rules allow any number, a deck can find the lands for only a few."""
    colours = _colours(book)
    own = {card: demands_of(card, book).price.keys() & colours for card in (around, *cards)}
    chosen = own[around] | {name for name in colours if supplies(around, name, book)}
    for card in rng.sample(cards, len(cards)):
        if len(chosen | own[card]) <= _MOST_COLOURS:
            chosen |= own[card]
    return [card for card in cards if own[card] <= chosen]


def _counted(
    cards: list[Card], useful: list[Card], around: Card, book: Rulebook
) -> Iterator[Portion]:
    """The types of which a deck has a set number, and those that start outside it."""
    limits, room = quotas(book), MAX_DECK_CARDS - book.deck.most
    for name, type_ in book.types.items():
        is_counted = name in limits or (type_.starts_in != DECK and not type_.per_deck)
        if is_counted and not type_.is_token and type_.like not in limits:
            least, most = limits.get(name, (0, _SECOND_DECK))
            own = [card for card in cards if book.is_of_type(card.type, name)]
            own = [card for card in own if card in useful] or own
            usual = room if type_.starts_in != DECK else book.deck.least * len(own) // len(cards)
            count = max(least, min(most, usual), around in own)
            room -= count * (type_.starts_in != DECK)
            yield Portion(own, count=count)


def places_outside(cards: Sequence[Card], book: Rulebook) -> Iterator[tuple[list[Card], range]]:
    limits, groups = quotas(book), dict[str, list[Card]]()
    for card in cards:
        like = book.types[card.type].like
        groups.setdefault(like if like in limits else card.type, []).append(card)
    for name, group in groups.items():
        least, most = limits.get(name, (0, MAX_DECK_CARDS - book.deck.most))
        yield group, range(least, most + 1)


def _by_colour(lands: Portion, others: Sequence[Card], book: Rulebook) -> list[Portion]:
    """An equal share for each colour that is paid."""
    paid = {name for card in others for name in demands_of(card, book).price}
    names = [name for name in _colours(book) if name in paid]
    groups = [[card for card in lands.cards if supplies(card, name, book)] for name in names]
    groups = list(filter(None, groups)) or [list(lands.cards)]
    return [Portion(group, lands.share / len(groups)) for group in groups]


def _by_kind(part: Portion, rng: Random, book: Rulebook) -> list[Portion]:
    creatures = [card for card in part.cards if book.types[card.type].is_creature]
    return _split(part, creatures, rng.uniform(*_BODIES))


def _by_cost(part: Portion, rng: Random, book: Rulebook) -> list[Portion]:
    if not (costs := sorted(_cost(card, book) for card in part.cards)):
        return []
    low, high = costs[(len(costs) - 1) // 3], costs[(len(costs) - 1) * 2 // 3]
    dear, cheap = rng.uniform(*_DEAR), rng.uniform(*_CHEAP)
    *top, rest = _split(part, [card for card in part.cards if _cost(card, book) > high], dear)
    lowest = [card for card in rest.cards if _cost(card, book) <= low]
    return [*_split(rest, lowest, cheap / (1 - dear)), *top]


def _cost(card: Card, book: Rulebook) -> int:
    """Colours are part of a cost, and do not add to it. A tribute is as hard as several mana."""
    demands = demands_of(card, book)
    tributes = sum(at.count for at in demands.tributes if isinstance(at.count, int))
    paid = (card.stat(resource.stat) for resource in book.resources.values())
    return max(paid, default=0) + 3 * tributes + bool(demands.conditions)


def _split(part: Portion, some: Sequence[Card], share: float) -> list[Portion]:
    rest = [card for card in part.cards if card not in some]
    if not (some and rest):
        return [part]
    return [Portion(some, part.share * share), Portion(rest, part.share * (1 - share))]


@lru_cache(MAX_POOL_CARDS)
def _labels_sought_by(card: Card, book: Rulebook) -> tuple[LabelFilter, ...]:
    demands = demands_of(card, book)
    asked = every(LabelFilter, (demands.sought, demands.tributes, demands.bearer))
    return tuple(label for label in asked if label.wanted)


def _asks_for(card: Card, other: Card, book: Rulebook) -> bool:
    return any(has_label(other, at.column, at.label) for at in _labels_sought_by(card, book))


def _tribe_of(around: Card, cards: Sequence[Card], book: Rulebook) -> set[Card]:
    """The cards that ask for this one or for what it asks for, and all that those ask for."""
    members = [around, *(card for card in cards if _asks_for(around, card, book))]
    seekers = [card for card in (around, *cards) if _labels_sought_by(card, book)]
    askers = [card for card in seekers if any(_asks_for(card, at, book) for at in members)]
    return {*askers, *(card for card in cards if any(_asks_for(at, card, book) for at in askers))}


def need_of(card: Card, cards: Sequence[Card], book: Rulebook) -> Need | None:
    """Its scarcest: the lands of its colour, its tribe, a bearer or tribute, or a site."""
    demands = demands_of(card, book)
    paid = [name for name in land_resources(book) if name in demands.price]
    wanted: list[Selector] = [*demands.tributes, *filter(None, [demands.bearer])]
    required = list(every(Selector, demands.conditions))
    wanted += (
        at for at in demands.sought if at.filters or isinstance(at.kind, str) or at in required
    )
    needs = [[other for other in cards if supplies(other, name, book)] for name in paid]
    needs += ([other for other in cards if could_be(other, at, book)] for at in wanted)
    needs += [Footing(cards, book).partners_of(card) or []] if book.sites else []
    # What no card is may still be a token.
    helpers = min(filter(None, needs), key=len, default=None)
    return Need(helpers) if helpers else None


def themes(cards: Sequence[Card], book: Rulebook) -> dict[str, list[Card]]:
    """The factions, or else the colours of sites or of costs, and the tribes that cards ask for."""
    groups = {
        name: [card for card in cards if key in factions_of([card], book)]
        for key, name in factions_of(cards, book).items()
    }
    match = book.sites.match if book.sites else ""
    for label in () if groups else filter(None, dict.fromkeys(at.text(match) for at in cards)):
        groups[label] = [card for card in cards if card.text(match) == label]
    for name in () if groups else _colours(book):
        own = (at for at in cards if name in demands_of(at, book).price or supplies(at, name, book))
        groups[name.title()] = list(own)
    named = book.deck.faction, match
    asked = {card: _labels_sought_by(card, book) for card in cards}
    for column in (TAG, *(label for label in book.names.labels if label not in named)):
        keys = {
            card: {fold(at.label) for at in asked[card] if at.column == column} for card in cards
        }
        tribes = set[str]().union(*keys.values())
        for card in cards:
            for tribe in (label for label in labels_of(card, column) if fold(label) in tribes):
                tribes.remove(fold(tribe))
                groups[tribe] = [
                    at for at in cards if has_label(at, column, tribe) or fold(tribe) in keys[at]
                ]
    return {name: group for name, group in groups.items() if group}
