"""The player that teaches itself any game with a rulebook."""
