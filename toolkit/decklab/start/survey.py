"""What a designer's sheet shows of their game: its cards, and what each column is for."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from unicodedata import category, normalize

from decklab.effects.names import one_of
from decklab.errors import InputError
from decklab.formats.files import refusal
from decklab.formats.tables.card_sheets import card_sheet
from decklab.formats.tables.reader import sheet_in
from decklab.formats.tables.sheet import Row, Sheet
from decklab.formats.tables.skipped_rows import Marks
from decklab.formats.tables.unread_columns import is_unplayed, might_matter
from decklab.formats.tables.workbook import is_workbook, read_workbook
from decklab.model.cells import is_blank
from decklab.model.escaping import quoted
from decklab.model.headers import COMMON_COLUMNS, COMMON_HEADERS, NAME, RARITY, Headers, header_key
from decklab.model.limits import MAX_STAT
from decklab.model.numbers import whole_number
from decklab.model.schema import TEXT_COLUMNS, CardType, Column, Schema
from decklab.rulebook.declaring import can_name_a_column
from decklab.rulebook.limits import MAX_STATS
from decklab.start.vocabulary import COLOURS, HEADERS, TYPES

ColumnRoles = Mapping[str, int | None]
"""For some roles, the index of the column that has it, or None if no column does."""

_STATS = "cost", "attack", "health", "defense", "points"
_ROLES = Headers(Column(role, "text", words) for role, words in HEADERS.items())
_OURS = Headers((*COMMON_COLUMNS, RARITY, *TEXT_COLUMNS))
_SYMBOLS = re.compile(r"(\d{0,2})([A-Z]{0,9})")
_PAIR = re.compile(r"([^/]+)/([^/]+)")
_JOINERS = "'’-"
_STATS_FOR_KEYWORDS = 8


@dataclass(eq=False)
class Entry:
    """A card's row. `cells` are its values by the rulebook's names, wherever they came from."""

    row: Row
    name: str
    type_line: str
    type: str = ""
    cells: dict[str, str] = field(default_factory=dict)

    def number(self, stat: str | None) -> int | None:
        return number_in(self.cells.get(stat or "", ""))


def number_in(text: str) -> int | None:
    with suppress(ValueError):
        return whole_number(text, -MAX_STAT, MAX_STAT)
    return None


def name_in(text: str) -> str:
    """Its words, without a remark in brackets."""
    head = re.split(r"[(\[]", normalize("NFC", text))[0]
    kept = "".join(at if category(at)[0] in "LM" or at in _JOINERS else " " for at in head)
    return " ".join(filter(None, (word.strip(_JOINERS) for word in kept.split())))


def provisional(types: Sequence[str]) -> Schema:
    """Enough of a game to find the table, and to read its type lines."""
    columns = tuple(Column(role, "text", words) for role, words in HEADERS.items())
    return Schema("", "", columns, tuple(map(CardType, types)), ())


def read_any_game(data: bytes, file: str) -> Sheet:
    """A workbook's sheet of stats that has no `type` column is named after its type."""

    def is_of_one_type(cells: Sequence[str]) -> int:
        found = COMMON_HEADERS.locate(cells).keys() | _ROLES.locate(cells).keys()
        return NAME.name in found and "type" not in found and bool(found & {*_STATS, "pair"})

    tabs = read_workbook(data, file) if is_workbook(data) else ()
    types = [word.title() for word in TYPES]
    types += (one_of(tab.name) for tab in tabs if sheet_in(tab.rows, file, is_of_one_type))
    sheet = card_sheet(data, file, [provisional(types)])
    faults = (*sheet.problems, *filter(None, map(sheet.overflow, sheet.rows)))
    if errors := [problem for problem in faults if problem.severity == "error"]:
        raise InputError(*errors)
    return sheet


class Survey:
    """`roles` name the cost, the attack, the faction and so on, where the sheet has them.

    `added` are the columns that the copy will gain, each with what it holds. `guessed_role` is one
    that no header names. `chosen` overrules the headers, and `columns` is how it all came out.
    """

    def __init__(self, sheet: Sheet, chosen: ColumnRoles | None = None) -> None:
        self._chosen, self.columns, self._indices = chosen or {}, dict[str, int](), dict[str, int]()
        self.sheet, self.positions = sheet, COMMON_HEADERS.locate(sheet.header.cells)
        marks = Marks(sheet, self.positions.get("status"))
        rows = (row for row in sheet.rows if not marks.of(row))
        name, type_ = self.positions["name"], self.positions["type"]
        self.entries = [
            Entry(row, row.cell(name), row.cell(type_))
            for row in rows
            if row.cell(name) and name_in(row.cell(type_))
            if len(set(row.cells) - {""}) > 1  # Or it is a heading, merged across the table.
        ]
        if not self.entries:
            message = "There is no card under the header. Each needs a name and a type."
            raise refusal("no-cards", message, sheet.file, sheet.header.line)
        self.roles: dict[str, str] = {}
        self.stats: list[str] = []
        self.labels: list[str] = []
        self.colours: dict[str, str] = {}
        self.added: dict[str, str] = {}
        self._taken = set(self.positions.values())
        self._taken.update(n for n, header in enumerate(sheet.header.cells) if is_unplayed(header))
        self._check_chosen()
        self._find_stats()
        self._find_labels()
        self.keyword_columns = list(self._columns("keywords"))
        self.text_columns = list(self._columns("text"))
        self._find_other_stats()
        self.guessed_role = self._complete_pair()

    def cells(self, index: int) -> list[str]:
        cells = (entry.row.cell(index) for entry in self.entries)
        return ["" if is_blank(cell, NAME) else cell for cell in cells]

    def fill(self, column: str, cells: Sequence[str], holding: str = "") -> None:
        """With `holding`, it is a column that the sheet lacks."""
        for entry, cell in zip(self.entries, cells, strict=True):
            entry.cells[column] = cell
        if holding:
            self.added[column] = holding

    def _mostly(self, index: int, fits: Callable[[str], object]) -> bool:
        filled = list(filter(None, self.cells(index)))
        return 2 * sum(bool(fits(cell)) for cell in filled) > len(filled)

    @property
    def free_columns(self) -> dict[int, str]:
        """The headers of those that could be given a role."""
        own = set(self.positions.values())
        return {n: at for n, at in enumerate(self.sheet.header.cells) if at and n not in own}

    def _check_chosen(self) -> None:
        indices = [index for index in self._chosen.values() if index is not None]
        for index in indices:
            if index not in self.free_columns:
                raise InputError("The sheet has no such column.")
            if indices.count(index) > 1:
                raise InputError(
                    f"The column {quoted(self.free_columns[index])} can mean only one thing."
                )
        self._taken.update(indices)

    def _columns(self, role: str, fits: Callable[[str], object] = bool) -> Iterator[int]:
        for index in (
            self._as_chosen(role, fits) if role in self._chosen else self._headed(role, fits)
        ):
            self.columns.setdefault(role, index)
            yield index

    def _as_chosen(self, role: str, fits: Callable[[str], object]) -> Iterator[int]:
        if (index := self._chosen[role]) is None:
            return
        if not self._mostly(index, fits):
            header, kind = (
                quoted(self.free_columns[index]),
                "numbers" if role in _STATS else "words",
            )
            raise InputError(
                f"The column {header} cannot be the {role}, since it holds too few {kind}."
            )
        yield index

    def _headed(self, role: str, fits: Callable[[str], object]) -> Iterator[int]:
        keys = [header_key(name_in(header)) for header in self.sheet.header.cells]
        for index in (n for word in HEADERS[role] for n, key in enumerate(keys) if key == word):
            if index not in self._taken and self._mostly(index, fits):
                self._taken.add(index)
                yield index

    def _declare(self, names: list[str], index: int, otherwise: str = "") -> str:
        """Under its own header if that can be a name, and else in a new column."""
        header = self.sheet.header.cells[index]
        name = name_in(header)
        is_own = can_name_a_column(name) and bool(Headers([Column(name, "text")]).name_of(header))
        name = name if is_own else otherwise
        if name and header_key(name) not in map(header_key, (*self.stats, *self.labels)):
            names.append(name)
            self._indices[name] = index
            self.fill(name, self.cells(index), "" if is_own else f'played in place of "{header}"')
        return name

    def _find_stats(self) -> None:
        for role in _STATS:
            fits = _cost_in if role == "cost" else _is_number
            if (index := next(self._columns(role, fits), None)) is None:
                continue
            if role == "cost" and any(set(_cost_in(at) or ()) - {role} for at in self.cells(index)):
                self._split_costs(index)
            else:
                self.roles[role] = self._declare(self.stats, index, role)
        index = next(self._columns("pair", _PAIR.fullmatch), None)
        if index is not None and not self.roles.keys() & {"attack", "health", "defense"}:
            second = "defense" if "def" in self.sheet.header.cells[index].lower() else "health"
            for part, role in enumerate(("attack", second), 1):
                halves = [_PAIR.sub(rf"\{part}", cell).strip() for cell in self.cells(index)]
                self._add_stat(role, halves, index)
                self.roles[role] = role

    def _split_costs(self, index: int) -> None:
        """A cost that cannot be split stays as it is, for the reader to refuse."""
        cells = self.cells(index)
        costs = [_cost_in(cell) or {} for cell in cells]
        totals = [str(cost.get("cost", cell)) for cost, cell in zip(costs, cells, strict=True)]
        self._add_stat("cost", totals, index)
        self.roles["cost"] = "cost"
        for symbol in dict.fromkeys(key for cost in costs for key in cost if key != "cost"):
            name = self.colours[symbol] = COLOURS[symbol][0] if symbol in COLOURS else symbol
            self._add_stat(name, [str(cost.get(symbol, "")) for cost in costs], index)

    def _add_stat(self, name: str, cells: Sequence[str], index: int) -> None:
        self.stats.append(name)
        self.fill(name, cells, f'played in place of "{self.sheet.column_name(index)}"')

    def _find_labels(self) -> None:
        for role in "faction", "label":
            for index in self._columns(role, lambda cell: not _is_number(cell)):
                if name := self._declare(self.labels, index):
                    self.roles.setdefault(role, name)

    def _find_other_stats(self) -> None:
        self._taken.update(list(self._columns("quantity")))
        for index, header in enumerate(self.sheet.header.cells):
            cells = list(filter(None, self.cells(index)))
            is_free = not (index in self._taken or _OURS.name_of(header) or _OURS.guess_for(header))
            has_room = len(self.stats) < MAX_STATS - _STATS_FOR_KEYWORDS
            is_stat = cells and all(map(_is_number, cells)) and might_matter(header, cells)
            if is_free and has_room and is_stat:
                self._declare(self.stats, index)

    def _complete_pair(self) -> str:
        """As in Power and Hull: the one unknown stat of just the cards that have the known one."""

        def bearers(stat: str) -> list[bool]:
            return [bool(entry.cells[stat]) for entry in self.entries]

        known = [role for role in ("attack", "health", "defense") if role in self.roles]
        if len(known) != 1:
            return ""
        others = set(self.stats).difference(self.roles.values(), self.colours.values())
        fitting = [stat for stat in others if bearers(stat) == bearers(self.roles[known[0]])]
        role = "health" if known == ["attack"] else "attack"
        if len(fitting) != 1 or role in self._chosen:
            return ""
        self.roles[role], self.columns[role] = fitting[0], self._indices[fitting[0]]
        return role


def _is_number(text: str) -> bool:
    return number_in(text) is not None


def _cost_in(text: str) -> dict[str, int] | None:
    """For "2RR" or "{2}{R}{R}", a cost of 4, of which 2 are R."""
    if (number := number_in(text)) is not None:
        return {"cost": number}
    found = _SYMBOLS.fullmatch(re.sub(r"[{}\s]", "", text))
    if not text or not found or "X" in text:
        return None
    return {"cost": int(found[1] or 0) + len(found[2])} | {at: text.count(at) for at in found[2]}
