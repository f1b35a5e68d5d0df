"""What people put in and around a table: a second row of headers, and totals or notes beside it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, zip_longest

from decklab.formats.tables.sheet import Row, Sheet, column_letters
from decklab.model.headers import Headers


def with_second_header_row(sheet: Sheet, headers: Headers) -> Sheet:
    """Under a group's heading, such as "Stats", the next row heads the group's columns."""
    if not sheet.rows:
        return sheet
    upper, lower = sheet.header, sheet.rows[0]
    name = headers.locate(upper.cells).get("name")
    is_no_card = lower.cell(name) in ("", upper.cell(name))
    if not (is_no_card and headers.locate(lower.cells).keys() - headers.locate(upper.cells).keys()):
        return sheet
    # "Attack" over "base" stays "Attack".
    cells = tuple(
        above if not below or (headers.name_of(above) and not headers.name_of(below)) else below
        for above, below in zip_longest(upper.cells, lower.cells, fillvalue="")
    )
    return replace(sheet, header=upper._replace(cells=cells), rows=sheet.rows[1:])


def without_side_tables(sheet: Sheet, headers: Headers) -> Sheet:
    """Past an empty column, cells with no header or with a repeated one are not the cards'."""
    blocks = {block: set(headers.locate(_part(sheet.header, block))) for block in _blocks(sheet)}
    own = max(blocks, key=lambda block: ("name" in blocks[block], len(blocks[block])))
    for block, columns in blocks.items():
        # A second list of cards beside the first is no side table, and must not be dropped.
        repeats = columns & blocks[own] and not columns >= blocks[own]
        is_unheaded = block.stop > len(sheet.header.cells) and not columns
        if block != own and (repeats or is_unheaded):
            sheet = _without(sheet, block)
    return sheet


def _blocks(sheet: Sheet) -> Iterator[range]:
    """The runs of columns that empty ones part."""
    rows = (sheet.header, *sheet.rows)
    filled = {index for row in rows for index, cell in enumerate(row.cells) if cell}
    for is_filled, run in groupby(range(max(filled) + 1), filled.__contains__):
        if is_filled:
            indices = list(run)
            yield range(indices[0], indices[-1] + 1)


def _part(row: Row, block: range) -> Sequence[str]:
    return row.cells[block.start : block.stop]


def _without(sheet: Sheet, block: range) -> Sheet:
    first, last = column_letters(block[0]), column_letters(block[-1])
    columns = f"Column {first} stands" if first == last else f"Columns {first} to {last} stand"
    message = f"{columns} apart from the cards, past an empty one. Nothing there is read."
    top = next(row for row in (sheet.header, *sheet.rows) if any(_part(row, block)))
    rows = (row.blanked(block) for row in sheet.rows)
    return replace(
        sheet,
        header=sheet.header.blanked(block),
        rows=tuple(row for row in rows if row.cells),
        problems=(*sheet.problems, sheet.problem("side-table", message, top, None, "note")),
    )
