"""Finds and rewrites the references in formulas, in Excel's syntax and in OpenDocument's."""

import re
from collections.abc import Callable
from typing import NamedTuple

from decklab.formats.editing.workbook.areas import (
    LAST_COLUMN,
    LAST_ROW,
    Area,
    Change,
    NewRows,
    Role,
    Spot,
)
from decklab.formats.tables.sheet import column_letters, column_number

Syntax = re.Pattern[str]

BROKEN = "#REF!"

_TEXT, _QUOTED = r'"(?:[^"]|"")*+"', r"'(?:[^']|'')++'"
_FIRST = r"(?P<first>\$?[A-Z]{1,3}\$?\d+|(?:\$?[A-Z]{1,3}|\$?\d+)(?=:))"
_LAST = r"(?P<last>\$?[A-Z]{1,3}(?:\$?\d+)?|\$?\d+)"
_SHEET = rf"(?P<sheet>{_QUOTED}|(?:\[\d+\])?[\w.]+(?::[\w.]+)?)!"
_BRACKETS = r"\[(?P<columns>(?:'.|[^\[\]']|\[(?:'.|[^\[\]'])*+\])*+)\]"
EXCEL = re.compile(
    rf"{_TEXT}|#[A-Z/0]+[!?]?|(?:{_SHEET})?"
    rf"(?:{_FIRST}(?:(?P<joint>:){_LAST})?(?![\w.(\[!])"
    rf"|(?P<table>[\w.\\]*){_BRACKETS}|(?P<name>[\w.\\?]+)(?P<call>\()?)"
    r"|(?P<unclear>[:'])"
)
_ODF_SHEET = rf"{_QUOTED}|[^\s.'\[\]:$#]*"
_ODF_RANGE = (
    rf"(?P<file>{_QUOTED}#)?\$?(?P<sheet>{_ODF_SHEET})\.{_FIRST}"
    rf"(?:(?P<joint>:\$?(?P<last_sheet>{_ODF_SHEET})\.){_LAST})?"
)
ODF_ADDRESS = re.compile(_ODF_RANGE)
ODF_FORMULA = re.compile(rf"{_TEXT}|(?<=\[){_ODF_RANGE}(?=\])")
_ODF_TOKEN = re.compile(rf"{_TEXT}|\[{_ODF_RANGE}\]|\[[^\]]*#REF![^\]]*\]|[;|]|COM\.MICROSOFT\.")
_CORNER = re.compile(r"(?:(\$?)([A-Z]+))?(?:(\$?)(\d+))?")


class Corner(NamedTuple):
    """One end of a reference. A whole column has no row, which is 0, and a whole row no column."""

    row: int
    column: int
    is_row_fixed: bool
    is_column_fixed: bool

    @classmethod
    def of(cls, text: str) -> "Corner":
        found = _CORNER.fullmatch(text)
        assert found
        return cls(int(found[4] or 0), column_number(found[2] or ""), *map(bool, found.group(3, 1)))

    def __str__(self) -> str:
        column = "$" * self.is_column_fixed + column_letters(self.column - 1) if self.column else ""
        return column + ("$" * self.is_row_fixed + str(self.row) if self.row else "")

    def slid(self, rows: int, columns: int) -> "Corner":
        """Past one edge of the sheet it comes back at the other, as relative names need."""
        row, column = self.row, self.column
        if row and not self.is_row_fixed:
            row = (row + rows - 1) % LAST_ROW + 1
        if column and not self.is_column_fixed:
            column = (column + columns - 1) % LAST_COLUMN + 1
        return self._replace(row=row, column=column)


Corners = tuple[Corner, Corner]


def corners_of(found: re.Match[str]) -> Corners:
    return Corner.of(found["first"]), Corner.of(found["last"] or found["first"])


def sheet_of(found: re.Match[str]) -> str:
    """Blank for the formula's own. Several are "first:last", and another file's begin with "["."""
    groups = found.groupdict()
    names = (_unquoted(groups.get(group) or "") for group in ("sheet", "last_sheet"))
    return "[1]" * bool(groups.get("file")) + ":".join(dict.fromkeys(filter(None, names)))


def area_between(sheet: str, first: Corner, last: Corner) -> Area:
    top, bottom = sorted([first.row or 1, last.row or LAST_ROW])
    left, right = sorted([first.column or 1, last.column or LAST_COLUMN])
    return Area(sheet, top, left, bottom, right)


def area_named(sheet: str, label: str) -> Area:
    """From a label such as "A1:K22"."""
    ends = label.upper().split(":")
    return area_between(sheet, Corner.of(ends[0]), Corner.of(ends[-1]))


def spot_named(sheet: str, label: str) -> Spot:
    letters = label.rstrip("0123456789")
    return Spot(sheet, int(label[len(letters) :]), column_number(letters))


def on_sheet(sheet: str, label: str) -> str:
    return "'{}'!{}".format(sheet.replace("'", "''"), label) if sheet else label


def in_excel_syntax(formula: str) -> str:
    """An OpenDocument formula."""

    def translated(found: re.Match[str]) -> str:
        if found["first"]:
            return on_sheet(sheet_of(found), ":".join(filter(None, found.group("first", "last"))))
        marks = {'"': found[0], "[": BROKEN, ";": ",", "|": ";"}
        return marks.get(found[0][0], "")

    return _ODF_TOKEN.sub(translated, re.sub(r"^(\w+:)?=?", "", formula))


def slid(formula: str, syntax: Syntax, rows: int, columns: int = 0) -> str:
    """As it is when copied to another cell."""
    return _rewritten(
        formula, syntax, lambda _, a, b: (a.slid(rows, columns), b.slid(rows, columns))
    )


def following(
    formula: str, syntax: Syntax, change: Change, home: Spot, role: Role = Role.LIST
) -> str:
    """The formula of the cell `home`, reading the same cells after the change as before it."""

    def follow(found: re.Match[str], first: Corner, last: Corner) -> Corners | None:
        own_role = role
        if role is Role.LIST:
            own_role = _role_in(home, first, last, change) if found["last"] else Role.PLACE
        return _followed(sheet_of(found) or home.sheet, first, last, change, own_role)

    return _rewritten(formula, syntax, follow)


def rule_following(formula: str, syntax: Syntax, change: Change, sheet: str, rows: int = 0) -> str:
    """The same for a rule or a name, whose relative rows count from a cell that moves by `rows`."""

    def follow(found: re.Match[str], first: Corner, last: Corner) -> Corners | None:
        role = Role.LIST if found["last"] else Role.PLACE
        ends = _followed(sheet_of(found) or sheet, first, last, change, role)
        new_first, new_last = (
            new if old.is_row_fixed else old.slid(rows, 0)
            for old, new in zip((first, last), ends or (None, None), strict=True)
        )
        return (new_first, new_last) if new_first and new_last else None

    return _rewritten(formula, syntax, follow)


def _role_in(home: Spot, first: Corner, last: Corner, change: Change) -> Role:
    """What a range is to the formula in `home`."""
    if not isinstance(change, NewRows) or home.sheet != change.sheet:
        return Role.LIST
    if home.column in change.columns and home.row >= change.cards.bottom:
        if home.row > change.cards.bottom and first.row < last.row:
            return Role.FORMAT  # A total under the cards, if only of the last few.
        if not last.is_row_fixed:
            return Role.PLACE  # It only happens to end at the last card, as a running sum does.
    return Role.LIST


def _followed(
    sheet: str, first: Corner, last: Corner, change: Change, role: Role
) -> Corners | None:
    if sheet.casefold() != change.sheet.casefold() or not first.row:
        return first, last
    if not (area := change.area(area_between(change.sheet, first, last), role)):
        return None
    rows = sorted([area.top, area.bottom], reverse=first.row > last.row)
    right = area.right if first.column < last.column else last.column
    return first._replace(row=rows[0]), last._replace(row=rows[1], column=right)


def _rewritten(
    formula: str, syntax: Syntax, rewrite: Callable[[re.Match[str], Corner, Corner], Corners | None]
) -> str:
    def replacement(found: re.Match[str]) -> str:
        if not found["first"]:
            return found[0]
        if not (ends := rewrite(found, *corners_of(found))):
            return BROKEN
        sheet = formula[found.start() : found.start("first")]
        joint = found["joint"] or (":" if syntax is EXCEL else f":{sheet}")
        return f"{sheet}{ends[0]}" + f"{joint}{ends[1]}" * bool(found["last"] or ends[0] != ends[1])

    return syntax.sub(replacement, formula)


def _unquoted(sheet: str) -> str:
    return sheet[1:-1].replace("''", "'") if sheet.startswith("'") else sheet
