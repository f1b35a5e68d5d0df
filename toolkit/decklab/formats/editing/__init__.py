"""Puts edits into a user's own files, and changes nothing else in them."""


class CannotRewriteError(Exception):
    """The file would not be whole. The text completes "... cannot be rewritten, since"."""
