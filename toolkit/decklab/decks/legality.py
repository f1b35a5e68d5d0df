"""Deck checks that every game shares, joined to each game's own."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from decklab.errors import IllegalDeckError, Problem
from decklab.games.registry import game_of
from decklab.model.card import Card
from decklab.model.design import deck_problem
from decklab.model.pool import Deck, Pool

_LARGEST_SIDEBOARD = 20

SHARED_CHECKS = {
    "Names": ("unknown-card", "ambiguous-card"),
    "Size": ("too-many-cards", "too-few-cards"),
    "Copies": ("too-many-copies", "token-in-deck"),
}


def copy_limit(pool: Pool, card: Card) -> int | None:
    if pool.schema.is_token(card):
        return 0
    return pool.deck_limits.copies if card.limit is None else card.limit


def fewest_cards(pool: Pool) -> int:
    return pool.deck_limits.least


def check_deck(deck: Deck) -> list[Problem]:
    """Everything there is to say about a deck, in the order of its lines."""
    return _by_line([*_check_legality(deck), *game_of(deck.pool).check_demands(deck)])


def errors_in(deck: Deck) -> list[Problem]:
    return _by_line(problem for problem in _check_legality(deck) if problem.severity == "error")


def warn_about(decks: Iterable[Deck]) -> None:
    """Log what is doubtful about decks that are to be played, and what their files leave out."""
    problems = (
        problem
        for deck in decks
        for problem in check_deck(deck)
        if problem.severity == "warning"
        or (problem.severity == "note" and problem in deck.problems)
    )
    for problem in dict.fromkeys(problems):
        logging.getLogger("decklab").warning(problem.told())


def is_legal(deck: Deck) -> bool:
    return not errors_in(deck)


def require_legal(decks: Iterable[Deck]) -> None:
    errors = dict.fromkeys(problem for deck in decks for problem in errors_in(deck))
    if errors:
        raise IllegalDeckError(*errors)


def _by_line(problems: Iterable[Problem]) -> list[Problem]:
    return sorted(problems, key=lambda problem: problem.line or 0)


def _check_legality(deck: Deck) -> list[Problem]:
    own = game_of(deck.pool).check_deck(deck)
    return [*deck.problems, *_check_size(deck), *_check_copies(deck), *own]


def _check_size(deck: Deck) -> Iterator[Problem]:
    size = game_of(deck.pool).deck_size(deck)
    limits = deck.pool.deck_limits
    least, most = limits.least, limits.most
    if size > most:
        message = f"The deck has {size} cards and the limit is {most}. Take out {size - most}."
        yield deck_problem(deck, "too-many-cards", message + _sideboard_hint(deck, most))
    if size < least:
        floor = limits.least_option
        message = f"The deck has {size} cards but {floor} is {least}. Add {least - size}."
        yield deck_problem(deck, "too-few-cards", message)


def _sideboard_hint(deck: Deck, most: int) -> str:
    """Some programs mark a sideboard with nothing but a blank line."""
    if not (block := deck._last_block) or block.counts.total() > _LARGEST_SIDEBOARD:
        return ""
    if (
        game_of(deck.pool).deck_size(replace(deck, counts=Counter(deck.counts) - block.counts))
        > most
    ):
        return ""
    return f' If the cards from line {block.line} on are a sideboard, write "Sideboard" above them.'


def _check_copies(deck: Deck) -> Iterator[Problem]:
    for card, count in deck.entries():
        limit = copy_limit(deck.pool, card)
        if deck.pool.schema.is_token(card):
            message = f"{deck.pool.label(card)} is a token, which only cards create. Take it out."
            yield deck_problem(deck, "token-in-deck", message, card)
        elif limit is not None and count > limit:
            source = deck.pool.deck_limits.copies_option if card.limit is None else "its limit"
            message = (
                f"The deck has {count} of {deck.pool.label(card)} and {source} allows {limit}. "
                f"Take out {count - limit}."
            )
            yield deck_problem(deck, "too-many-copies", message, card)
