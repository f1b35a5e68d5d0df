"""Turns decks into played games: blocks, batches, workers and stored runs."""
