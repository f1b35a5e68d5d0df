"""Reading a faulty table again without the parts that it can do without.

Those are columns whose header is only a guess, further sheets, and the later rows of merged cells.
Earlier releases passed over all three, so a fault in one of them must not lock a pool out.
"""

from collections.abc import Sequence
from dataclasses import replace

from decklab.errors import Problem
from decklab.formats.tables.card_table import DRAFT_HINT, CardTable, read_cards
from decklab.formats.tables.sheet import Row, Sheet
from decklab.model.escaping import quoted
from decklab.model.schema import Schema


def read_leniently(sheet: Sheet, schemas: Sequence[Schema]) -> tuple[CardTable, list[Problem]]:
    """As `read_cards`, but faults in such parts are warnings, if the rest has none."""
    table, problems = read_cards(sheet, schemas)
    errors = [problem for problem in problems if problem.severity == "error"]
    if not errors:
        return table, problems
    guessed = {sheet.column_name(table.positions[name]): name for name in table.guessed}
    misfits = {e.column: e for e in errors[::-1] if e.column in guessed}
    errors = [error for error in errors if error.column not in misfits]
    spare = {e.sheet: e for e in errors[::-1] if e.sheet in sheet.spare_sheets}
    merged = {row.place for row in sheet.rows if row.merged}
    unmerged = {(e.sheet, e.line): e for e in errors[::-1] if (e.sheet, e.line) in merged}
    if not (misfits or spare or unmerged):
        return table, problems

    def plain(row: Row) -> Row:
        return row.blanked(row.merged) if row.place in unmerged else row

    rows = tuple(plain(row) for row in sheet.rows if row.sheet not in spare)
    ignored = [name for header, name in guessed.items() if header in misfits]
    second, remaining = read_cards(replace(sheet, rows=rows), schemas, ignored)
    if any(problem.severity == "error" for problem in remaining):
        return (second, remaining) if misfits and not (spare or unmerged) else (table, problems)
    warnings = [
        *(_column_warning(misfits[header], guessed[header]) for header in guessed.keys() & misfits),
        *(_warning(e, "unread-sheet", "No card of this sheet is read.") for e in spare.values()),
        *(
            _warning(e, "merged-cell", "This row's merged cells are read as blank.")
            for e in unmerged.values()
        ),
    ]
    others = [problem for problem in remaining if problem.column not in misfits]
    return second, sorted([*warnings, *others], key=sheet.order_of)


def _column_warning(error: Problem, column: str) -> Problem:
    code = "unknown-column" if error.code == "bad-number" else "not-simulated"
    return _warning(
        error, code, f"The column is ignored, since it does not read as {quoted(column)}."
    )


def _warning(error: Problem, code: str, outcome: str) -> Problem:
    message = f"{outcome} {error.message.removesuffix(f' {DRAFT_HINT}')}"
    return replace(error, code=code, message=message, severity="warning")
