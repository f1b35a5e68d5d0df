"""What one cell of a card may hold. Card files and what-if changes are checked alike."""

import datetime
import math
import re
from collections.abc import Iterable
from dataclasses import replace

from decklab.errors import Problem
from decklab.model.escaping import quoted
from decklab.model.headers import FOR_ANY_CARD, severity_in
from decklab.model.limits import MAX_STAT, MAX_TEXT
from decklab.model.numbers import whole_number
from decklab.model.schema import CardType, Column
from decklab.model.spelling import fold, one_line, with_line_feeds

Value = int | str | None

# Stands in for a formula that was saved without its result.
UNCALCULATED = "#UNCALCULATED!"

# Spreadsheets complain in the user's language: #REF!, #¡REF!, #BEZUG!, #N/D, #NV, Err:502.
_NOT_AVAILABLE = re.compile(r"#([^\W\d_]/[^\W\d_]|NV|NB|ND|YOK|BRAK|HIÁNYZIK|NENÍ_K_DISPOZICI)")
_COMPLAINT, _NUMBERED_ERROR = r"#[¡¿]?[^\W\d_][\w/. ]{1,20}[!?]", r"(ERR\w{0,3}|FEHLER) ?:\d{3}"
_FAILED_FORMULA = re.compile(f"{_COMPLAINT}|{_NOT_AVAILABLE.pattern}|{_NUMBERED_ERROR}")
_PANDAS_BLANKS = ("NAType", "NaTType")
_ZERO_WIDTH = "\u200b\u2060\ufeff"
_BLANKS = frozenset({"", "-", "--", "---", "nan", "n/a"})
# These could be a label's real value: a colourless card's colour may well be "None".
_BLANK_WORDS = frozenset({"na", "n.a.", "<na>", "none", "null", "n/d"})


class Labels:
    """Gives labels that differ only in case, accents or a full stop their first spelling."""

    def __init__(self, known: Iterable[tuple[str, str]] = ()) -> None:
        self._spellings: dict[tuple[str, str], str] = {}
        for column, label in known:
            self.spelling(column, label)

    def spelling(self, column: str, label: str) -> str:
        return self._spellings.setdefault((column, fold(label).rstrip(".")), one_line(label))


def cell_text(value: object) -> str:
    """A cell of any type as the text that a CSV file would hold for it."""
    if isinstance(value, str):
        return with_line_feeds(value).strip().strip(_ZERO_WIDTH).strip()
    if value is None or type(value).__name__ in _PANDAS_BLANKS:
        return ""
    if isinstance(value, float):
        # Fifteen digits are what a spreadsheet shows: a formula's 2.9999999999999996 is 3.
        return "" if math.isnan(value) else f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return str(value)


def failed_formula(text: str) -> Problem | None:
    """The error for a cell that holds a spreadsheet's complaint in place of a value."""
    if not (_FAILED_FORMULA.fullmatch(text.upper()) and (text.isupper() or text[0] != "#")):
        return None
    fault = "was saved without its result" if text == UNCALCULATED else f"gives {quoted(text)}"
    message = f"The cell's formula {fault}. Recalculate or replace it in a spreadsheet program."
    return Problem("failed-formula", message)


def is_blank(text: str, column: Column) -> bool:
    if not text:
        return True
    key = fold(text)
    return key in _BLANKS or (column.kind != "label" and key in _BLANK_WORDS)


def read_cell(
    text: str, column: Column, card_type: CardType, labels: Labels
) -> tuple[Value, Problem | None]:
    """A cell's value, and what is wrong with it. The problem names its column, but no place."""
    needed = column.name in card_type.needs
    applies = needed or column in FOR_ANY_CARD or column.name in card_type.may_have
    # A failed look-up is only to be expected where the card's type has no such value.
    if is_blank(text, column) or (not applies and _NOT_AVAILABLE.fullmatch(text)):
        return None, _missing(text, column, card_type) if needed else None
    if failure := failed_formula(text):
        return None, replace(failure, column=column.name, severity=severity_in(column.name))
    value: Value = text
    if column.kind == "stat":
        try:
            value = whole_number(text, card_type.floors.get(column.name, 0), MAX_STAT)
        except ValueError as error:
            return None, Problem("bad-number", str(error), column=column.name)
    if not applies:
        return None, _unused(text, column, card_type) if value else None
    if column.kind == "text" and len(text) > MAX_TEXT:
        message = f"The text is over the limit of {MAX_TEXT:,} characters. Make it simpler."
        return None, Problem("limit", message, column=column.name)
    return labels.spelling(column.name, text) if column.kind == "label" else value, None


def _missing(text: str, column: Column, card_type: CardType) -> Problem:
    found = f"holds {quoted(text)}" if text else "is blank"
    message = f"Every {card_type.name} needs its {column.name}, but the cell {found}. Fill it in."
    return Problem("missing-value", message, column=column.name)


def _unused(text: str, column: Column, card_type: CardType) -> Problem:
    message = (
        f"No {card_type.name} has any {column.name}, so {quoted(text)} is not simulated. "
        "Leave it blank, or change the card's type."
    )
    return Problem("unused-value", message, "warning", column=column.name)
