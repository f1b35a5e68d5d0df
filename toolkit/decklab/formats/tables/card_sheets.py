"""Finding the cards' table in a file. A workbook may spread it over a sheet for each type."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from decklab.errors import InputError, Problem
from decklab.formats.encodings import decode, encoding_notes
from decklab.formats.files import refusal
from decklab.formats.foreign import foreign, refuse_foreign
from decklab.formats.tables.layout import with_second_header_row, without_side_tables
from decklab.formats.tables.reader import read_sheet, sheet_in
from decklab.formats.tables.sheet import Row, Sheet, Source
from decklab.formats.tables.skipped_rows import is_divider
from decklab.formats.tables.workbook import Tab, is_workbook, read_workbook
from decklab.model.escaping import quoted
from decklab.model.headers import COMMON_COLUMNS, COMMON_HEADERS, TYPE, Headers, header_key
from decklab.model.schema import Schema

_KEY_COLUMNS = ("name", "type")
_HEADER_ADVICE = 'Above the cards, a row must name the columns, "name" and "type" among them.'


def header_score(cells: Sequence[str], needed: Sequence[str] = _KEY_COLUMNS) -> int:
    positions = COMMON_HEADERS.locate(cells)
    return len(positions) if all(name in positions for name in needed) else 0


def incomplete_header(sheet: Sheet) -> InputError:
    positions = COMMON_HEADERS.locate(sheet.header.cells)
    missing = " or ".join(f'"{name}"' for name in _KEY_COLUMNS if name not in positions)
    message = f"The header {quoted(', '.join(sheet.header.cells))} has no {missing} column."
    return refusal("no-header", f"{message} {_HEADER_ADVICE}", sheet.file, sheet.header.line)


def card_sheet(data: bytes, file: str, schemas: Sequence[Schema]) -> Sheet:
    refuse_foreign(data, file)
    known = Headers([*COMMON_COLUMNS, *(column for game in schemas for column in game.columns)])
    content = data if is_workbook(data) else decode(data, file)
    if isinstance(content, bytes):
        if sheet := _from_workbook(read_workbook(data, file), file, schemas, known):
            return sheet
    elif sheet := read_sheet(content, file, header_score):
        problems = *encoding_notes(data, file), *sheet.problems
        return _tidied(replace(sheet, problems=problems), known)
    elif content.lstrip().startswith("<"):
        raise foreign("an XML file", file)
    if nearly := read_sheet(content, file, lambda cells: max(0, len(known.locate(cells)) - 1)):
        raise incomplete_header(nearly)
    fault = "No header row was found." if data.strip() else "The file is empty."
    raise refusal("no-header", f"{fault} {_HEADER_ADVICE}", file, 1)


def _tidied(sheet: Sheet, known: Headers) -> Sheet:
    return without_side_tables(with_second_header_row(sheet, known), known)


def _from_workbook(
    tabs: Sequence[Tab], file: str, schemas: Sequence[Schema], known: Headers
) -> Sheet | None:
    """The first sheet with a whole header, and those that are named after a type."""
    whole = {tab.name: sheet_in(tab.rows, file, header_score) for tab in tabs}
    first = next((name for name, sheet in whole.items() if sheet), None)
    joined: dict[str, Sheet] = {}
    unread = []
    for tab in tabs:
        sheet = whole[tab.name] or sheet_in(tab.rows, file, partial(header_score, needed=["name"]))
        type_ = next(filter(None, (schema.type_of_group(tab.name) for schema in schemas)), None)
        if sheet and type_ and (tab.name == first or not tab.is_hidden):
            joined[tab.name] = _with_type(_from_tab(sheet, tab, known), type_.name, schemas)
        elif sheet and tab.name == first:
            joined[tab.name] = _from_tab(sheet, tab, known)
        elif sheet and (len(known.locate(sheet.header.cells)) > 1):
            unread.append(tab.name)
    if not joined:
        return None
    spare = [name for name in joined if first not in (None, name)]
    sheet = _stacked(joined, spare, known) if len(joined) > 1 else next(iter(joined.values()))
    warnings = (_unread_sheet(name, joined, file) for name in unread)
    return replace(sheet, problems=(*sheet.problems, *warnings))


def _from_tab(sheet: Sheet, tab: Tab, known: Headers) -> Sheet:
    sheet = _tidied(sheet, known)
    places = tuple(range(len(sheet.header.cells)))
    return replace(sheet, sources=(Source(tab.name, sheet.header.line, places),))


def _unread_sheet(name: str, read: Collection[str], file: str) -> Problem:
    message = (
        f"The sheet {quoted(name)} looks like a list of cards, but is not read. If they should "
        f"count, move them to {quoted(next(iter(read)))}, or to a visible sheet named after "
        "their type."
    )
    return Problem("unread-sheet", message, "warning", file)


def _with_type(sheet: Sheet, type_: str, schemas: Sequence[Schema]) -> Sheet:
    """The sheet's own type for each card that states none."""
    header, index = sheet.header, COMMON_HEADERS.locate(sheet.header.cells).get(TYPE.name)
    if index is None:
        index = max(len(row.cells) for row in (header, *sheet.rows))
        header = header.with_cell(index, TYPE.name)
    rows = (
        row if row.cell(index) or is_divider(row, schemas) else row.with_cell(index, type_)
        for row in sheet.rows
    )
    return replace(sheet, header=header, rows=tuple(rows))


def _stacked(sheets: dict[str, Sheet], spare: Sequence[str], known: Headers) -> Sheet:
    """One table of all their columns, whose rows say which sheet they are on."""
    columns: dict[tuple[str, int], tuple[int, str]] = {}
    rows: list[Row] = []
    above: list[Row] = []
    problems: list[Problem] = []
    sources: list[Source] = []
    for name, sheet in sheets.items():
        keys = [known.plain_name_of(cell) or header_key(cell) for cell in sheet.header.cells]
        for column, index in known.locate(sheet.header.cells).items():
            keys[index] = column
        problems += (replace(p, sheet=name) for p in map(sheet.overflow, sheet.rows) if p)
        places = [
            columns.setdefault((key, keys[:index].count(key)), (len(columns), header))[0]
            for index, (key, header) in enumerate(zip(keys, sheet.header.cells, strict=True))
        ]
        sources += (at._replace(places=tuple(places[: len(at.places)])) for at in sheet.sources)
        rows += (row.rearranged(places)._replace(sheet=name) for row in sheet.rows)
        above += (row.rearranged(places)._replace(sheet=name) for row in sheet.above)
        problems += (replace(problem, sheet=name) for problem in sheet.problems)
    first = next(iter(sheets.values()))
    header = first.header._replace(cells=tuple(header for _, header in columns.values()))
    found = tuple(rows), tuple(above), tuple(problems), tuple(spare)
    return Sheet(first.file, header, *found, sources=tuple(sources))
