"""The tokens, tags, names and labels that texts mention."""

from collections.abc import Iterator
from functools import lru_cache

from decklab.effects.parser import parse_effect
from decklab.effects.tree import LabelFilter, Step, every
from decklab.model.card import Card
from decklab.model.limits import MAX_POOL_CARDS
from decklab.rulebook.book import Rulebook
from decklab.rulebook.card_text import EFFECT, REQUIRES, requirement_of


def texts_on(card: Card, book: Rulebook) -> dict[str, object]:
    """Parsed, by column. Its keywords can mention nothing."""
    effect = parse_effect(card.text(EFFECT), book.names)
    return {EFFECT: effect, REQUIRES: requirement_of(card, book)}


def texts_in(book: Rulebook) -> Iterator[tuple[str, object]]:
    """Parsed, by dotted path."""
    yield "player.empty_deck", book.empty_deck
    yield from ((f"resources.{name}.from", at.source) for name, at in book.resources.items())
    for name, type_ in book.types.items():
        yield f"types.{name}.requires", type_.requires
        yield f"types.{name}.attaches_to", type_.attaches_to
    yield "combat.targets", book.combat and book.combat.targets
    endings = ("end.lose", book.end.lose), ("end.win", book.end.win), ("end.tie", book.end.tie)
    for table, texts in ("keywords", book.keywords), ("rules", book.rules), *endings:
        yield from ((f"{table}.{name}", text) for name, text in texts.items())
    yield "end.tie_break", book.end.tie_break
    if book.script:
        yield "game.py", (*book.script.labels, *(move.choices for move in book.moves.values()))


@lru_cache(MAX_POOL_CARDS)
def columns_asked_by(card: Card | None, book: Rulebook) -> frozenset[str]:
    """Those of the labels that a card's texts name, or else the rulebook's."""
    texts = texts_on(card, book) if card else dict(texts_in(book))
    return frozenset(label.column for label in every(LabelFilter, tuple(texts.values())))


def tokens_in(text: object) -> list[str]:
    return [step.token for step in every(Step, text) if step.token]


def tokens_of(card: Card, book: Rulebook) -> tuple[str, ...]:
    """With the rulebook's own: its rules hold for every deck, and any keyword can be given."""
    return *_tokens_named_in(card.text(EFFECT), book), *_tokens_of_rulebook(book)


@lru_cache(MAX_POOL_CARDS)
def _tokens_named_in(effect: str, book: Rulebook) -> tuple[str, ...]:
    return tuple(tokens_in(parse_effect(effect, book.names)))


@lru_cache
def _tokens_of_rulebook(book: Rulebook) -> tuple[str, ...]:
    return tuple(token for _, text in texts_in(book) for token in tokens_in(text))
