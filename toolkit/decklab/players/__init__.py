"""The players that work in any game."""
