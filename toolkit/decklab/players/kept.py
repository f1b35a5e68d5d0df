"""The file that a game's weights are kept in, with what they were taught on."""

import hashlib
import json
import lzma
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from typing import Self, cast

from decklab.effects.words import LIFE
from decklab.model.pool import Pool
from decklab.players.guide import groups_of, known_of
from decklab.players.points import Points
from decklab.players.weights import Weights
from decklab.rulebook.book import Rulebook
from decklab.rulebook.schema import RulebookSchema

_FORMAT_VERSION = 2
# A few cards may be new: a share of any pool, or a report's edits to a small one.
_FEW_NEW, _EDITS, _MOST_EDITED = 0.15, 5, 0.3
NETWORKS = USUAL, HASTY = range(2)
"""A game's weights are these, one after the other. The second values an early win."""


def joined(networks: Sequence[Weights]) -> Weights:
    return Weights.of(b"".join(network.content for network in networks))


def untaught(points: Points) -> Weights:
    return Weights.of(bytes(points) * len(NETWORKS))


def counting_in(weights: Weights, points: Points) -> Weights:
    """The same networks, for a pool whose numbers are in another unit."""
    networks = (network_in(weights, index).content for index in NETWORKS)
    return Weights.of(b"".join(bytes(points) + at[len(bytes(points)) :] for at in networks))


@lru_cache(4 * len(NETWORKS))
def network_in(weights: Weights, index: int) -> Weights:
    size = len(weights.content) // len(NETWORKS)
    return Weights.of(weights.content[index * size : (index + 1) * size])


@dataclass(frozen=True)
class Subject:
    """Hashes of a pool's rules and of each of its cards, with their numbers in points."""

    rules: str
    cards: tuple[str, ...]

    @classmethod
    def of(cls, pool: Pool, points: Points) -> Self:
        schema = cast(RulebookSchema, pool.schema.under(pool.rules))
        book, values = schema.book, schema.values
        life = points.tallies[book.tallies.index(LIFE)] if book.life else 1
        rules: dict[str, object] = {
            path: value
            for path, value in values.written.items()
            if not (values.keys[path].fixed or path.startswith("deck."))
        }
        rules["player.life"] = [round(at / life) for at in (*(book.life or ()), book.max_life or 0)]
        rules |= {"player.max_life": None, "": book.script and book.script.digest}
        cards = (hashed(known_of(card, book, bytes(points))) for card in pool.cards)
        return cls(hashed(sorted(rules.items())), tuple(sorted(set(cards))))

    def share_new_to(self, other: "Subject") -> float:
        """Of its cards."""
        return len(set(self.cards) - set(other.cards)) / max(1, len(self.cards))

    def is_near(self, other: "Subject") -> bool:
        """Whether weights for the one need no practice for the other."""
        few = max(_FEW_NEW, min(_EDITS / max(1, len(self.cards)), _MOST_EDITED))
        return self.rules == other.rules and self.share_new_to(other) <= few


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
        with lzma.open(BytesIO(stored)) as file:
            header = json.loads(file.readline())
            if header.get("layout") != layout_of(book):
                return None
            content = file.read()
    except (lzma.LZMAError, EOFError, ValueError):
        return None
    subject = header["subject"] or {"rules": "", "cards": ()}
    return Weights.of(content), Subject(subject["rules"], tuple(subject["cards"]))
