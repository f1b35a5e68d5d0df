"""Which sites hold which creatures, as they are printed, and what that asks of a deck."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random

from decklab.errors import Problem, Severity
from decklab.model.card import Card
from decklab.model.design import deck_problem
from decklab.model.pool import Deck
from decklab.model.spelling import fold
from decklab.model.tokens import tokens_of
from decklab.rulebook.book import Rulebook


class Footing:
    """Some cards of a game with sites. Its `sites` are those other than `homes`."""

    def __init__(self, cards: Iterable[Card], book: Rulebook) -> None:
        assert book.sites
        self.book, self.rules, cards = book, book.sites, list(cards)
        self.homes = [card for card in cards if book.is_home(card.type)]
        self.sites = [card for card in cards if self.is_site(card)]
        self.creatures = [card for card in cards if book.types[card.type].is_creature]

    @staticmethod
    def of(deck: Deck, book: Rulebook) -> "Footing":
        return Footing([*(card for card, _ in deck.entries()), *tokens_of(deck)], book)

    @property
    def site_word(self) -> str:
        book = self.book
        return self._word(lambda at: book.is_site(at) and not book.is_home(at)) or "site"

    @property
    def creature_word(self) -> str:
        return self._word(lambda at: self.book.types[at].is_creature) or "creature"

    def _word(self, fits: Callable[[str], bool]) -> str:
        """The type's name, if all that fit count as one."""
        types = self.book.types
        names = [name for name in types if fits(name)]
        names = [name for name in names if types[name].like not in names]
        return "" if names[1:] else "".join(names)

    def is_site(self, card: Card) -> bool:
        return self.book.is_site(card.type) and not self.book.is_home(card.type)

    def label(self, card: Card) -> str:
        return fold(card.text(self.rules.match))

    def area(self, card: Card) -> int:
        return card.stat(self.rules.area)

    def size(self, card: Card) -> int:
        return card.stat(self.rules.size)

    def capacity(self, site: Card) -> int | None:
        has_one = self.rules.capacity in self.book.types[site.type].stats
        return site.stat(self.rules.capacity) if has_one else None

    def holds(self, site: Card, creature: Card) -> bool:
        return self.label(site) == self.label(creature) and self.size(creature) <= self.area(site)

    def fits_home(self, card: Card, homes: Sequence[Card]) -> bool:
        return not homes or any(self.size(card) <= self.area(home) for home in homes)

    def is_playable(self, site: Card, homes: Sequence[Card]) -> bool:
        return self.capacity(site) != 0 and self.fits_home(site, homes)

    def fights_from_home(self, creature: Card) -> bool:
        is_open = self.rules.home_attacks and self.rules.home_from_hand and bool(self.homes)
        return is_open and self.fits_home(creature, self.homes)

    def sites_for(self, creature: Card) -> list[Card]:
        return [site for site in self.sites if self.holds(site, creature)]

    def can_use(self, card: Card) -> bool:
        if self.book.types[card.type].is_creature:
            return bool(self.sites_for(card)) or self.fights_from_home(card)
        if self.is_site(card):
            is_needed = any(self.holds(card, creature) for creature in self.creatures)
            return is_needed and self.is_playable(card, self.homes)
        return True

    def partners_of(self, card: Card) -> list[Card] | None:
        """The sites for a creature that needs one, or the creatures for a site."""
        if self.book.types[card.type].is_creature and not self.fights_from_home(card):
            return self.sites_for(card)
        return [at for at in self.creatures if self.holds(card, at)] if self.is_site(card) else None

    def misfits_beside(self, around: Card, rng: Random) -> set[Card]:
        """What a deck around a card leaves out, to have one home, and sites for its creatures."""
        is_creature, labels = around in self.creatures, [self.label(at) for at in self.sites]
        is_free = labels and not is_creature and self.label(around) not in labels
        label = rng.choice(labels) if is_free else self.label(around)

        def merit(home: Card) -> tuple[bool, bool, bool, float]:
            has_room = not self.is_site(around) or self.is_playable(around, [home])
            return home == around, has_room, self.label(home) == label, rng.random()

        homes = sorted(self.homes, key=merit)[-1:]
        sites = [at for at in self.sites if self.label(at) == label and self.is_playable(at, homes)]
        sites = [site for site in sites if not is_creature or self.holds(site, around)]
        kept = Footing([*homes, *sites], self.book)
        creatures = filter(kept.sites_for if sites else kept.can_use, self.creatures)
        return {*self.homes, *self.sites, *self.creatures} - {*homes, *sites, *creatures}


def check_creatures(deck: Deck, footing: Footing, severity: Severity) -> Iterator[Problem]:
    """Only a game in which these are errors asks for a site where the home would do."""
    rules = footing.rules
    site = footing.site_word
    for card in filter(lambda card: card.id in deck.counts, footing.creatures):
        if severity != "error" and footing.fights_from_home(card):
            continue
        name, label = deck.pool.label(card), card.text(rules.match)
        kin = [at for at in footing.sites if footing.label(at) == footing.label(card)]
        wanted, mend = f"{label} {site}".strip(), f"or take the {card.type} out."
        if not kin:
            has = f"is {label}" if label else f"has no {rules.match}" if rules.match else ""
            wanted = wanted if label or not rules.match else f"such {site}"
            message = (
                f"{name} {has or 'needs a site'} and the deck has no {wanted}. Add one, {mend}"
            )
            yield deck_problem(deck, "colour-unmatched", message, card, severity)
        elif footing.size(card) > (widest := max(map(footing.area, kin))):
            message = (
                f"{name} {_fills(card, footing)} and the deck's widest {wanted} has "
                f"{rules.area.title()} {widest}. Add a wider one, {mend}"
            )
            yield deck_problem(deck, "area-exceeded", message, card, severity)


def check_sites(
    deck: Deck, footing: Footing, severity: Severity, allows_spares: bool = True
) -> Iterator[Problem]:
    area, stat = footing.rules.area.title(), footing.rules.capacity.title()
    for site in filter(lambda card: card.id in deck.counts, footing.sites):
        name, count, capacity = deck.pool.label(site), deck.counts[site.id], footing.capacity(site)
        if not footing.fits_home(site, footing.homes):
            home = max(footing.homes, key=footing.area)
            message = (
                f"{name} {_fills(site, footing)} and the {home.type} has {area} "
                f"{footing.area(home)}. Use a wider {home.type}, or take the {site.type} out."
            )
            yield deck_problem(deck, "area-exceeded", message, site, severity)
        if capacity is None or count <= capacity:
            continue
        if capacity == 0:
            message = f"{name} has {stat} 0, so it can never be played. Take it out."
        elif allows_spares:
            message = f"Only {capacity} of the {count} {name} can be in play at once. "
            message += "The rest are spares."
        else:
            message = f"The deck has {count} of {name} and its {stat} allows {capacity}. "
            message += f"Take out {count - capacity}."
        is_spare = capacity and allows_spares
        yield deck_problem(deck, "over-capacity", message, site, "note" if is_spare else severity)


def _fills(card: Card, footing: Footing) -> str:
    stat, size = footing.rules.size, footing.size(card)
    return f"costs {size}" if stat == "cost" else f"has {stat.title()} {size}"
