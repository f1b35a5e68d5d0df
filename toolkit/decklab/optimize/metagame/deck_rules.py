"""Rule options that bar the decks which nobody meant to allow, and none of the listed ones."""

from collections.abc import Sequence
from typing import NamedTuple

from decklab.model.pool import Deck
from decklab.model.rules import rule_line
from decklab.model.schema import Rules
from decklab.optimize.patches.space import Change
from decklab.studies.study import Study


class DeckRule(NamedTuple):
    options: Rules
    change: Change


def copy_limit(study: Study, built: Sequence[Deck]) -> DeckRule | None:
    """If there is none, and some built deck has more copies of a card than any list has."""

    def most_in(decks: Sequence[Deck]) -> int:
        entries = (entry for deck in decks for entry in deck.entries())
        return max((copies for card, copies in entries if card.limit is None), default=0)

    limits, most = study.pool.deck_limits, most_in(study.decks)
    if limits.copies is not None or not 0 < most < most_in(built):
        return None
    text = f"A deck may hold at most {most} copies of a card"
    return _rule({limits.copies_option: most}, text, limits.most, most)


def least_size(study: Study) -> DeckRule | None:
    """If a deck may be smaller than the smallest list."""
    least, size = study.pool.deck_limits.least, min(map(study.game.deck_size, study.decks))
    options = study.pool.schema.with_fewest_cards(size)
    return (
        _rule(options, f"A deck needs at least {size} cards", least, size) if least < size else None
    )


def _rule(options: Rules, text: str, before: int, after: int) -> DeckRule:
    ((name, value),) = options.items()
    change = Change("", "", name, before, after, text, rule_line(name, value), "rule")
    return DeckRule(options, change)
