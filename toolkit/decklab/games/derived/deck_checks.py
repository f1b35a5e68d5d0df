"""The deck checks that follow from a rulebook. Size and copies are checked for every game."""

from collections import Counter
from collections.abc import Iterable, Iterator

from decklab.effects.english import Nouns
from decklab.effects.tree import Selector
from decklab.effects.words import DECK, Kind
from decklab.errors import Problem
from decklab.games.derived import sites
from decklab.games.derived.holdings import Holdings, demands_of
from decklab.model.card import Card
from decklab.model.design import deck_problem
from decklab.model.escaping import some_of
from decklab.model.pool import Deck
from decklab.model.spelling import fold
from decklab.model.tokens import tokens_of
from decklab.rulebook.book import Rulebook
from decklab.rulebook.card_text import labels_of
from decklab.rulebook.english import setting_of
from decklab.rulebook.limits import MAX_DECK_CARDS, MAX_DECK_TOKENS


def checks_of(book: Rulebook) -> dict[str, tuple[str, ...]]:
    """The columns of the legality chart, for the checks that a deck of this game can fail."""
    beside_the_deck = any(type_.starts_in != DECK for type_ in book.types.values())
    columns = {
        ("Factions", "too-many-factions"): book.deck.faction,
        ("Types", "wrong-count", "too-many-in-all"): quotas(book) or beside_the_deck,
        ("Costs", "cannot-play"): True,
        ("Bearers", "cannot-equip"): any(type_.attaches_to for type_ in book.types.values()),
        ("Searches", "cannot-find", "too-many-tokens"): True,
        ("Sites", "colour-unmatched", "area-exceeded", "over-capacity"): book.sites,
        ("Own rules", "own-check"): book.script and book.script.deck_checks,
    }
    return {name: tuple(codes) for (name, *codes), applies in columns.items() if applies}


def factions_of(cards: Iterable[Card], book: Rulebook) -> dict[str, str]:
    """By their folded spelling."""
    column, neutral = book.deck.faction, set(map(fold, book.deck.neutral))
    labels = (label for card in cards for label in labels_of(card, column)) if column else ()
    return {fold(label): label for label in labels if fold(label) not in neutral}


def quotas(book: Rulebook) -> dict[str, tuple[int, int]]:
    """A type that takes its `per_deck` from another is counted with that one."""
    return {
        name: type_.per_deck
        for name, type_ in book.types.items()
        if type_.per_deck and not type_.is_token
        if not type_.like or book.types[type_.like].per_deck != type_.per_deck
    }


def check_deck(deck: Deck, book: Rulebook) -> Iterator[Problem]:
    yield from _check_factions(deck, book)
    yield from _check_types(deck, book)
    if book.sites:
        footing = sites.Footing.of(deck, book)
        yield from sites.check_creatures(deck, footing, "warning")
        yield from sites.check_sites(deck, footing, "warning")
    if book.script:
        from decklab.authoring.deck_checks import own_problems  # It brings in numpy.

        yield from own_problems(deck, book.script)
    if len(tokens := tokens_of(deck)) > MAX_DECK_TOKENS:
        message = f"The deck creates {len(tokens)} different tokens"
        yield deck_problem(
            deck, "too-many-tokens", f"{message}, and the limit is {MAX_DECK_TOKENS}."
        )


def check_demands(deck: Deck, book: Rulebook) -> Iterator[Problem]:
    """Warns of each card that the rest of the deck leaves with nothing to do."""
    holdings = Holdings.of(deck, book)
    for card, _ in deck.entries():
        for code, doubt in () if book.types[card.type].is_token else _doubts(card, holdings):
            yield deck_problem(deck, code, f"{deck.pool.label(card)} {doubt}", card, "warning")


def _doubts(card: Card, holdings: Holdings) -> Iterator[tuple[str, str]]:
    def named(selector: Selector) -> str:
        nouns = Nouns(setting_of(holdings.book, card.type))
        is_placed = selector.kind is Kind.CARD and selector.zone in holdings.book.names.areas
        cards = nouns.kind(selector.kind, several=True) + nouns.filters(selector.filters, True)
        return cards + f" for {nouns.zone(selector.zone)}" * is_placed

    mend = "and the deck has none. Add some, or take it out."
    if reason := holdings.why_unplayable(card):
        yield "cannot-play", f"can never be played: {reason}."
    if holdings.lacks_bearer(card) and (bearer := demands_of(card, holdings.book).bearer):
        yield "cannot-equip", f"attaches to {named(bearer)}, {mend}"
    for wanted in dict.fromkeys(map(named, holdings.never_found(card))):
        yield "cannot-find", f"looks for {wanted}, {mend}"


def _check_factions(deck: Deck, book: Rulebook) -> Iterator[Problem]:
    """The cards at fault are those of the factions that the deck has least of."""
    names, most = factions_of((card for card, _ in deck.entries()), book), book.deck.factions
    if len(names) <= most:
        return
    sizes: Counter[str] = Counter()
    for card, count in deck.entries():
        # A hero says what the deck is meant to be.
        leads = book.types[card.type].starts_in in book.names.areas
        sizes.update(dict.fromkeys(factions_of([card], book), count * MAX_DECK_CARDS**leads))
    kept = [faction for faction, _ in sizes.most_common(most)]
    for card, _ in deck.entries():
        if others := [at for key, at in factions_of([card], book).items() if key not in kept]:
            message = (
                f"{deck.pool.label(card)} has the {book.deck.faction} {some_of(others)}, but "
                f"deck.factions allows {most}, and the deck has "
                f"{some_of([names[key] for key in kept])}. Take it out."
            )
            yield deck_problem(deck, "too-many-factions", message, card)


def _check_types(deck: Deck, book: Rulebook) -> Iterator[Problem]:
    entries = [(card, n) for card, n in deck.entries() if not book.types[card.type].is_token]
    for name, (least, most) in quotas(book).items():
        own = [(card, n) for card, n in entries if book.is_of_type(card.type, name)]
        if not least <= (count := sum(n for _, n in own)) <= most:
            wanted = str(most) if least == most else f"{least} to {most}"
            mend = f"Add {least - count}" if count < least else f"Take out {count - most}"
            message = f"The deck has {count} of the type {name}, and needs {wanted}. {mend}."
            yield deck_problem(deck, "wrong-count", message, own[-1][0] if count > most else None)
    starting: Counter[str] = Counter()
    for card, count in entries:
        starting[book.types[card.type].starts_in] += count
    for name, zone in book.zones.items():
        is_one_quota = sum(book.types[at].starts_in == name for at in quotas(book)) == 1
        if zone.limit and not is_one_quota and starting[name] > (room := zone.limit * zone.lanes):
            message = f"{starting[name]} cards start in {name}, which has room for {room}."
            yield deck_problem(deck, "wrong-count", message)
    if starting[DECK] <= book.deck.most and (extra := starting.total() - MAX_DECK_CARDS) > 0:
        message = (
            f"With those that start outside it, the deck has {starting.total()} cards, and the "
            f"limit is {MAX_DECK_CARDS}. Take out {extra}."
        )
        yield deck_problem(deck, "too-many-in-all", message)
