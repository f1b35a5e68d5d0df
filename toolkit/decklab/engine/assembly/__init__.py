"""Writes a rulebook and the cards of a match into a `Setup`. None of this is compiled."""
