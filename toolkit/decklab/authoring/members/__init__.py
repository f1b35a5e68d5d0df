"""All that a `game.py` can ask of a card or a player, or do to one. Each is written once, as a
kernel, and serves both the compiled rules and the plain Python.

A public function of `cards` or `players` is the member of its name. It is an attribute if it gives
something and takes nothing more, and it changes the game if it gives nothing.
"""
