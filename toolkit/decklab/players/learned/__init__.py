"""A player that judges positions with a small network. Nothing here knows a game."""
