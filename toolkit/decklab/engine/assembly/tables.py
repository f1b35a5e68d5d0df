"""The lists of a `Setup` that is being written."""

from collections.abc import Callable
from typing import TypeVar

from decklab.engine.assembly.numbering import Numbering
from decklab.engine.events import Cast
from decklab.engine.records.program import MAX_CARDS, Ability, Filter, Selector, Sort, Step
from decklab.engine.records.setup import Setup
from decklab.errors import InputError
from decklab.jit.records import List
from decklab.model.card import Card
from decklab.rulebook.book import Rulebook

T = TypeVar("T")

Sieve = Callable[[Card | None], bool]
"""Says whether a card is of some sort. None is a player."""


def append(items: List[T], item: T) -> int:
    """Gives its index."""
    try:
        items[items.count] = item
    except IndexError:
        message = "These decks have more text than the engine has room for. Simplify the longest."
        raise InputError(message) from None
    items.count += 1
    return items.count - 1


class Tables:
    def __init__(self, book: Rulebook, cast: Cast) -> None:
        self.book, self.cast, self.numbering = book, cast, Numbering(book)
        self.setup, self._sorts = Setup(), dict[bytes, int]()
        setup = self.setup
        setup.giving[:] = self.numbering.giving
        append(setup.abilities, Ability())
        append(setup.steps, Step())
        append(setup.selectors, Selector())
        append(setup.filters, Filter())
        self.sort(lambda _: True)

    def sort(self, sieve: Sieve) -> int:
        has = bytes(map(sieve, [*self.cast.cards, None])).ljust(MAX_CARDS, b"\0")
        if has not in self._sorts:
            self._sorts[has] = append(self.setup.sorts, Sort.from_buffer_copy(has))
        return self._sorts[has]
