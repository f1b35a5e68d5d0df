"""A game as its `game.toml` describes it: its reader, its checks and its plain English."""
