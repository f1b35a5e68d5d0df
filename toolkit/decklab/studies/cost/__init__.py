"""What a card should cost: its decks play it at each value of one number."""
