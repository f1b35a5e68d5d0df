"""A table of one game's cards: which game it is, and which of its rows are cards."""

from collections.abc import Collection, Container, Mapping, Sequence
from dataclasses import dataclass

from decklab.errors import Problem
from decklab.formats.files import refusal
from decklab.formats.tables.row_reader import RowReader, identity
from decklab.formats.tables.sheet import Place, Sheet
from decklab.formats.tables.skipped_rows import CUT, Marks, without_dividers, without_placeholders
from decklab.formats.tables.type_column import refuse_another_game, schema_of
from decklab.model.card import Card, Draft
from decklab.model.escaping import quoted
from decklab.model.headers import COMMON_HEADERS
from decklab.model.limits import MAX_POOL_CARDS
from decklab.model.pool import Pool
from decklab.model.schema import Schema


@dataclass(frozen=True)
class CardTable:
    """A table, where its columns are, and the card that was read from each row.

    `guessed` are the columns whose header is only a guess.
    """

    sheet: Sheet
    schema: Schema
    positions: Mapping[str, int]
    cards: Mapping[Place, Card]
    drafts: tuple[Draft, ...]
    guessed: Collection[str] = ()


def table_of(pool: Pool) -> CardTable:
    """For a pool that was read from a file."""
    assert isinstance(pool._source, CardTable)
    return pool._source


def read_cards(
    sheet: Sheet, schemas: Sequence[Schema], ignored: Container[object] = ()
) -> tuple[CardTable, list[Problem]]:
    """Read every row. The cards are complete only if none of the problems is an error.

    `ignored` may hold the names of columns that are not to be guessed, and the mark `CUT`.
    """
    positions = COMMON_HEADERS.locate(sheet.header.cells)
    marks = Marks(sheet, positions.get("status"))
    marked = {row: mark for row in sheet.rows if (mark := marks.of(row)) and mark not in ignored}
    drafts = {row: Draft(*identity(row, positions), row.line) for row in marked}
    rows = [row for row in sheet.rows if row not in marked]
    reader = RowReader(sheet, rows, schema_of(rows, positions["type"], schemas), schemas, ignored)
    rows = [row for row in rows if not reader.is_comment(row)]
    rows, dividers = without_dividers(sheet, rows, reader.schema, reader.positions)
    rows, placeholders = without_placeholders(sheet, rows, reader.schema, reader.positions)
    refuse_another_game(sheet, rows, positions["type"], schemas)
    if len(rows) > MAX_POOL_CARDS:
        message = f"{len(rows):,} cards are over the limit of {MAX_POOL_CARDS:,}. Split the pool."
        raise refusal("limit", message, sheet.file, rows[MAX_POOL_CARDS].line)
    reader.read(rows, marks.answers)
    problems = [*sheet.problems, *dividers, *placeholders, *reader.problems]
    problems += () if CUT in ignored else marks.doubts(rows)
    for mark in dict.fromkeys(marked.values()):
        own = (draft for row, draft in drafts.items() if marked[row] == mark)
        listed = ", ".join(f"{quoted(draft.name)} (line {draft.line})" for draft in own)
        problems.append(Problem("draft", f"Skipped as {mark}: {listed}.", "note", sheet.file))
    read = reader.positions, reader.cards, tuple(drafts.values()), reader.guessed
    return CardTable(sheet, reader.schema, *read), sorted(problems, key=sheet.order_of)
