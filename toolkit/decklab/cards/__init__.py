"""Cards, pools and decks, and the files they are kept in."""
