"""The search for the smallest change to the cards that balances some decks."""
