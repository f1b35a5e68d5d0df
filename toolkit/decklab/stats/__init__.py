"""Intervals, Nash mixes and false discoveries. Nothing here knows of cards."""
