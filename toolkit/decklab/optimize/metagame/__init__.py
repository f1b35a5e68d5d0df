"""Balances a pool against players who build their own decks."""
