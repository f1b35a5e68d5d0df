"""Turns the functions of a `game.py` into kernels, or says what to write instead.

Every value has a kind that is known beforehand, so whatever passes here compiles. A helper is
translated once for each set of kinds that it is called with.
"""
