"""Warnings about columns that are ignored, but that a designer may believe to be simulated."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from decklab.errors import Problem
from decklab.formats.tables.sheet import Row, Sheet
from decklab.formats.tables.skipped_rows import means_cut
from decklab.formats.tables.type_column import how_to_add
from decklab.model.cells import is_blank
from decklab.model.escaping import quoted
from decklab.model.headers import (
    COMMON_COLUMNS,
    FOR_ANY_CARD,
    NAME,
    RARITY,
    STATUS,
    Headers,
    header_key,
)
from decklab.model.schema import Schema
from decklab.model.spelling import fold, nearest

_RULES_HEADER = re.compile(
    r"effect|efecto|efeito|abilit|habilidad|rule|regla|regra|keyword|oracle|descri[pc]|^texto?$"
    r"|requir|requisit"
)
_DECORATION_HEADER = re.compile(r"flavou?r|lore|^art|illustr|ilustr|image|ambient")
# Any other column is named, since it may be a rule that the designer believes to be played.
_BOOKKEEPING = re.compile(
    r"(collector|set|serial|row)?(n|no|nr|num|number|numero|index|row)|(set|expansion)(name|code)?"
    r"|edition|version|rev(ision)?|year|page|(sort)?order|unnamed\d*|not[ae]s?"
)
_REMARKS = re.compile(
    rf"{_DECORATION_HEADER.pattern}|not[ae]s?$|comm?ent|remark|todo|feedback|author|autor|design"
    r"|credit|copyright|date|creat(ed|or)|modified|changed|url|link|file|path|picture|photo|icon"
)
_AMOUNT = re.compile(r"[-+]?\d+([.,]\d+)?")
_MOST_NAMED = 30
_RULES_WORD = re.compile(
    r"\b(when(ever)?|draws?|destroys?|discards?|deals?|gains?|heals?|damage|each turn|can ?not"
    r"|can't|cuando|roba|destruye|descarta|inflige|quando|compre|destrua|descarte|dano)\b"
)
_FEWEST_PROSE_WORDS = 3


def unread_column_warnings(
    sheet: Sheet,
    rows: Sequence[Row],
    schema: Schema,
    positions: Mapping[str, int],
    understood: Collection[int],
) -> Iterator[Problem]:
    """At most one warning for each column that is neither at one of `positions` nor understood."""
    known = *schema.columns, *FOR_ANY_CARD, STATUS
    absent = [each.name for each in known if each.name not in positions]
    headers = Headers((*COMMON_COLUMNS, RARITY, *schema.columns))
    unplayed = []
    for index, header in enumerate(sheet.header.cells):
        is_settled = index in positions.values() or index in understood or is_unplayed(header)
        filled = [] if is_settled else [row for row in rows if not is_blank(row.cell(index), NAME)]
        if not filled or headers.plain_name_of(header) or headers.name_of(header) in ("name", "id"):
            continue
        place, ignored = sheet.header, f"The column {quoted(header)} is ignored"
        if schema.rulebook:  # The text to quote is one that is still to be said in `effect`.
            effect = positions.get("effect")
            filled.sort(key=lambda row: (bool(row.cell(effect)), -len(row.cell(index))))
        if prose := _first_prose(filled, index, header_key(header)):
            place, text = prose, quoted(prose.cell(index))
            message = f"Rules text such as {text} is not simulated. {_advice(schema, positions)}"
        elif (taken := headers.guess_for(header) or "") in positions:
            other = quoted(sheet.column_name(positions[taken]))
            message = f"{ignored}, since {other} is read as {taken}."
        elif meant := _misspelt(header, absent):
            message = f'{ignored}. Head it "{meant}" if that is meant.'
        elif cut := next((row for row in filled if means_cut(row.cell(index))), None):
            place, text = cut, quoted(cut.cell(index))
            message = f'A card marked {text} here is played. Mark it in a column headed "status".'
        else:
            unplayed += [index] * might_matter(header, [row.cell(index) for row in filled])
            continue
        code = "not-simulated" if prose else "unknown-column"
        yield sheet.problem(code, message, place, index, "warning")
    for start in range(0, len(unplayed), _MOST_NAMED):
        names = [quoted(sheet.column_name(index)) for index in unplayed[start:][:_MOST_NAMED]]
        subject, it = ("columns {} are", "them") if names[1:] else ("column {} is", "it")
        message = (
            f"The {subject.format(', '.join(names))} not played: {schema.title} has no rule for "
            f'{it}, so no result takes {it} into account. If that is meant, add "(not played)" to '
            f"the header. {how_to_add(schema, 'among the stats of a type, or in cards.labels')}"
        )
        yield sheet.problem("not-simulated", message, sheet.header, None, "warning")


def is_unplayed(header: str) -> bool:
    """Whether the designer has said so."""
    return header_key(header).endswith("notplayed")


def might_matter(header: str, cells: Sequence[str]) -> bool:
    """Numbers under "Lore" or "Credits" are a stat. Under no header, they may number the rows."""
    key, are_amounts = header_key(header), all(map(_AMOUNT.fullmatch, cells))
    if not key:
        return are_amounts and len(set(cells)) < len(cells)
    return not _BOOKKEEPING.fullmatch(key) and (are_amounts or not _REMARKS.search(key))


def _misspelt(header: str, names: Sequence[str]) -> str | None:
    # Held to more than other suggestions are, since most extra columns are meant to be extra.
    key = header_key(header)
    return nearest(key, (n for n in names if n[:1] == key[:1] and abs(len(n) - len(key)) <= 1))


def _first_prose(rows: Sequence[Row], index: int, key: str) -> Row | None:
    if _DECORATION_HEADER.search(key):
        return None
    if _RULES_HEADER.search(key):
        return rows[0]
    return next((row for row in rows if _reads_like_rules(row.cell(index))), None)


def _reads_like_rules(text: str) -> bool:
    return text.count(" ") >= _FEWEST_PROSE_WORDS - 1 and bool(_RULES_WORD.search(fold(text)))


def _advice(schema: Schema, positions: Mapping[str, int]) -> str:
    if schema.rulebook:
        return (
            'The column is ignored: only "keywords", "effect" and "requires" can hold rules. Once '
            'they say it all, add "(not played)" to its header.'
        )
    texts = [column.name for column in schema.columns if column.kind == "text"]
    if names := [f'"{name}"' for name in texts or positions.keys() & {"effect"}]:
        return f"The column is ignored: only {' and '.join(names)} can hold rules."
    return f"The column is ignored: {schema.title} cards are played by their numbers alone."
