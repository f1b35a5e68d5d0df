"""Finds what is wrong with a card's texts, and what texts ask for that the pool lacks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from decklab.effects import parser, rewording
from decklab.effects.lacking import TOKEN, Known
from decklab.effects.scanner import EffectError
from decklab.effects.words import NAME, TAG
from decklab.errors import Problem
from decklab.model.card import Card
from decklab.rulebook.book import Rulebook
from decklab.rulebook.card_text import EFFECT, KEYWORDS, REQUIRES, labels_of
from decklab.rulebook.mentioned import texts_in, texts_on
from decklab.rulebook.text_checks import card_faults
from decklab.rulebook.text_checks.loops import loop_warnings

_FEW_BLANKS = 0.2
_PARSERS = {
    KEYWORDS: parser.parse_keywords,
    EFFECT: parser.parse_effect,
    REQUIRES: parser.parse_requirement,
}


def check_card(card: Card, book: Rulebook) -> list[Problem]:
    """A built-in game's pools are older than the checks of mentions, so those only warn."""
    problems = []
    for column, parse in _PARSERS.items():
        try:
            parse(card.text(column), book.names)
        except EffectError as error:
            problems.append(Problem(f"bad-{column}", str(error), column=column))
    if problems:
        return problems
    faults = list(card_faults(card, book))
    if book.names.has_rulebook or not any(fault.severity == "error" for fault in faults):
        return faults
    left = list(card_faults(card, book, lenient=True))
    if any(fault.severity == "error" for fault in left):
        return left
    return [*(replace(at, code="no-effect", severity="warning") for at in faults), *left]


def check_names(
    cards: Sequence[Card], pool: Sequence[Card], book: Rulebook
) -> Iterator[tuple[Card, Problem]]:
    known = known_in(pool, book)
    for card in cards:
        for column, text in texts_on(card, book).items():
            for message in known.lacked_by(text):
                yield card, Problem(f"bad-{column}", message, column=column)


def check_together(cards: Sequence[Card], book: Rulebook) -> list[tuple[Card, Problem]]:
    return [*check_blanks(cards, book), *loop_warnings(cards, book)]


def check_blanks(cards: Sequence[Card], book: Rulebook) -> Iterator[tuple[Card, Problem]]:
    """Blank cells that seem forgotten: a whole stat, or a price that its peers nearly all have."""
    prices = {resource.stat for resource in book.resources.values()}
    for stat in book.names.stats:
        having = [card for card in cards if stat in book.types[card.type].stats]
        blank = [card for card in having if card.values[stat] is None]
        blank = [card for card in blank if not book.types[card.type].is_token]
        if blank and all(card.values[stat] is None for card in having):
            message = f"No card has its {stat} filled in, so each counts as 0."
            yield blank[0], Problem("blank-stat", message, "warning", column=stat)
        elif stat in prices:
            blanks, peers = (Counter(card.type for card in at) for at in (blank, having))
            for card in blank:
                if blanks[card.type] <= _FEW_BLANKS * peers[card.type]:
                    message = f"A blank {stat} counts as 0. If that is meant, write 0."
                    yield card, Problem("blank-stat", message, "warning", column=stat)


def lacked_by_rulebook(book: Rulebook, pool: Sequence[Card]) -> list[tuple[str, str]]:
    known = known_in(pool, book)
    return [(path, why) for path, text in texts_in(book) for why in known.lacked_by(text)]


def without_lacking(card: Card, pool: Sequence[Card], book: Rulebook) -> dict[str, str]:
    check = partial(check_card, book=book)
    return rewording.without_lacking(card, known_in(pool, book), book.names, check)


def known_in(pool: Sequence[Card], book: Rulebook) -> Known:
    labels = {
        column: [label for card in pool for label in labels_of(card, column)]
        for column in (TAG, NAME, *book.names.labels)
    }
    types = [name for name, type_ in book.types.items() if type_.is_token]
    return Known(labels | {TOKEN: [card.name for card in pool if card.type in types]}, types)
