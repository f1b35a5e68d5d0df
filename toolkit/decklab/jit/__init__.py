"""Turns annotated Python into machine code, or runs it as it is. Nothing here knows of games."""
