"""A card file with the cells in which a pool differs from it, and its new cards."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from decklab.errors import InputError
from decklab.formats.editing import CannotRewriteError
from decklab.formats.editing.delimited import DelimitedGrid, Value
from decklab.formats.editing.workbook import SheetGrid, Workbook
from decklab.formats.pool_reader import with_card_file
from decklab.formats.tables.card_table import CardTable
from decklab.formats.tables.sheet import Source
from decklab.model.card import Card
from decklab.model.pool import Pool


@dataclass
class _Table:
    """The file's cards, or one sheet's. `implied` is the type that the sheet is named for."""

    grid: DelimitedGrid | SheetGrid
    header_line: int
    columns: dict[str, int]
    implied: str | None = None

    def placed(self, values: Mapping[str, Value]) -> dict[int, Value]:
        for name in values:
            if name not in self.columns:
                self.columns[name] = self.grid.add_column(self.header_line, name)
        return {self.columns[name]: value for name, value in values.items()}

    def add(self, card: Card) -> None:
        values = {name: value for name, value in card.to_dict().items() if value is not None}
        if "id" not in self.columns and card.id == card.name:
            del values["id"]
        if "type" not in self.columns and card.type == self.implied:
            del values["type"]
        self.grid.add_row(self.placed(values))


def edited_card_file(data: bytes, pool: Pool) -> bytes:
    """`data` is the file that the pool was read from, before its cards were changed."""
    read = pool._source
    assert isinstance(read, CardTable)
    sheet, writer = read.sheet, _writer(data, read)
    if isinstance(writer, DelimitedGrid):
        tables = [_Table(writer, sheet.header.line, dict(read.positions))]
    else:
        tables = [_on_sheet(writer, source, read) for source in sheet.sources]
    _edit(dict(zip([at.name for at in sheet.sources] or [""], tables, strict=True)), read, pool)
    edited = writer.encoded()
    try:
        is_whole = with_card_file(pool, edited).by_id == pool.by_id
    except InputError:
        is_whole = False
    if not is_whole:
        raise CannotRewriteError(
            "it would not read back as these cards, as happens when they come from formulas"
        )
    return edited


def _writer(data: bytes, read: CardTable) -> DelimitedGrid | Workbook:
    if not read.sheet.delimiter:
        return Workbook(data)
    lines = [read.sheet.header.line, *(line for _, line in read.cards)]
    return DelimitedGrid(data, read.sheet.file, read.sheet.delimiter, lines)


def _on_sheet(book: Workbook, source: Source, read: CardTable) -> _Table:
    own = {place: index for index, place in enumerate(source.places)}
    columns = {name: own[place] for name, place in read.positions.items() if place in own}
    implied = read.schema.type_of_group(source.name)
    return _Table(
        book.grid(source.name), source.header_line, columns, implied.name if implied else None
    )


def _edit(tables: Mapping[str, _Table], read: CardTable, pool: Pool) -> None:
    first = next(iter(tables))
    homes = Counter((card.type, sheet or first) for (sheet, _), card in read.cards.items())
    for (sheet, line), old in read.cards.items():
        before, table = old.to_dict(), tables[sheet or first]
        changed = {k: v for k, v in pool.by_id[old.id].to_dict().items() if v != before[k]}
        for index, value in table.placed(changed).items():
            table.grid.set(line, index, value)
    known = {card.id for card in read.cards.values()}
    for card in pool.cards:
        if card.id not in known:
            tables[max(tables, key=lambda name: homes[card.type, name])].add(card)
