"""The words that one game adds to the language."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from decklab.effects.scanner import words_of as words_of
from decklab.effects.words import COUNTERS, DAMAGE, NAME, TAG, OwnWord, Trait

Meanings = Mapping[str, str | Trait]
"""What some words can stand for, by the grammar's name for each sort of thing."""


@dataclass(frozen=True)
class Names:
    """`areas` are the zones in play, and `piles` the others. `numbers` are a player's.

    `pair` are the two stats that "+1/+1" changes. Errors point to the rulebook, if there is one.
    """

    types: tuple[str, ...] = ()
    stats: tuple[str, ...] = ()
    pair: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    areas: tuple[str, ...] = ()
    piles: tuple[str, ...] = ()
    numbers: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    phases: tuple[str, ...] = ()
    own: tuple[OwnWord, ...] = ()
    has_rulebook: bool = True

    def own_word(self, name: str) -> OwnWord:
        return next(word for word in self.own if word.name == name)

    @cached_property
    def meanings(self) -> Mapping[tuple[str, ...], Meanings]:
        """Where several fit a place in a text, the first is meant."""
        found: dict[tuple[str, ...], dict[str, str | Trait]] = {}
        for sort, spelling, name in self._spellings():
            found.setdefault(words_of(spelling), {}).setdefault(sort, name)
        return {words: sorts for words, sorts in found.items() if words}

    @cached_property
    def beginnings(self) -> frozenset[tuple[str, ...]]:
        return beginnings_of(self.meanings)

    def _spellings(self) -> Iterator[tuple[str, str, str | Trait]]:
        yield from (("TALLY", name, name) for name in self.numbers)
        yield from (("STAT", name, name) for name in (*self.stats, COUNTERS, DAMAGE))
        yield from (("COLUMN", name, name) for name in (TAG, NAME, *self.labels))
        # A declared keyword hides a trait of its name.
        yield from (("KEYWORD", str(name), name) for name in (*self.keywords, *Trait))
        yield from (("TYPE", name, name) for name in self.types)
        yield from (("TYPES", plural(name), name) for name in self.types)
        yield from (("AREA", one_of(name), name) for name in self.areas)
        yield from (("AREAS", plural(one_of(name)), name) for name in self.areas)
        yield from (("ZONE", name, name) for name in (*self.piles, *self.areas))
        yield from (("PILE", name, name) for name in self.piles)
        yield from (("PHASE", name, name) for name in self.phases)
        yield from ((word.sort.value, word.name, word.name) for word in self.own)
        yield from (("ONE_TALLY", one_of(name), name) for name in self.numbers)
        # Not every name has an English plural.
        for sort, names in ("TYPES", self.types), ("AREAS", self.areas):
            yield from ((sort, name + ending, name) for name in names for ending in ("", "s"))


def beginnings_of(phrases: Iterable[tuple[str, ...]]) -> frozenset[tuple[str, ...]]:
    return frozenset(words[: n + 1] for words in phrases for n in range(len(words)))


def plural(name: str) -> str:
    if re.search("[^aeiousy]s$", name, re.IGNORECASE):  # It is one already, as is "Goods".
        return name
    if re.search("[^aeiou]y$", name, re.IGNORECASE):
        return name[:-1] + "ies"
    if re.search("(l|ar|thie)f$", name, re.IGNORECASE):
        return name[:-1] + "ves"
    return name + ("es" if re.search("(s|x|z|ch|sh|her?o)$", name, re.IGNORECASE) else "s")


def one_of(name: str) -> str:
    guesses = name[:-3] + "y", name[:-3] + "f", name[:-1], name[:-2]
    return next((guess for guess in guesses if plural(guess).lower() == name.lower()), name)
