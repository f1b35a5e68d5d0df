"""The language in which cards, keywords and rules are written. It knows no game."""
