"""Reading a faulty table again without the parts whose meaning was only inferred.

A column headed "Ability" may hold prose, a sheet named "Spells" a copy, and a merged cell mere
layout. A fault in one of them is a warning, since pools that hold such things must open.
"""

from collections.abc import Sequence
from dataclasses import replace

from decklab.errors import Problem
from decklab.formats.tables.card_table import CardTable, read_cards
from decklab.formats.tables.row_reader import DRAFT_HINT
from decklab.formats.tables.sheet import Sheet
from decklab.formats.tables.skipped_rows import CUT
from decklab.model.schema import Schema


def read_leniently(sheet: Sheet, schemas: Sequence[Schema]) -> tuple[CardTable, list[Problem]]:
    table, problems = read_cards(sheet, schemas)
    guessed = {sheet.column_name(table.positions[name]): name for name in table.guessed}
    merged = {row.place for row in sheet.rows if row.merged}
    dropped: dict[object, Problem] = {}
    for error in _errors(problems)[::-1]:
        if error.column in guessed:
            outcome = f'The column is ignored, since it does not read as "{guessed[error.column]}"'
            dropped[guessed[error.column]] = _warning(error, "not-simulated", outcome)
        elif error.sheet in sheet.spare_sheets:
            dropped[error.sheet, None] = _warning(error, "unread-sheet", "This sheet is not read")
        elif (place := (error.sheet, error.line)) in merged:
            dropped[place] = _warning(error, "merged-cell", "The row's merged cells count as blank")
    if dropped:
        kept = (row for row in sheet.rows if (row.sheet, None) not in dropped)
        rows = (row.blanked(row.merged) if row.place in dropped else row for row in kept)
        table, problems = read_cards(replace(sheet, rows=tuple(rows)), schemas, dropped)
    if (errors := _errors(problems)) and table.drafts:
        # Another card may still create or name one that is marked as cut.
        whole, remarks = read_cards(table.sheet, schemas, {*dropped, CUT})
        if not _errors(remarks):
            outcome = "The cards marked as cut are played all the same, or this would be an error"
            table, problems = whole, [_warning(errors[0], "cut-needed", outcome), *remarks]
    return table, sorted([*dropped.values(), *problems], key=sheet.order_of)


def _errors(problems: Sequence[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.severity == "error"]


def _warning(error: Problem, code: str, outcome: str) -> Problem:
    message = f"{outcome}: {error.message.removesuffix(f' {DRAFT_HINT}')}"
    return replace(error, code=code, message=message, severity="warning")
