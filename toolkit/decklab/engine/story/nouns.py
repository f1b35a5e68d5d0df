"""What a game calls its homes, its other sites and its creatures."""

from functools import lru_cache
from typing import NamedTuple

from decklab.rulebook.book import Rulebook


class SortsOfCard(NamedTuple):
    home: str
    site: str
    creature: str


@lru_cache
def nouns_of(book: Rulebook) -> SortsOfCard:
    """Each goes by the name of its type, where there is just one."""
    names: dict[str, list[str]] = {word: [] for word in SortsOfCard._fields}
    for name, kind in book.types.items():
        if book.sites and kind.goes_to == book.sites.zone:
            names["home" if kind.starts_in == kind.goes_to else "site"].append(name)
        elif kind.is_creature and not kind.is_token:
            names["creature"].append(name)
    return SortsOfCard(*(own[0] if len(own) == 1 else word for word, own in names.items()))
