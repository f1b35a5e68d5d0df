"""Pairs of cards that are worth more together than apart."""
