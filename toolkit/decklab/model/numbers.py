"""Whole numbers as people and spreadsheets write them."""

import re
import unicodedata
from decimal import Decimal

from decklab.model.escaping import quoted
from decklab.model.spelling import fold

_NUMBER = re.compile(r"[+-]? ?(\d{1,3}( \d{3})+|\d+)([.,]\d*)?(e[+-]?\d{1,3})?")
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
    number = Decimal(plain.replace(" ", "").replace(",", ".")) if _NUMBER.fullmatch(plain) else None
    if number is None or number != number.to_integral_value():
        fault = "looks like a date" if _DATE.fullmatch(plain) else "is not a whole number"
        raise ValueError(f"{quoted(text)} {fault}. Write {wanted}.")
    if not low <= number <= high:
        raise ValueError(f"{quoted(text)} is outside the limits. Write {wanted}.")
    return int(number)
