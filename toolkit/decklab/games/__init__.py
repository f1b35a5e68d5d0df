"""One folder for each game. Nothing outside this package names a game."""
