"""The rows of XLSX and ODS workbooks."""

import io
from typing import Any

from decklab.cards.files import refusal
from decklab.cards.table import Row, filled_rows
from decklab.cards.text import shortened
from decklab.errors import InputError

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def is_spreadsheet(data: bytes) -> bool:
    """Told by content, since files are often saved under the wrong suffix."""
    return data.startswith((_ZIP, _OLD_OFFICE))


def read_sheets(data: bytes, file: str) -> dict[str, list[Row]]:
    """The filled rows of each sheet by its name: in the workbook's order, hidden sheets last."""
    if data.startswith(_OLD_OFFICE):
        message = "This is an XLS file or has a password. Save it as XLSX, ODS or CSV, without one."
        raise refusal("unreadable-file", message, file)
    try:
        sheets = _values(data, file)
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in calamine's Rust code is not an Exception.
        message = (
            f"This is not a readable XLSX or ODS workbook ({shortened(str(error))}). "
            "Open it in a spreadsheet program and save it again."
        )
        raise refusal("unreadable-file", message, file) from None
    return {name: list(filled_rows(enumerate(rows, 1), file)) for name, rows in sheets.items()}


def _values(data: bytes, file: str) -> dict[str, list[list[Any]]]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
        sheets = [each for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
        return {
            sheet.name: workbook.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            for sheet in sheets
        }
