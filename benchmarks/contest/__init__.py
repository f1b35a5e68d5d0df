"""The `lanes` rulebook, measured against the Strategy Card Game AI Competition's own programs."""
