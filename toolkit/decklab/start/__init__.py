"""Starts a game from a designer's own card sheet: its rulebook, its card file and two decks."""
