"""The words that one game adds to the language."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from decklab.effects.words import COUNTERS, DAMAGE, NAME, TAG, Trait
from decklab.model.spelling import fold

_WORD = re.compile(r"[^\W\d_]+")

Meanings = Mapping[str, str | Trait]
"""What some words can stand for, by the grammar's name for each sort of thing."""


def words_of(name: str) -> tuple[str, ...]:
    """A name answers to its words, however they are joined."""
    return tuple(_WORD.findall(fold(name)))


@dataclass(frozen=True)
class Names:
    """`areas` are the zones in play, and `piles` the others. `numbers` are a player's.

    `pair` are the two stats that "+1/+1" changes.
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

    @cached_property
    def meanings(self) -> Mapping[tuple[str, ...], Meanings]:
        """Where several fit a place in a text, the first is meant."""
        found: dict[tuple[str, ...], dict[str, str | Trait]] = {}
        for sort, spelling, name in self._spellings():
            found.setdefault(words_of(spelling), {}).setdefault(sort, name)
        return found

    def _spellings(self) -> Iterator[tuple[str, str, str | Trait]]:
        yield from (("TALLY", name, name) for name in self.numbers)
        yield from (("STAT", name, name) for name in (*self.stats, COUNTERS, DAMAGE))
        yield from (("COLUMN", name, name) for name in (TAG, NAME, *self.labels))
        # A declared keyword hides a trait of its name.
        yield from (("KEYWORD", str(name), name) for name in (*self.keywords, *Trait))
        yield from (("TYPE", name, name) for name in self.types)
        yield from (("TYPES", plural(name), name) for name in self.types)
        yield from (("AREA", name.removesuffix("s"), name) for name in self.areas)
        yield from (("AREAS", plural(name.removesuffix("s")), name) for name in self.areas)
        yield from (("ZONE", name, name) for name in (*self.piles, *self.areas))
        yield from (("PHASE", name, name) for name in self.phases)
        yield from (("TALLY", name.removesuffix("s"), name) for name in self.numbers)


def plural(name: str) -> str:
    if re.search("[^aeiou]y$", name):
        return name[:-1] + "ies"
    return name + ("es" if re.search("(s|x|z|ch|sh|her?o)$", name, re.IGNORECASE) else "s")
