"""Playing with only the cards that one owns, as at a sealed event."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from decklab.decks.generation import most_copies
from decklab.decks.legality import fewest_cards
from decklab.errors import InputError, Problem
from decklab.games.registry import game_of
from decklab.model.card import Card
from decklab.model.design import deck_problem
from decklab.model.pool import Deck, Pool
from decklab.model.spelling import fold

_USUAL_OUTSIDE = 10


def free_cards(pool: Pool) -> list[Card]:
    """The cards that start outside the deck. They are in no pack, and everyone may use them."""
    game = game_of(pool)
    return [at for at in pool.cards if not (game.is_shuffled(at) or pool.schema.is_token(at))]


def free_copies(pool: Pool) -> dict[str, int]:
    """As many of each as a deck could hold, by id."""
    return {
        card.id: min(most_copies(pool, card), room[-1])
        for group, room in game_of(pool).places_outside(free_cards(pool))
        for card in group
    }


def furnished(deck: Deck, offered: Sequence[Card]) -> Deck:
    """The deck with the cards that it needs outside it, such as a hero or a second deck.

    `offered` has a card for each copy, the most wanted first. The deck's own only say how many.
    """
    game, counts = game_of(deck.pool), Counter(deck.counts)
    for group, room in game.places_outside(free_cards(deck.pool)):
        held = sum(counts.pop(card.id, 0) for card in group)
        wanted = held if held and held in room else min(max(_USUAL_OUTSIDE, room[0]), room[-1])
        for card in (card for card in offered if card in group):
            if wanted and _is_within_colours(deck.pool, [*counts, card.id]):
                counts[card.id], wanted = counts[card.id] + 1, wanted - 1
    return Deck(deck.name, deck.pool, counts)


def in_turn(cards: Sequence[Card], copies: Mapping[str, int]) -> list[Card]:
    """A copy of each, and then a second of each, and so on."""
    rounds = range(max((copies[card.id] for card in cards), default=0))
    return [card for taken in rounds for card in cards if copies[card.id] > taken]


def _is_within_colours(pool: Pool, ids: Sequence[str]) -> bool:
    game = game_of(pool)
    colours = (fold(colour) for at in ids for colour in game.colours_of(pool.by_id[at]))
    return game.most_colours is None or len(set(colours)) <= game.most_colours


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
