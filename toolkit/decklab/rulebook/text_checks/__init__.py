"""Finds text that parses but could do nothing where it stands, so that none is ever ignored.

Each selector and mention is followed as the set of things that it could stand for: a type of card
in a zone, or a player. A part is refused only if it fits none of them. The engine trusts the rest.
"""

from decklab.rulebook.text_checks.cards import card_faults
from decklab.rulebook.text_checks.rules import book_faults

__all__ = ["book_faults", "card_faults"]
