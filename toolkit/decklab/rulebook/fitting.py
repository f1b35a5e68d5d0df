"""Whether a selector could find a card, by what is printed on it."""

from decklab.effects import tree
from decklab.effects.words import Kind
from decklab.model.card import Card
from decklab.rulebook.book import Rulebook
from decklab.rulebook.card_text import has_label


def fits(card: Card, selector: tree.Selector, book: Rulebook, as_printed: bool = True) -> bool:
    """Wherever it is. Its stats count only if they are taken to be `as_printed`."""
    return (selector.is_mention or _is_of_kind(card, selector.kind, book)) and all(
        _passes(card, narrowing, book, as_printed) for narrowing in selector.filters
    )


def _is_of_kind(card: Card, kind: Kind | str, book: Rulebook) -> bool:
    if isinstance(kind, str):
        return book.is_of_type(card.type, kind)
    return kind is Kind.CARD or book.types[card.type].is_creature


def _passes(card: Card, narrowing: tree.Filter, book: Rulebook, as_printed: bool) -> bool:
    match narrowing:
        case tree.LabelFilter():
            return has_label(card, narrowing.column, narrowing.label) == narrowing.wanted
        case tree.KindFilter() if narrowing.kind is not Kind.PLAYER:
            return _is_of_kind(card, narrowing.kind, book) == narrowing.wanted
        case tree.StatFilter(bound=int(bound)) if as_printed and narrowing.stat in card.values:
            fits = tree.COMPARISONS[narrowing.comparison](card.stat(narrowing.stat), bound)
            return fits and narrowing.stat in book.types[card.type].stats
    return True
