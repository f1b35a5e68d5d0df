"""The copy of a designer's sheet. No cell of a card changes: what we need goes in new columns."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

from decklab.effects.names import Names
from decklab.effects.parser import parse_effect, parse_keywords, parse_requirement
from decklab.effects.scanner import EffectError
from decklab.formats.editing import CannotRewriteError
from decklab.formats.editing.delimited import edited_text
from decklab.formats.editing.table_edit import CardRow, TableEdit, Value
from decklab.formats.editing.workbook.editor import EditedWorkbook
from decklab.formats.files import refusal
from decklab.formats.tables.sheet import Place, Source
from decklab.model.headers import COMMON_COLUMNS, Headers
from decklab.rulebook.card_text import EFFECT, KEYWORDS, REQUIRES
from decklab.rulebook.schema import RulebookSchema
from decklab.start.keywords import Keywords
from decklab.start.survey import Survey, number_in

SET_ASIDE = "{} as written"


def add_texts(survey: Survey, keywords: Keywords, schema: RulebookSchema) -> list[str]:
    """Gives the columns of keywords and effects what we can read. Names the cards with prose."""
    headers, cells = Headers(schema.columns), survey.sheet.header.cells
    guessed = {headers.guess_for(at) or "": index for index, at in [*enumerate(cells)][::-1]}
    positions = guessed | headers.locate(cells)

    def reads(parse: Callable[[str, Names], object], *texts: str) -> bool:
        try:
            return all(parse(text, schema.book.names) is not None for text in texts)
        except EffectError:
            return False

    def is_read(column: str, parse: Callable[[str, Names], object]) -> bool:
        return column in positions and reads(parse, *survey.cells(positions[column]))

    if REQUIRES in positions and not is_read(REQUIRES, parse_requirement):
        survey.fill(REQUIRES, [""] * len(survey.entries), "for you to fill")
    wordings = keywords.wordings
    # Only in a column of keywords may one with no meaning yet have a number.
    has_numbers = any(use.number for at in wordings for use in at.leading if use not in at.listed)
    has_list = is_read(KEYWORDS, parse_keywords) and not has_numbers
    is_ours = is_read(EFFECT, parse_effect) and not has_numbers
    if is_ours and survey.text_columns == [positions[EFFECT]]:
        wordings = [replace(wording, leading=[], rest=[]) for wording in wordings]
    if not has_list and (KEYWORDS in positions or any(at.leading for at in wordings)):
        lists = [keywords.text_of(at.listed + at.leading) for at in wordings]
        survey.fill(KEYWORDS, lists, "the keywords that were found")
    effects = [
        [keywords.text_of([use for use in at.leading if use not in at.listed]) * has_list]
        + [text for text in at.rest if reads(parse_effect, text)]
        for at in wordings
    ]
    prose = [
        entry.name
        for entry, wording in zip(survey.entries, wordings, strict=True)
        if not reads(parse_effect, *wording.rest)
    ]
    is_misread = EFFECT in positions and not is_ours
    if prose or is_misread or any(map(any, effects)):
        survey.fill(EFFECT, ["; ".join(filter(None, at)) for at in effects], "for you to fill")
    return prose


def in_the_way(survey: Survey, schema: RulebookSchema) -> dict[int, str]:
    """The sheet's columns that would be taken for an added one, and their new headers."""
    headers = Headers((*COMMON_COLUMNS, *schema.columns))
    own = enumerate(survey.sheet.header.cells)
    return {n: SET_ASIDE.format(at) for n, at in own if headers.plain_name_of(at) in survey.added}


def mark_of(survey: Survey) -> tuple[str, str]:
    """A new column, and the word in it that leaves a card out."""
    return ("include", "no") if "status" in survey.positions else ("status", "draft")


def copy_of(data: bytes, survey: Survey, schema: RulebookSchema, out: Collection[Place]) -> bytes:
    """The rows that are `out` are marked so."""
    sheet = survey.sheet
    values: dict[Place, dict[str, Value]] = {row.place: {} for row in sheet.rows}
    for entry in survey.entries:
        values[entry.row.place] |= {name: _typed(entry.cells[name]) for name in survey.added}
    for place in out:
        values[place].update([mark_of(survey)])
    if not any(values.values()):
        return data
    whole = Source("", sheet.header.line, tuple(range(len(sheet.header.cells))))
    renamed = in_the_way(survey, schema)
    tables = [_edit_of(source, values, renamed) for source in sheet.sources or [whole]]
    try:
        if sheet.delimiter:
            return edited_text(data, sheet.delimiter, tables[0])
        return EditedWorkbook(data, tables, ()).data
    except CannotRewriteError as reason:
        message = f"A copy of this cannot be given the columns that it needs, since {reason}."
        raise refusal("unreadable-file", f"{message} Save it as CSV.", sheet.file) from None


def _edit_of(
    source: Source, values: Mapping[Place, dict[str, Value]], renamed: Mapping[int, str]
) -> TableEdit:
    """The sheet's own columns go by their numbers, and its header is edited as one more row."""
    rows = {line: own for (name, line), own in values.items() if name in (None, source.name)}
    columns = {str(index): index for index in range(len(source.places))}
    if headers := [(str(n), renamed[at]) for n, at in enumerate(source.places) if at in renamed]:
        rows[source.header_line] = dict(headers)
    kept = {line: CardRow("", "", own, list(own)) for line, own in rows.items()}
    return TableEdit(source.name, source.header_line, columns, kept)


def _typed(text: str) -> Value:
    number = number_in(text)
    return text if number is None else number
