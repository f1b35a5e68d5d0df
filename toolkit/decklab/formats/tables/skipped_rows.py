"""Rows of a card table that are not played: drafts, cut cards, headings, totals and blank forms."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from decklab.errors import Problem, Severity
from decklab.formats.tables.sheet import NO, YES, Row, Sheet
from decklab.model.cells import UNCALCULATED, is_blank
from decklab.model.escaping import some_of
from decklab.model.headers import header_key
from decklab.model.schema import Schema
from decklab.model.spelling import fold

DRAFT, CUT = "drafts", "cut"

_DRAFT = re.compile(r"draft|borrador|rascunho")
_CUT = re.compile(
    r"cut|removed|deleted|retired|scrapped|rejected|dropped|cancell?ed|deprecated|obsolete|archived"
    r"|banned|disabled|excluded|unused|(eliminad|descartad|retirad|removid|cortad)[ao]"
)
_FINISHED = re.compile(
    r"done|final|finished|ready|ok|approved|active|live|released|published|complete|new|keep"
    r"|(play ?)?test(ed|ing)?|(list|pront|terminad|apr[ou][bv]ad|ac?tiv)[ao]"
)
_INCLUDED = re.compile(r"included?|enabled|in(the)?(set|game|pool|use)")
_TOTAL = re.compile(r"(sub)?tota(l|ls|les|is)|sum|suma|soma|averages?|avg|promedio")
_SMALL_WORDS = ("grand", "of", "all", "and", "card", "cards", "de", "cartas")
_ORNAMENT = re.compile(r"^[=~*#_\[-]|:$")
_NUMBER = re.compile(rf"[\d\W]*|{UNCALCULATED}")
_FILLER = re.compile(r"0|\W+")
_DELIMITER = re.compile("[,;\t|]")


def means_cut(text: str) -> bool:
    return bool(_CUT.fullmatch(fold(text).strip(".!")))


class Marks:
    """A status such as "draft" or "cut", and columns of yes and no such as "Cut?" or "Include"."""

    def __init__(self, sheet: Sheet, status: int | None) -> None:
        self._sheet, self._status = sheet, status
        self.answers = {
            index: NO if _INCLUDED.fullmatch(key) else YES
            for index, key in enumerate(map(header_key, sheet.header.cells))
            if _INCLUDED.fullmatch(key) or _CUT.fullmatch(key)
            if all(fold(row.cell(index)) in ("", *YES, *NO) for row in sheet.rows)
        }

    def of(self, row: Row) -> str | None:
        if _DRAFT.fullmatch(fold(status := row.cell(self._status))):
            return DRAFT
        is_out = any(fold(row.cell(index)) in words for index, words in self.answers.items())
        return CUT if is_out or means_cut(status) else None

    def doubts(self, played: Sequence[Row]) -> Iterator[Problem]:
        statuses = dict.fromkeys(row.cell(self._status) for row in played)
        if odd := [text for text in statuses if text and not _FINISHED.fullmatch(fold(text))]:
            message = f'Cards marked {some_of(odd)} are played. "draft" or "cut" leaves one out.'
            yield self._sheet.problem("status", message, self._sheet.header, self._status, "note")


def is_divider(row: Row, schemas: Sequence[Schema]) -> bool:
    """Whether it reads as "Creatures (12)" or "Total, 40, 52" do."""
    label, *rest = filter(None, row.cells)
    words = [word for word in re.findall(r"[^\W\d_]+", fold(label)) if word not in _SMALL_WORDS]
    is_known = words and all(
        _TOTAL.fullmatch(word)
        # "Trap" may be a card, and "Traps" is not.
        or (word.endswith("s") and any(schema.type_of_group(word) for schema in schemas))
        for word in words
    )
    return bool(is_known) and all(map(_NUMBER.fullmatch, rest))


def without_dividers(
    sheet: Sheet, rows: Sequence[Row], schema: Schema, positions: Mapping[str, int]
) -> tuple[list[Row], list[Problem]]:
    """The other rows, and a word on these. A name alone may be a heading, or an idea for a card."""

    def doubt(row: Row) -> Severity | None:
        label, *rest = filter(None, row.cells)
        type_ = row.cell(positions["type"])
        if not _NUMBER.fullmatch(type_) and (type_ != label or fold(type_) in schema.types_by_name):
            return None
        if is_divider(row, [schema]):
            return "note"
        # A row that was typed with another separator is one cell too.
        if rest or label != row.cell(positions["name"]) or len(_DELIMITER.findall(label)) > 1:
            return None
        return "note" if label.isupper() or _ORNAMENT.search(label) else "warning"

    doubts = {row: severity for row in rows if (severity := doubt(row))}
    problems = []
    for severity, advice in ("note", ""), ("warning", " If one is a card, give it a type."):
        if own := [row for row in doubts if doubts[row] == severity]:
            labels = some_of([next(filter(None, row.cells)) for row in own])
            message = f"Passed over as headings or totals: {labels}.{advice}"
            problems.append(sheet.problem("divider", message, own[0], None, doubts[own[0]]))
    return [row for row in rows if row not in doubts], problems


def without_placeholders(
    sheet: Sheet, rows: Sequence[Row], schema: Schema, positions: Mapping[str, int]
) -> tuple[list[Row], list[Problem]]:
    """The other rows, and a note. A nameless row with values of its own is an unfinished card."""

    def values_of(row: Row) -> tuple[str, ...]:
        cells = ((row.cell(positions.get(c.name)), c) for c in schema.columns if c.kind != "label")
        return tuple(
            "" if is_blank(cell, column) or _FILLER.fullmatch(cell) else cell
            for cell, column in cells
        )

    nameless = {
        row: values_of(row)
        for row in rows
        if not row.cell(positions["name"]) and not sheet.overflow(row)
    }
    times = Counter(nameless.values())
    waiting = {
        row: None for row, values in nameless.items() if not any(values) or times[values] > 1
    }
    if not waiting:
        return list(rows), []
    count = "1 row has" if len(waiting) == 1 else f"{len(waiting):,} rows have"
    message = f"{count} no name and only prefilled cells. Such a row is skipped."
    note = sheet.problem("placeholder", message, next(iter(waiting)), None, "note")
    return [row for row in rows if row not in waiting], [note]
