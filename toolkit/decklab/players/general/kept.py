"""The file that a rulebook game's weights are kept in, with what they were taught on."""

import hashlib
import json
import lzma
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from decklab.model.pool import Pool
from decklab.players.general.guide import groups_of
from decklab.players.general.points import Points
from decklab.players.learned.weights import Weights
from decklab.rulebook.book import Rulebook
from decklab.rulebook.schema import RulebookSchema

_FORMAT_VERSION = 2
_FEW_NEW = 0.15
NETWORKS = USUAL, HASTY = range(2)
"""A game's weights are these, one after the other. The second values an early win."""


def joined(networks: Sequence[Weights]) -> Weights:
    return Weights.of(b"".join(network.content for network in networks))


def untaught(points: Points) -> Weights:
    return Weights.of(bytes(points) * len(NETWORKS))


@lru_cache(4 * len(NETWORKS))
def network_in(weights: Weights, index: int) -> Weights:
    size = len(weights.content) // len(NETWORKS)
    return Weights.of(weights.content[index * size : (index + 1) * size])


@dataclass(frozen=True)
class Subject:
    """Hashes of a pool's rules and of each of its cards. Names are left out of those."""

    rules: str
    cards: tuple[str, ...]

    @classmethod
    def of(cls, pool: Pool) -> Self:
        stored = {option.name for option in pool.schema.options if option.stored}
        written = pool.schema.under(pool.rules).written
        rules = sorted((name, value) for name, value in written.items() if name in stored)
        if isinstance(pool.schema, RulebookSchema) and (script := pool.schema.book.script):
            rules.append(("", script.digest))
        cards = (hashed([card.type, sorted(card.values.items())]) for card in pool.cards)
        return cls(hashed(rules), tuple(sorted(set(cards))))

    def share_new_to(self, other: "Subject") -> float:
        """Of its cards."""
        return len(set(self.cards) - set(other.cards)) / max(1, len(self.cards))

    def is_near(self, other: "Subject") -> bool:
        """Whether weights for the one need no practice for the other."""
        return self.rules == other.rules and self.share_new_to(other) <= _FEW_NEW


def hashed(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:12]


def layout_of(book: Rulebook) -> str:
    """The same for two rulebooks if each feature means the same in both."""
    names = (
        book.names.stats,
        book.tallies,
        *map(tuple, (book.zones, book.keywords, book.types, book.phases)),
    )
    return hashed([_FORMAT_VERSION, groups_of(book), names, book.numbered_keywords])


def encode(weights: Weights, book: Rulebook, subject: Subject | None = None) -> bytes:
    header = {
        "format_version": _FORMAT_VERSION,
        "layout": layout_of(book),
        "subject": subject and vars(subject),
    }
    return lzma.compress(json.dumps(header).encode() + b"\n" + weights.content)


def decode(stored: bytes, book: Rulebook) -> tuple[Weights, Subject] | None:
    """None if the file is damaged, or was written for other features or in another format."""
    try:
        line, _, content = lzma.decompress(stored).partition(b"\n")
        header = json.loads(line)
    except (lzma.LZMAError, ValueError):
        return None
    if header.get("layout") != layout_of(book):
        return None
    subject = header["subject"] or {"rules": "", "cards": ()}
    return Weights.of(content), Subject(subject["rules"], tuple(subject["cards"]))
