"""Reads each row as a card, and says what is wrong with it."""

import re
from collections.abc import Collection, Container, Mapping, Sequence
from dataclasses import replace

from decklab.errors import Problem
from decklab.formats.tables.late_columns import late_positions, notes_on_prose, without_late
from decklab.formats.tables.sheet import Place, Row, Sheet
from decklab.formats.tables.type_column import (
    OWN_GAME_HINT,
    as_token,
    before_dash,
    how_to_add,
    type_line,
)
from decklab.formats.tables.unread_columns import unread_column_warnings
from decklab.model.card import TAGS, Card
from decklab.model.cells import Labels, Value, failed_formula, is_blank, read_cell
from decklab.model.escaping import quoted, some_of
from decklab.model.headers import COMMON_COLUMNS, FOR_ANY_CARD, LIMIT, RARITY, Headers
from decklab.model.rarities import are_rarities
from decklab.model.schema import CardType, Schema
from decklab.model.spelling import did_you_mean, fold, nearest, one_line

DRAFT_HINT = 'To skip an unfinished card, write "draft" in a column headed "status".'
_COMMENT_MARKS = ("# ", "//")
_DELIMITER = re.compile("[,;\t]")


def identity(row: Row, positions: Mapping[str, int]) -> tuple[str, str]:
    name = one_line(row.cell(positions["name"]))
    return one_line(row.cell(positions.get("id"))) or name, name


class RowReader:
    """Reads one table's rows, collecting their cards and problems."""

    def __init__(
        self,
        sheet: Sheet,
        rows: Sequence[Row],
        schema: Schema,
        schemas: Sequence[Schema],
        ignored: Container[object],
    ) -> None:
        headers = Headers((*COMMON_COLUMNS, RARITY, *without_late(schema).columns))
        self.schema = schema
        self.positions = headers.locate(sheet.header.cells) | late_positions(sheet, rows, schema)
        self.guessed: list[str] = []
        self._misfits: dict[str, int] = {}
        for index, name in enumerate(map(headers.guess_for, sheet.header.cells)):
            if name and name in ignored:
                self._misfits.setdefault(name, index)
            elif name and self.positions.setdefault(name, index) == index:
                self.guessed.append(name)
        self.cards: dict[Place, Card] = {}
        self.problems = list(sheet.repeated_columns(headers))
        self._sheet = sheet
        self._games = {key: game for game in schemas for key in game.types_by_name}
        self._type_words: dict[str, Row] = {}
        self._has_tags = any(column.name == TAGS for column in schema.columns)
        self._sound: list[tuple[Card, Row]] = []
        self._labels = Labels()
        self._id_rows: dict[str, Row] = {}
        self._absent: dict[str, CardType] = {}

    def is_comment(self, row: Row) -> bool:
        return row.cells[0].startswith(_COMMENT_MARKS) and self._type_key(row) not in self._games

    def read(self, rows: Sequence[Row], marking: Collection[int]) -> None:
        """`marking` are the columns that say which cards are left out."""
        self._find_rarities(rows)
        for row in self._sheet.above:
            if self._type_key(row) in self._games and row.cell(self.positions["name"]):
                message = f"{quoted(row.cell(self.positions['name']))} is above the header row."
                self._error("above-header", f"{message} Move the header to the top.", row, "name")
        for row in rows:
            self._read_row(row)
        self._check_names()
        self._note_spaced_tags()
        for column, card_type in self._absent.items():
            self._report_absent(column, card_type)
        if not rows and all(problem.severity != "error" for problem in self._sheet.problems):
            message = "There is no finished card under the header. Add a row for each card."
            self._error("no-cards", message, self._sheet.header, None)
        if words := self._type_words:
            fate = "only tags" if self._has_tags else "ignored"
            message = f"These words beside a type are {fate}: {some_of(list(words))}."
            first = next(iter(words.values()))
            self._add(Problem("type-words", message, "note", column="type"), first)
        if self._absent:
            return  # An unread column may be the missing one.
        understood = *marking, *self._misfits.values()
        self.problems += unread_column_warnings(
            self._sheet, rows, without_late(self.schema), self.positions, understood
        )
        self.problems += notes_on_prose(self._sheet, rows, self.schema, self.positions)

    def _find_rarities(self, rows: Sequence[Row]) -> None:
        """Under a header such as "Tier", they are told by their names."""
        for index in range(len(self._sheet.header.cells)):
            if RARITY.name not in self.positions and index not in self.positions.values():
                cells = {row.cell(index) for row in rows}
                if are_rarities([cell for cell in cells if not is_blank(cell, RARITY)]):
                    self.positions[RARITY.name] = index
                    note = Problem("rarities", "Read as the rarities.", "note", column=RARITY.name)
                    self._add(note, self._sheet.header)

    def _type_key(self, row: Row) -> str:
        text = row.cell(self.positions["type"])
        return fold(before_dash(text) if self._has_tags and fold(text) not in self._games else text)

    def _read_row(self, row: Row) -> None:
        if misshapen := self._sheet.overflow(row) or self._swallowed_rows(row):
            # Its cells are out of place, so anything said about them would mislead.
            self.problems.append(misshapen)
            return
        card_id, name = identity(row, self.positions)
        self._check_identity(row, card_id, name)
        types, words, tags = type_line(row.cell(self.positions["type"]), self.schema)
        if len(types) != 1:
            self._report_type(row, types)
            return
        (card_type,) = types
        for word in words if self._has_tags else words + tags:
            self._type_words.setdefault(word, row)
        values, is_sound = self._read_values(row, card_type)
        limit, rarity = values.pop(LIMIT.name), values.pop(RARITY.name)
        card = Card(
            card_id,
            name,
            card_type.name,
            values,
            limit if isinstance(limit, int) else None,
            rarity if isinstance(rarity, str) else None,
        )
        if self._has_tags and (words or tags):
            card = card.with_value(TAGS, ", ".join(dict.fromkeys([*words, *tags, *card.tag_names])))
        card = self.cards[row.place] = as_token(card, tags, self.schema)
        problems = list(self.schema.check_card(card)) if is_sound else []
        for problem in problems:
            self._add(problem, row)
        if is_sound and all(problem.severity != "error" for problem in problems):
            self._sound.append((card, row))

    def _check_names(self) -> None:
        rows = {card.id: row for card, row in self._sound}
        sound = [card for card, _ in self._sound]
        lacking = self.schema.check_names(sound, list(self.cards.values()))
        for card, problem in (*lacking, *self.schema.check_together(sound)):
            self._add(problem, rows[card.id])

    def _note_spaced_tags(self) -> None:
        """Whether "Demon Lord" is one tag or two matters only if a text asks for one word."""
        columns = [column.name for column in self.schema.columns if column.kind == "text"]
        texts = " ".join(card.text(column) for card, _ in self._sound for column in columns)
        words = set(re.findall(r"[\w'-]+", fold(re.sub(r'"[^"]* [^"]*"', "", texts))))
        for card, row in self._sound:
            typed, tags = card.text(TAGS), card.tags
            if tags[1:] and typed == " ".join(tags) and words.intersection(map(fold, tags)):
                message = (
                    f"Tags such as {quoted(typed)} are read as {some_of(tags)}. If that is one "
                    "tag, put a comma after it."
                )
                self._add(Problem("spaced-tags", message, "note", column=TAGS), row)
                return

    def _read_values(self, row: Row, card_type: CardType) -> tuple[dict[str, Value], bool]:
        values: dict[str, Value] = {}
        is_sound = True
        for column in (*self.schema.columns, *FOR_ANY_CARD):
            index = self.positions.get(column.name)
            value, problem = read_cell(row.cell(index), column, card_type, self._labels)
            values[column.name] = value
            if problem is None:
                continue
            is_sound = is_sound and problem.severity != "error"
            if index is None:
                self._absent.setdefault(column.name, card_type)
            else:
                self._add(problem, row)
        return values, is_sound

    def _swallowed_rows(self, row: Row) -> Problem | None:
        """Two stray quotes make one valid cell of all the rows between them."""
        lines = ",".join(row.cells).split("\n")
        cards = [line for line in lines if self._looks_like_a_card(line)] if lines[1:] else []
        if len(cards) < 2:
            return None
        message = (
            f"The quote that opens this cell runs on into {quoted(cards[1])}, which looks like "
            "another card. Close it on its own line."
        )
        index = next(index for index, cell in enumerate(row.cells) if "\n" in cell)
        return self._sheet.problem("unclosed-quote", message, row, index)

    def _looks_like_a_card(self, line: str) -> bool:
        row = Row(0, tuple(_DELIMITER.split(line)))
        is_typed = self._type_key(row) in self.schema.types_by_name
        return is_typed and len(row.cells) > len(self.positions) // 2

    def _check_identity(self, row: Row, card_id: str, name: str) -> None:
        for column in ("id", "name", "status"):
            if failure := failed_formula(row.cell(self.positions.get(column))):
                self._add(replace(failure, column=column), row)
        if not fold(name):
            self._error("missing-value", f"The card has no name. {DRAFT_HINT}", row, "name")
        elif (first := self._id_rows.setdefault(card_id, row)).place != row.place:
            has_id = bool(row.cell(self.positions.get("id")))
            line = f"{first.line} of {quoted(first.sheet)}" if first.sheet else first.line
            message = (
                f"The {'id' if has_id else 'name'} {quoted(card_id)} is also on line {line}. "
                'Give each card its own value in a column headed "id", or remove one row.'
            )
            self._error("duplicate-id", message, row, "id" if has_id else "name")

    def _report_type(self, row: Row, types: Sequence[CardType]) -> None:
        text = row.cell(self.positions["type"])
        if types:
            both = " and ".join(kind.name for kind in types)
            self._error("unknown-type", f"{quoted(text)} is {both}. Keep one type.", row, "type")
            return
        if other := self._games.get(fold(text)):
            message = (
                f"{quoted(text)} is a type of {other.title}, but other cards here are of "
                f"{self.schema.title}. Keep each game in a pool of its own."
            )
            self._error("mixed-games", message, row, "type")
            return
        games = [self.schema] if self.cards else dict.fromkeys(self._games.values())
        names = [kind.name for game in games for kind in game.types]
        fault = f"{quoted(text)} is not a card type." if text else "The card has no type."
        hint = did_you_mean(nearest(text, names))
        message = f"{fault}{hint} The types are {', '.join(names)}."
        if text and not hint:
            message += f" {how_to_add(self.schema, 'under [types]')}"
        code = "unknown-type" if text else "missing-value"
        self._error(code, f"{message} {DRAFT_HINT}", row, "type")

    def _report_absent(self, column: str, card_type: CardType) -> None:
        used = set(self.positions.values())
        unused = (cell for index, cell in enumerate(self._sheet.header.cells) if index not in used)
        similar = nearest(column, unused)
        mend = f"Rename {quoted(similar)} if that is it." if similar else "Add one."
        message = f'No column is headed "{column}", which every {card_type.name} needs. {mend}'
        message += f" {OWN_GAME_HINT}" * (not self.schema.rulebook)
        self._error("missing-column", f"{message} {DRAFT_HINT}", self._sheet.header, column)

    def _error(self, code: str, message: str, row: Row, column: str | None) -> None:
        self.problems.append(self._located(Problem(code, message, column=column), row))

    def _add(self, problem: Problem, row: Row) -> None:
        """Add a problem with one of the card's values."""
        if problem.severity == "error":
            problem = replace(problem, message=f"{problem.message} {DRAFT_HINT}")
        self.problems.append(self._located(problem, row))

    def _located(self, problem: Problem, row: Row) -> Problem:
        index = self.positions.get(problem.column or "")
        column = problem.column if index is None else self._sheet.column_name(index)
        return replace(
            problem, file=self._sheet.file, line=row.line, column=column, sheet=row.sheet
        )
