"""The studio: a local page in which to edit a pool, build decks and play."""
