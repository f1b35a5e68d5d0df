"""Deck lists, in every format that decklab reads."""
