"""The rows of XLSX and ODS workbooks."""

import io
from typing import Any

from decklab.errors import InputError
from decklab.formats.files import refusal, too_large
from decklab.formats.tables.sheet import Row, filled_rows
from decklab.formats.tables.workbook_checks import Failures, check_workbook
from decklab.model.escaping import shortened
from decklab.model.limits import MAX_FILE_BYTES

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_MIME_TYPE = "mimetype"
_PART_ENDINGS = (".xml", ".rels", _MIME_TYPE)


def is_workbook(data: bytes) -> bool:
    """Told by content, since files are often saved under the wrong suffix."""
    return data.startswith((_ZIP, _OLD_OFFICE))


def read_workbook(data: bytes, file: str) -> dict[str, list[Row]]:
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
    return {
        name: list(filled_rows(((n, row) for n, row in enumerate(rows, 1) if _filled(row)), file))
        for name, rows in sheets.items()
    }


def _filled(row: list[Any]) -> bool:
    return row.count("") < len(row)


def _values(data: bytes, file: str) -> dict[str, list[list[Any]]]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    parts = _unpacked(data, file)
    failures = check_workbook(
        {name: part for name, part in parts.items() if name != _MIME_TYPE}, file
    )
    with CalamineWorkbook.from_filelike(_packed(parts)) as workbook:
        sheets = [each for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
        return {
            sheet.name: _with_failures(
                workbook.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False),
                failures.get(sheet.name, {}),
            )
            for sheet in sheets
        }


def _unpacked(data: bytes, file: str) -> dict[str, bytes]:
    """The parts that may hold cells. None is unpacked beyond the size that it declares."""
    from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

    parts: dict[str, bytes] = {}
    with ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_FILE_BYTES:
            raise too_large("The unpacked workbook", file)
        for entry in archive.infolist():
            if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise ValueError("unusual compression")
            if entry.file_size and entry.filename.lower().endswith(_PART_ENDINGS):
                with archive.open(entry) as part:
                    parts[entry.filename] = part.read(entry.file_size)
    return parts


def _packed(parts: dict[str, bytes]) -> io.BytesIO:
    """A new archive, so that calamine sees exactly what was measured."""
    from zipfile import ZipFile

    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    packed.seek(0)
    return packed


def _with_failures(rows: list[list[Any]], failures: Failures) -> list[list[Any]]:
    for (row, column), shown in failures.items():
        rows += ([] for _ in range(row - len(rows)))
        rows[row - 1] += [""] * (column - len(rows[row - 1]))
        rows[row - 1][column - 1] = shown
    return rows
