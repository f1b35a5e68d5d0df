"""Puts edits into a user's own files, and changes nothing else in them."""

import re

# What UTF-8 or a workbook cannot hold.
UNSTORABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class CannotRewriteError(Exception):
    """The file would not be whole. The text completes "... cannot be rewritten, since"."""
