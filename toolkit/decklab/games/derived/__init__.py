"""What a rulebook implies about decks and cards, for `GameDefinition`."""
