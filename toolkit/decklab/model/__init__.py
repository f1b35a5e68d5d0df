"""Cards, pools, decks and rule options. Nothing here reads a file."""
