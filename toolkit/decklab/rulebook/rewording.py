"""A card's texts that must change, by column, when the cards that they name do."""

from collections.abc import Mapping, Sequence
from functools import partial

from decklab.effects import rewording
from decklab.model.card import Card
from decklab.rulebook.book import Rulebook
from decklab.rulebook.card_checks import check_card, known_in
from decklab.rulebook.card_text import EFFECT, REQUIRES


def with_names(card: Card, names: Mapping[str, str], book: Rulebook) -> dict[str, str]:
    texts = {at: rewording.renamed(card.text(at), names, book.names) for at in (EFFECT, REQUIRES)}
    return _changed(card, texts)


def without_lacking(card: Card, pool: Sequence[Card], book: Rulebook) -> dict[str, str]:
    def is_sound(column: str, text: str) -> bool:
        return all(at.severity != "error" for at in check_card(card.with_value(column, text), book))

    known = known_in(pool, book)
    texts = {
        at: rewording.without_lacking(card.text(at), known, book.names, partial(is_sound, at))
        for at in (EFFECT, REQUIRES)
    }
    return _changed(card, texts)


def _changed(card: Card, texts: Mapping[str, str]) -> dict[str, str]:
    return {column: text for column, text in texts.items() if text != card.text(column)}
