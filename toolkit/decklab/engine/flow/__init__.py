"""Turns, playing a card, combat and endings: what a player may do, and what follows."""
