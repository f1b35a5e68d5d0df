"""One card of a pool."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

TAGS = "tags"


@dataclass(frozen=True)
class Card:
    """A card. Its identity is its `id`: two cards may share a name.

    `values` holds every column of the card's game: None where the card has no value.
    `limit` is how many copies a deck may hold, if the card says so. `rarity` says how often packs
    hold it. Neither changes a game.
    """

    id: str
    name: str
    type: str
    values: Mapping[str, int | str | None]
    limit: int | None = None
    rarity: str | None = None

    def __hash__(self) -> int:
        # With the values, since a search keeps hundreds of versions of one card.
        return hash((self.id, frozenset(self.values.values())))

    def stat(self, column: str) -> int:
        """The number in a column, or 0 where the card has none."""
        value = self.values.get(column)
        return value if isinstance(value, int) else 0

    def text(self, column: str) -> str:
        """The text in a column, or "" where the card has none."""
        value = self.values.get(column)
        return value if isinstance(value, str) else ""

    @property
    def tags(self) -> list[str]:
        """The labels in its `tags` column, where its game has one."""
        return split_tags(self.text(TAGS))

    def with_value(self, column: str, value: int | str) -> "Card":
        return replace(self, values={**self.values, column: value})

    def to_dict(self) -> dict[str, int | str | None]:
        return {
            "id": self.id,
            "name": self.name,
            "type": self.type,
            **self.values,
            "limit": self.limit,
            "rarity": self.rarity,
        }


def split_tags(text: str) -> list[str]:
    tags = (" ".join(tag.split()) for tag in text.replace("\n", ",").replace(";", ",").split(","))
    return list(dict.fromkeys(filter(None, tags)))


@dataclass(frozen=True)
class Draft:
    """A row of the card file that was skipped because its status is `draft`."""

    id: str
    name: str
    line: int
