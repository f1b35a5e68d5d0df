"""Searches for strong decks: one against a field, or all that a pool leads to."""
