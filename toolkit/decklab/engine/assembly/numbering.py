"""The number by which the engine knows each of a rulebook's names."""

from collections.abc import Sequence
from functools import cached_property
from typing import TypeGuard

from decklab.effects import words
from decklab.effects.tree import Keyword, Step
from decklab.effects.words import Event, Trait, Verb
from decklab.engine.records.program import COUNTERS, DAMAGE, NONE
from decklab.rulebook.book import Rulebook

_OWN_ZONES = (
    "seat",
    words.DECK,
    words.HAND,
    words.GRAVEYARD,
    words.EXILE,
    "playing",
    "nowhere",
    "spare",
)
_BITS = 64


def is_plain_keyword(part: object) -> TypeGuard[Step]:
    """Whether it is a step that only names a keyword, with its number if it has one."""
    is_bare = isinstance(part, Step) and part.verb is Verb.GIVE and part.target is None
    return isinstance(part, Step) and is_bare and not (part.other or part.each)


class Numbering:
    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self.declared_zones = list(book.zones)[4:]
        self.zones = [*_OWN_ZONES, *self.declared_zones]
        # The keywords that take a number keep it as a stat.
        self.stats = [*book.names.stats, *book.numbered_keywords]
        self.keywords: Sequence[Keyword | None] = [None, *Trait, *book.keywords]

    def zone(self, name: str) -> int:
        name = self.book.zone_named(name)
        if name in self.declared_zones:
            return len(_OWN_ZONES) + self.declared_zones.index(name)
        return self.zones.index(name) if name else NONE

    def stat(self, name: str) -> int:
        if name in self.book.names.stats:
            return self.stats.index(name)
        return {words.COUNTERS: COUNTERS, words.DAMAGE: DAMAGE}.get(name, NONE)

    def number_of(self, keyword: Keyword) -> int:
        """The stat that holds a keyword's number."""
        if keyword not in (numbered := self.book.numbered_keywords):
            return NONE
        return len(self.book.names.stats) + numbered.index(keyword)

    def tally(self, name: str) -> int:
        return self.book.tallies.index(name) if name in self.book.tallies else NONE

    def keyword(self, keyword: Keyword | None) -> int:
        return self.keywords.index(keyword)

    def phase(self, name: str) -> int:
        return list(self.book.phases).index(name)

    @cached_property
    def giving(self) -> list[int]:
        """For each keyword, the bits of itself and of all that give it, however indirectly."""
        giving = [1 << bit if bit < len(self.keywords) else 0 for bit in range(_BITS)]
        gives = [
            (self.keyword(name), self.keyword(part.keyword))
            for name, text in self.book.keywords.items()
            for ability in text.under(Event.ALWAYS)
            if not ability.condition
            for part in ability.steps
            if is_plain_keyword(part) and part.amount is None
        ]
        for _ in gives:
            for outer, inner in gives:
                giving[inner] |= giving[outer]
        return giving
