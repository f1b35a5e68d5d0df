"""Intervals, paired differences, verdicts and Nash mixes. Nothing here knows of cards."""
