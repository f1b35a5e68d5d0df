"""A card file with the cells in which a pool differs from it, and with the pool's cards alone."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from decklab.errors import InputError
from decklab.formats.editing import CannotRewriteError
from decklab.formats.editing.delimited import edited_text
from decklab.formats.editing.table_edit import CardCell, CardRow, TableEdit
from decklab.formats.editing.workbook.editor import EditedWorkbook, open_book
from decklab.formats.pool_reader import with_card_file
from decklab.formats.tables.card_table import CardTable, table_of
from decklab.formats.tables.sheet import Source
from decklab.model.card import TAGS, Card
from decklab.model.pool import Pool
from decklab.model.spelling import fold

_IDENTITY = "id", "name", "type"
_NOT_WHOLE = "it would not read back as these cards"


class EditedFile(NamedTuple):
    """`losses` are sentences on the formulas that it no longer has. `followed` are the cards' new
    values that their formulas give, by id and column."""

    data: bytes
    losses: Sequence[str] = ()
    followed: Mapping[CardCell, str] = {}


def edited_card_file(data: bytes, pool: Pool, typed_over: Collection[CardCell] = ()) -> EditedFile:
    """`data` is the file that the pool was read from, before its cards were changed.

    A formula that is `typed_over` is replaced, even by the result that it has stored.
    """
    read = table_of(pool)
    tables = _tables(read, pool, typed_over)
    if not read.sheet.delimiter:
        return _edited_workbook(data, tables, pool)
    edited = edited_text(data, read.sheet.delimiter, tables[0])
    if _differences(edited, pool) != {}:
        raise CannotRewriteError(_NOT_WHOLE)
    return EditedFile(edited)


def card_formulas(data: bytes, pool: Pool) -> set[CardCell]:
    """The cards' cells that a formula fills."""
    read = table_of(pool)
    if read.sheet.delimiter:
        return set()
    formulas = open_book(data).contents().sources()
    return {
        (row.id, column)
        for table in _tables(read, pool, ())
        for line, row in table.kept.items()
        for column, index in table.columns.items()
        if (table.sheet, line, index + 1) in formulas
    }


def _edited_workbook(data: bytes, tables: Sequence[TableEdit], pool: Pool) -> EditedFile:
    """A card's formula that gives nothing playable makes way for the value that the pool has."""
    new = {row.id for table in tables for row in table.added}
    fixed: set[CardCell] = set()
    while True:
        book = EditedWorkbook(data, tables, fixed)
        # Decks go by a card's identity, and a new card's cells were all typed.
        unfit = book.unknown | {at for at in book.followed if at[0] in new or at[1] in _IDENTITY}
        if not unfit:
            found = _differences(book.data, pool)
            if found is not None and found.keys() <= book.followed:
                return EditedFile(book.data, book.losses, found)
            unfit = book.followed
        if unfit <= fixed:
            raise CannotRewriteError(_NOT_WHOLE)
        fixed |= unfit


def _differences(data: bytes, pool: Pool) -> dict[CardCell, str] | None:
    """What the file gives where it differs from the pool. None if it gives other cards."""
    try:
        cards = with_card_file(pool, data).by_id
    except InputError:
        return None
    if cards.keys() != pool.by_id.keys():
        return None
    # A label is spelled as on its first card, which may now be another.
    labels = {column.name for column in pool.schema.columns if column.kind == "label"} | {"rarity"}
    return {
        (card.id, name): "" if value is None else str(value)
        for card in pool.cards
        if card != cards[card.id]
        for (name, value), own in zip(
            cards[card.id].to_dict().items(), card.to_dict().values(), strict=True
        )
        if value != own and not (name in labels and fold(str(value)) == fold(str(own)))
    }


def _tables(read: CardTable, pool: Pool, typed_over: Collection[CardCell]) -> list[TableEdit]:
    sheet = read.sheet
    tables = {source.name: _on_sheet(source, read) for source in sheet.sources}
    tables = tables or {"": TableEdit("", sheet.header.line, dict(read.positions))}
    first, rows = next(iter(tables)), {row.place: row for row in sheet.rows}
    for (name, line), old in read.cards.items():
        if card := pool.by_id.get(old.id):
            changed = list(_changes(old, card, rows[name, line].cell(read.positions["type"])))
            changed += (column for card_id, column in typed_over if card_id == card.id)
            tables[name or first].kept[line] = CardRow(card.id, card.name, card.to_dict(), changed)
        else:
            tables[name or first].removed.append(line)
    implied = {name: kind.name for name in tables if (kind := read.schema.type_of_group(name))}
    homes = Counter((card.type, name or first) for (name, _), card in read.cards.items())
    known = {card.id for card in read.cards.values()}
    for card in (card for card in pool.cards if card.id not in known):
        home = max(tables, key=lambda at: (homes[card.type, at], implied.get(at) == card.type))
        unsaid = {"id": card.name, "type": implied.get(home)}
        changed = [
            name
            for name, value in card.to_dict().items()
            if name in tables[home].columns or value != unsaid.get(name)
        ]
        tables[home].added.append(CardRow(card.id, card.name, card.to_dict(), changed))
    return list(tables.values())


def _on_sheet(source: Source, read: CardTable) -> TableEdit:
    own = {place: index for index, place in enumerate(source.places)}
    columns = {name: own[place] for name, place in read.positions.items() if place in own}
    return TableEdit(source.name, source.header_line, columns)


def _changes(old: Card, new: Card, type_cell: str) -> Iterator[str]:
    before = old.to_dict()
    changed = [name for name, value in new.to_dict().items() if value != before[name]]
    yield from changed
    # In "Creature - Demon" one cell holds both.
    if {"type", TAGS} & set(changed) and any(fold(tag) in fold(type_cell) for tag in old.tags):
        yield from ("type", TAGS)
