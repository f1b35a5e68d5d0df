"""Whole numbers as people and spreadsheets write them."""

import re
import unicodedata

from decklab.cards.text import fold, quoted

_MOST_DIGITS = 18
_NUMBER = re.compile(r"(?P<sign>[+-]?) ?(?P<digits>\d{1,3}( \d{3})+|\d+)(?P<zeros>[.,]0*)?")
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_DATE = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{1,4}([ t].*)?|\d\d?[-/ ][a-z]{3}([-/ ]\d+)?")


def whole_number(text: str, low: int, high: int) -> int:
    """The number in `text`. Raises ValueError with a message for the user."""
    # Folding would turn a footnote mark or an exponent into one more digit.
    has_small_digits = not text.isascii() and any(unicodedata.category(c) == "No" for c in text)
    plain = text if has_small_digits else fold(text)
    wanted = f"a whole number from {low:,} to {high:,}"
    if _THOUSANDS_OR_DECIMALS.fullmatch(plain):
        raise ValueError(
            f"{quoted(text)} may hold thousands or decimals. Write {wanted} in digits alone."
        )
    found = _NUMBER.fullmatch(plain)
    if not found:
        fault = "looks like a date" if _DATE.fullmatch(plain) else "is not a whole number"
        raise ValueError(f"{quoted(text)} {fault}. Write {wanted}.")
    digits = found["digits"].replace(" ", "").lstrip("0") or "0"
    if len(digits) > _MOST_DIGITS or not low <= int(found["sign"] + digits) <= high:
        raise ValueError(f"{quoted(text)} is outside the limits. Write {wanted}.")
    return int(found["sign"] + digits)
