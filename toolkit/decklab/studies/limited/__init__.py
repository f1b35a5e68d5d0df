"""Sealed and draft events: packs are opened, bots build decks from them, and those play."""
