"""decklab: deck building and balance for trading-card games."""
