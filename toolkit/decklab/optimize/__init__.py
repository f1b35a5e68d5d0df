"""Searches over decks and stats: build, meta and tune, with compare and watch beside them."""
