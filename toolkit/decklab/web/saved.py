"""A pool's files as they were at one moment. Edits are made against these, whatever comes later."""

import hashlib
import tomllib
from base64 import b64decode, b64encode
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from decklab.errors import InputError
from decklab.formats.balance_table import parted, read_balance
from decklab.formats.decks.reader import read_decks
from decklab.formats.editing.card_file import card_formulas
from decklab.formats.editing.table_edit import CardCell
from decklab.formats.encodings import decode
from decklab.formats.files import read_bytes
from decklab.formats.folders import RULEBOOK_FILE, RULES_FILE
from decklab.formats.pool_reader import with_card_file
from decklab.formats.tables.card_table import table_of
from decklab.games.opening import script_of
from decklab.games.registry import all_games
from decklab.model.card import Card
from decklab.model.pool import Deck, Pool
from decklab.model.rules import default_rules
from decklab.model.spelling import one_line
from decklab.rulebook.schema import rulebook_schema
from decklab.studies.roster import named_apart


@dataclass(frozen=True)
class StoredFiles:
    """The card file's name, and every file in base64."""

    cards: str
    files: Mapping[str, str]


@dataclass(frozen=True)
class SavedPool:
    """`files` are by their paths within `folder`."""

    pool: Pool
    files: Mapping[str, bytes]

    @classmethod
    def of(cls, pool: Pool) -> "SavedPool":
        files = files_of(pool)
        # Read again, since the file may have been saved in between.
        return cls(with_card_file(pool, files[_card_file(pool).name]), files)

    @classmethod
    def from_stored(
        cls, stored: StoredFiles, pool: Pool, rules: Mapping[str, object]
    ) -> "SavedPool":
        """`pool` is today's, and `rules` are those that override the file's."""
        files = {name: b64decode(content) for name, content in stored.files.items()}
        written, book = (
            decode(b"".join(data for name, data in files.items() if name.lower() == file), file)
            for file in (RULES_FILE, RULEBOOK_FILE)
        )
        path = _card_file(pool).with_name(stored.cards)
        # No stored Python is ever run: today's stands for it.
        schema = (
            rulebook_schema(book, script=script_of(pool))
            if book
            else all_games()[pool.schema.game].schema
        )
        pool = replace(pool, schema=schema, cards=(), path=path, rules=default_rules(schema))
        options, table = parted(tomllib.loads(written), schema)
        pool = with_card_file(pool.with_rules(options).with_rules(rules), files[stored.cards])
        return cls(replace(pool, balance=read_balance(table, pool)), files)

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
        return card_formulas(self.files[self.card_file], self.pool)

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


def _card_file(pool: Pool) -> Path:
    assert pool.path
    return pool.path
