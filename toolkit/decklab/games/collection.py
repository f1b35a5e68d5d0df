"""Playing with only the cards that one owns, as at a sealed event."""

from collections.abc import Iterator, Mapping

from decklab.engine.contract import deck_problem
from decklab.errors import InputError, Problem
from decklab.games.legality import fewest_cards
from decklab.games.registry import game_of
from decklab.model.card import Card
from decklab.model.pool import Deck, Pool


def free_cards(pool: Pool) -> list[Card]:
    """The cards that start in play. They are in no pack, and everyone may use them."""
    game = game_of(pool)
    return [at for at in pool.cards if not (game.is_shuffled(at) or pool.schema.is_token(at))]


def copies_owned(owned: Deck) -> Mapping[str, int]:
    """A list with a line that names no card cannot say what is missing from it."""
    if faults := [problem for problem in owned.problems if problem.severity == "error"]:
        raise InputError(*faults)
    return owned.counts


def under_limited_rules(pool: Pool) -> Pool:
    """The pool with `limited_deck_size`, where that is set, in place of a larger least size."""
    size = pool.rules["limited_deck_size"]
    if isinstance(size, int) and size < fewest_cards(pool):
        return pool.with_rules(pool.schema.with_fewest_cards(size))
    return pool


def check_against(owned: Deck, deck: Deck) -> Iterator[Problem]:
    """What a judge would find, beyond the usual checks."""
    game, counts = game_of(deck.pool), copies_owned(owned)
    for card, count in deck.entries():
        if game.is_shuffled(card) and count > (has := counts.get(card.id, 0)):
            message = (
                f"The deck has {count} of {deck.pool.label(card)} and the list of owned cards has "
                f"{has or 'none'}. Take out {count - has}."
            )
            yield deck_problem(deck, "not-owned", message, card)
    size, least = game.deck_size(deck), deck.pool.rules["limited_deck_size"]
    if isinstance(least, int) and fewest_cards(deck.pool) <= size < least:
        message = f"The deck has {size} cards but limited_deck_size is {least}. Add {least - size}."
        yield deck_problem(deck, "too-few-cards", message)
