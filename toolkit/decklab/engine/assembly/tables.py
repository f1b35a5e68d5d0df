"""The lists of a `Setup`, as they are written for one card or for the rules."""

from typing import TypeVar

from decklab.engine.assembly.numbering import Numbering
from decklab.engine.assembly.sorts import Sieve
from decklab.engine.records.program import Ability, Filter, Selector, Step
from decklab.engine.records.setup import Setup
from decklab.errors import InputError
from decklab.jit.records import List
from decklab.jit.spans import blank
from decklab.rulebook.book import Rulebook

T = TypeVar("T")
TOO_MUCH_TEXT = "These decks have more text than the engine has room for. Simplify the longest."


def append(items: List[T], item: T) -> int:
    """Gives its index."""
    try:
        items[items.count] = item
    except IndexError:
        raise InputError(TOO_MUCH_TEXT) from None
    items.count += 1
    return items.count - 1


class Tables:
    """Sorts and tokens are known by their index in `sieves` and `tokens`, until they are linked."""

    def __init__(self, book: Rulebook, numbering: Numbering) -> None:
        self.book, self.numbering, self.setup = book, numbering, blank(Setup)
        self.sieves, self.tokens = [Sieve()], list[str]()
        setup = self.setup
        setup.giving[:] = numbering.giving
        append(setup.abilities, Ability())
        append(setup.steps, Step())
        append(setup.selectors, Selector())
        append(setup.filters, Filter())

    def sort(self, sieve: Sieve) -> int:
        self.sieves += [sieve] * (sieve not in self.sieves)
        return self.sieves.index(sieve)

    def token(self, name: str) -> int:
        self.tokens.append(name)
        return len(self.tokens) - 1
