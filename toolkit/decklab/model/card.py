"""One card of a pool."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

TAGS = "tags"

_COMMA, _SLASH = re.compile("[,;\n、，]"), re.compile("[/|·•・]")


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

    @property
    def tag_names(self) -> list[str]:
        return tag_names(self.text(TAGS))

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
    """Parted by commas or slashes. Where there is neither, each word is a tag."""
    text = text.removesuffix(".")
    parts = [part for piece in _COMMA.split(text) for part in _SLASH.split(piece)]
    return _distinct(parts if len(parts) > 1 else [word for word in text.split() if word != "&"])


def tag_names(text: str) -> list[str]:
    """All that a text may ask for it by: "Demon Lord" answers to each word, and to both."""
    return _distinct([*split_tags(text), *_COMMA.split(text)])


def _distinct(tags: list[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, (" ".join(tag.split()) for tag in tags))))


@dataclass(frozen=True)
class Draft:
    """A row of the card file that was skipped as a draft, or as cut."""

    id: str
    name: str
    line: int
