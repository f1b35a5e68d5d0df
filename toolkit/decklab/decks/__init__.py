"""Decks of any game: which are legal, sensible ones made at random, collections and packs."""
