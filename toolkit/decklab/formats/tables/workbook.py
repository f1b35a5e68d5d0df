"""The rows of XLSX and ODS workbooks."""

import io
from bisect import bisect_right
from collections.abc import Iterable
from typing import Any, NamedTuple

from decklab.errors import InputError
from decklab.formats.files import refusal, too_large
from decklab.formats.foreign import locked, refuse_foreign_archive
from decklab.formats.tables.sheet import Row, filled_rows
from decklab.formats.tables.workbook_checks import Failures, Merge, SheetFacts, check_workbook
from decklab.model.escaping import shortened
from decklab.model.limits import MAX_FILE_BYTES

_ZIP = b"PK\x03\x04"
_ENCRYPTED = 1  # A flag of a ZIP entry.
_MIME_TYPE = "mimetype"
_PART_ENDINGS = (".xml", ".rels", _MIME_TYPE)


class Tab(NamedTuple):
    """One sheet of a workbook, with its filled rows."""

    name: str
    rows: list[Row]
    is_hidden: bool


def is_workbook(data: bytes) -> bool:
    """Told by content, since files are often saved under the wrong suffix."""
    return data.startswith(_ZIP)


def read_workbook(data: bytes, file: str) -> list[Tab]:
    """Its sheets in their order, the hidden ones last."""
    try:
        return sorted(_tabs(data, file), key=lambda tab: tab.is_hidden)
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in calamine's Rust code is not an Exception.
        message = (
            f"This is not a readable XLSX or ODS workbook ({shortened(str(error))}). "
            "Open it in a spreadsheet program and save it again."
        )
        raise refusal("unreadable-file", message, file) from None


def _tabs(data: bytes, file: str) -> list[Tab]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    parts, tabs = _unpacked(data, file), []
    facts = check_workbook({name: part for name, part in parts.items() if name != _MIME_TYPE}, file)
    with CalamineWorkbook.from_filelike(_packed(parts)) as workbook:
        for sheet in workbook.sheets_metadata:
            if sheet.typ == SheetTypeEnum.WorkSheet:
                values = workbook.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
                rows = _rows(values, facts.get(sheet.name, SheetFacts()), file)
                tabs.append(Tab(sheet.name, rows, sheet.visible != SheetVisibleEnum.Visible))
    return tabs


def _rows(values: list[list[Any]], facts: SheetFacts, file: str) -> list[Row]:
    numbered = enumerate(_with_failures(values, facts.failures), 1)
    rows = filled_rows(((n, row) for n, row in numbered if row.count("") < len(row)), file)
    return _with_merges(list(rows), facts.merges)


def _with_merges(rows: list[Row], merges: Iterable[Merge]) -> list[Row]:
    """A merged cell holds for each of its rows that has something of its own."""
    lines = [row.line for row in rows]
    for top, bottom, column in merges:
        first, index = bisect_right(lines, top), column - 1
        if first and lines[first - 1] == top and (text := rows[first - 1].cell(index)):
            for at in range(first, bisect_right(lines, bottom)):
                if not rows[at].cell(index):
                    merged = (*rows[at].merged, index)
                    rows[at] = rows[at].with_cell(index, text)._replace(merged=merged)
    return rows


def _unpacked(data: bytes, file: str) -> dict[str, bytes]:
    """The parts that may hold cells. None is unpacked beyond the size that it declares."""
    from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

    parts: dict[str, bytes] = {}
    with ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_FILE_BYTES:
            raise too_large("The unpacked workbook", file)
        for entry in archive.infolist():
            if entry.flag_bits & _ENCRYPTED:
                raise locked(file)
            if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise ValueError("unusual compression")
            if entry.file_size and entry.filename.lower().endswith(_PART_ENDINGS):
                with archive.open(entry) as part:
                    parts[entry.filename] = part.read(entry.file_size)
        refuse_foreign_archive(archive.namelist(), parts.get(_MIME_TYPE, b""), file)
    if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
        raise locked(file)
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
