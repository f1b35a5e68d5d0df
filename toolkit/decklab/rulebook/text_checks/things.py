"""What a selector or a mention could ever stand for, as far as the rulebook tells."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from decklab.effects.english.phrases import a, listed
from decklab.effects.words import DISCARD, EXILE, GRAVEYARD, Kind
from decklab.rulebook.book import Rulebook

# Where a card is while it resolves, and where a token goes. No zone's name can be either.
RESOLVING, GONE = "(resolving)", "(gone)"
SPENT = (GRAVEYARD, DISCARD, EXILE)


class Thing(NamedTuple):
    """A card of some type in some zone. A player has neither."""

    type: str = ""
    zone: str = ""


Things = frozenset[Thing]
Test = Callable[[Thing], object]

PLAYER = Thing()
NOTHING, PLAYERS = Things(), Things([PLAYER])


def those(test: Test, things: Iterable[Thing]) -> Things:
    return Things(filter(test, things))


class Table:
    """All that can be on the table in one game. Without `lasting`, no card `lasts_in` a zone.

    If it is `lenient`, a mention may be asked for what it never has. In a game it finds nothing.
    """

    def __init__(self, book: Rulebook, lenient: bool = False, lasting: bool = True) -> None:
        self.book, self.lenient = book, lenient
        self.piles = tuple(name for name, zone in book.zones.items() if not zone.in_play)
        homes = {name: at.goes_to or at.lasts_in * lasting for name, at in book.types.items()}
        self.in_play = Things(Thing(name, zone) for name, zone in homes.items() if zone)
        self.creatures = those(self.is_creature, self.in_play)
        self.sites = those(lambda card: book.is_site(card.type), self.in_play)
        self.homes = those(lambda card: book.is_home(card.type), self.sites)
        self.attackable = self.creatures | (self.sites - self.homes)
        self.cards = self.anywhere(Thing(name) for name in book.types)

    def moved(self, cards: Iterable[Thing], zone: str) -> Things:
        """To a pile."""
        zone = self.book.zone_named(zone)

        def vanishes(card: Thing) -> bool:
            is_lost = zone in SPENT or self.is_in_play(card)
            return self.book.types[card.type].is_token and is_lost

        cards = [card for card in cards if self.exists(card)]
        return Things(Thing(card.type, GONE if vanishes(card) else zone) for card in cards)

    def brought(self, cards: Iterable[Thing]) -> Things:
        """Into play, those that can be."""
        types = {card.type for card in cards}
        return those(lambda card: card.type in types, self.in_play)

    def resolving(self, types: Iterable[str]) -> Things:
        """Where cards of some types are while they are answered."""
        cards = [Thing(name, RESOLVING) for name in types]
        return self.arrived(cards) if self.book.arrival == "at once" else Things(cards)

    def arrived(self, cards: Iterable[Thing]) -> Things:
        """Once they have been played."""
        cards = list(cards)
        spent = (
            card for card in cards if card != PLAYER and not self.book.types[card.type].goes_to
        )
        return self.brought(cards) | self.moved(spent, GRAVEYARD)

    def anywhere(self, things: Iterable[Thing]) -> Things:
        """The same things, wherever they may be by now."""
        things = Things(things)
        cards = [Thing(thing.type) for thing in things - PLAYERS]
        piles = (self.moved(cards, pile) for pile in self.piles)
        return self.brought(cards).union(things & PLAYERS, *piles)

    def exists(self, thing: Thing) -> bool:
        """Whether it is a card that has not vanished."""
        return thing != PLAYER and thing.zone != GONE

    def is_in_play(self, thing: Thing) -> bool:
        return thing.zone in self.book.names.areas

    def is_in_pile(self, thing: Thing) -> bool:
        return thing.zone in self.piles

    def is_creature(self, thing: Thing) -> bool:
        return thing != PLAYER and self.book.types[thing.type].is_creature

    def is_kind(self, thing: Thing, kind: Kind | str) -> bool:
        if thing == PLAYER:
            return kind in (Kind.PLAYER, Kind.TARGET)
        if isinstance(kind, str):
            return self.book.is_of_type(thing.type, kind)
        return kind is Kind.CARD or (kind is not Kind.PLAYER and self.is_creature(thing))

    def has_stat(self, thing: Thing, stat: str) -> bool:
        return thing != PLAYER and stat in self.book.types[thing.type].stats

    def attaches(self, thing: Thing) -> bool:
        return thing != PLAYER and self.book.types[thing.type].attaches_to is not None

    def has_lanes(self, thing: Thing) -> bool:
        return self.is_in_play(thing) and self.book.zones[thing.zone].lanes > 1

    def takes_damage(self, thing: Thing) -> bool:
        if thing == PLAYER:
            return self.book.life is not None
        return thing in self.creatures and bool(self.book.combat and self.book.combat.health)

    def keeps_damage(self, thing: Thing) -> bool:
        """Of a card. A site has some only from attacks."""
        return thing != PLAYER and (thing in self.sites or self.takes_damage(thing))

    def has_style(self, *styles: str) -> bool:
        return self.book.combat is not None and self.book.combat.style in styles

    def told(self, things: Things) -> str:
        """What they are, as in "a Spell or a player"."""
        kinds = self.book.types
        types = [name for name in kinds if any(thing.type == name for thing in things)]
        types = [name for name in types if kinds[name].like not in types]
        names = ["card"] if len(types) > 2 else types
        return listed(map(a, names + ["player"] * (PLAYER in things)), "or")

    def where(self, cards: Things) -> str:
        """Where they are, as in "in the graveyard"."""
        piles = {card.zone for card in cards if self.is_in_pile(card)}
        if piles:
            return (
                f"in {'the ' * (EXILE not in piles)}{min(piles)}"
                if len(piles) == 1
                else "in a pile"
            )
        words = {RESOLVING: "being played", GONE: "gone for good"}
        return listed(sorted({words.get(card.zone, "in play") for card in cards}), "or")

    def described(self, things: Things) -> str:
        cards = things - PLAYERS
        told = [f"{self.told(cards)} that is {self.where(cards)}"] if cards else []
        return " or ".join(["a player"] * (PLAYER in things) + told)


table_of = lru_cache(8)(Table)
