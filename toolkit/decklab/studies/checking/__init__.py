"""`check-game`: whether a game plays by its own rules, and whether all of it comes into play."""
