"""Searches for decks and for patches. They read no file, write none and draw nothing."""
