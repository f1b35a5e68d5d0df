"""Puts a game into words and JSON. None of this is compiled."""
