"""A pool's files as they were at one moment. Edits are made against these, whatever comes later."""

import hashlib
from base64 import b64decode, b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from decklab.errors import InputError
from decklab.formats.decks.reader import read_decks
from decklab.formats.editing.card_file import card_formulas
from decklab.formats.editing.table_edit import CardCell
from decklab.formats.encodings import decode
from decklab.formats.files import read_bytes
from decklab.formats.folders import RULEBOOK_FILE, RULES_FILE
from decklab.formats.pool_reader import with_card_file
from decklab.formats.tables.card_table import table_of
from decklab.model.card import Card
from decklab.model.limits import MAX_TEXT
from decklab.model.pool import Deck, Pool
from decklab.model.spelling import one_line
from decklab.studies.roster import named_apart
from decklab.web.renaming import Renames
from decklab.web.rereading import RuleTexts, reread

_MOST_UNPLAYED = 12


@dataclass(frozen=True)
class StoredFiles:
    """The card file's name, and every file in base64."""

    cards: str
    files: Mapping[str, str]


@dataclass(frozen=True)
class SavedPool:
    """`files` are by their paths within `folder`. `overrides` are the command line's rules.

    With `rewritten` rules, `pool` is what those make of the saved cards, which follow any new
    names. `files` stay as they were.
    """

    pool: Pool
    files: Mapping[str, bytes]
    overrides: Mapping[str, object] = field(default_factory=dict)
    rewritten: RuleTexts = field(default_factory=dict)
    _original: "SavedPool | None" = None
    _followed: bytes | None = None

    @classmethod
    def of(cls, pool: Pool, overrides: Mapping[str, object] | None = None) -> "SavedPool":
        files = files_of(pool)
        # Read again, since the file may have been saved in between.
        return cls(with_card_file(pool, files[_card_file(pool).name]), files, overrides or {})

    @classmethod
    def from_stored(
        cls, stored: StoredFiles, pool: Pool, rules: Mapping[str, object]
    ) -> "SavedPool":
        """`pool` is today's, and `rules` are those that override the file's."""
        files = {name: b64decode(content) for name, content in stored.files.items()}
        pool = replace(pool, path=_card_file(pool).with_name(stored.cards))
        return cls(
            reread(pool, lambda _: files[stored.cards], _rule_texts(files), rules), files, rules
        )

    @property
    def original(self) -> "SavedPool":
        """Under its saved rules."""
        return self._original or self

    def under(self, rewritten: RuleTexts) -> "SavedPool":
        """With other texts in its files of rules. Raises InputError if the cards do not fit."""
        if rewritten == self.rewritten:
            return self
        original = self.original
        if not rewritten:
            return original
        texts = {**original.rule_texts, **rewritten}
        data = original.card_data

        def followed(new: Pool) -> bytes:
            nonlocal data
            data = Renames.between(original.pool, new).in_card_file(data, original.pool, new)
            return data

        pool = reread(original.pool, followed, texts, self.overrides)
        return SavedPool(pool, self.files, self.overrides, rewritten, original, data)

    @property
    def card_data(self) -> bytes:
        """What `pool` was read from."""
        return self._followed or self.files[self.card_file]

    @cached_property
    def renames(self) -> Renames:
        return Renames.between(self.original.pool, self.pool)

    @cached_property
    def rule_texts(self) -> RuleTexts:
        """A `rules.toml` that is not there is an empty one."""
        return {**_rule_texts(self.files), **self.rewritten}

    def to_stored(self) -> StoredFiles:
        files = {name: b64encode(content).decode() for name, content in self.files.items()}
        return StoredFiles(self.card_file, files)

    @property
    def folder(self) -> Path:
        return _card_file(self.pool).parent

    @property
    def card_file(self) -> str:
        return _card_file(self.pool).name

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(ascii(sorted(self.files.items())).encode()).hexdigest()

    @cached_property
    def ids(self) -> set[str]:
        """Those in the file, on rows that are skipped too. Any other card's id is its name."""
        table = table_of(self.pool)
        return {one_line(row.cell(table.positions.get("id"))) for row in table.sheet.rows} - {""}

    @cached_property
    def unplayed_cells(self) -> dict[str, dict[str, str]]:
        """What else each card's row says, such as its text in prose, by id and header."""
        table = table_of(self.pool)
        rows, read = {row.place: row for row in table.sheet.rows}, set(table.positions.values())
        others = [n for n in range(len(table.sheet.header.cells)) if n not in read][:_MOST_UNPLAYED]
        return {
            card.id: {
                table.sheet.column_name(n): text[:MAX_TEXT]
                for n in others
                if (text := rows[place].cell(n).strip())
            }
            for place, card in table.cards.items()
        }

    @cached_property
    def prose_columns(self) -> set[str]:
        """The headers of those that hold rules which are not played."""
        return {at.column for at in self.pool.warnings if at.column and at.code == "not-simulated"}

    def with_cards(self, cards: Mapping[str, Card]) -> Pool:
        """Only these, by their saved ids. Each keeps its row of the file, whatever its new id."""
        rows = {
            place: replace(old, id=cards[old.id].id if old.id in cards else "")
            if cards.get(old.id) is not old
            else old
            for place, old in table_of(self.pool).cards.items()
        }
        table = replace(table_of(self.pool), cards=rows)
        return replace(self.pool, cards=tuple(cards.values()), _source=table)

    @cached_property
    def formulas(self) -> set[CardCell]:
        return card_formulas(self.card_data, self.pool)

    def name_of(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix()

    @cached_property
    def decks(self) -> dict[str, Deck]:
        return self.decks_under(self.pool)

    def decks_under(self, pool: Pool) -> dict[str, Deck]:
        """A file that cannot be read gives an empty deck that says why."""
        decks = []
        for name in (name for name in self.files if "/" in name):
            path = self.folder / name
            try:
                decks += read_decks(self.files[name], path, pool)
            except InputError as error:
                decks.append(Deck(path.stem, pool, {}, path, problems=error.problems))
        return {deck.name: deck for deck in named_apart(decks)}


def files_of(pool: Pool) -> dict[str, bytes]:
    """As they are on the disk now."""
    folder = _card_file(pool).parent
    return {path.relative_to(folder).as_posix(): read_bytes(path) for path in pool.input_files()}


def _rule_texts(files: Mapping[str, bytes]) -> dict[str, str]:
    own = (name for name in files if name.lower() in (RULEBOOK_FILE, RULES_FILE))
    return {RULES_FILE: ""} | {name.lower(): decode(files[name], name) for name in own}


def _card_file(pool: Pool) -> Path:
    assert pool.path
    return pool.path
