"""What a selector asks of a card as it is printed. The engine gets the answer for each card."""

from dataclasses import dataclass

from decklab.effects import tree
from decklab.effects.words import Kind
from decklab.model.card import Card
from decklab.rulebook.book import Rulebook
from decklab.rulebook.card_text import has_label


@dataclass(frozen=True)
class Sieve:
    """With no `kind`, anything passes that the `filters` let."""

    kind: Kind | str | None = None
    filters: tuple[tree.Filter, ...] = ()

    def passes(self, card: Card | None, book: Rulebook) -> bool:
        """None is a player."""
        is_of_kind = self.kind is None or _is_of_kind(self.kind, card, book)
        return is_of_kind and all(_is_printed_so(part, card, book) for part in self.filters)


def _is_printed_so(part: tree.Filter, card: Card | None, book: Rulebook) -> bool:
    match part:
        case tree.KindFilter(kind, wanted):
            return _is_of_kind(kind, card, book) == wanted
        case tree.LabelFilter(column, label, wanted):
            return (card is not None and has_label(card, column, label)) == wanted
        case tree.StatFilter(stat) if stat in book.names.stats:
            return card is not None and stat in book.types[card.type].stats
    return True


def _is_of_kind(kind: Kind | str, card: Card | None, book: Rulebook) -> bool:
    if card is None:
        return kind in (Kind.PLAYER, Kind.TARGET)
    if isinstance(kind, str):
        return book.is_of_type(card.type, kind)
    return kind is Kind.CARD or (kind is not Kind.PLAYER and book.types[card.type].is_creature)
