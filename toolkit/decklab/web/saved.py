"""A pool's files as they were at one moment. Edits are made against these, whatever comes later."""

from base64 import b64decode, b64encode
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from decklab.errors import InputError
from decklab.formats import Json
from decklab.formats.decks.reader import read_decks
from decklab.formats.files import read_bytes
from decklab.formats.pool_reader import with_card_file
from decklab.model.pool import Deck, Pool
from decklab.studies.roster import named_apart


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
    def from_json(cls, stored: Json, pool: Pool) -> "SavedPool":
        """With the rules that the pool has today."""
        files = {name: b64decode(content) for name, content in stored["files"].items()}
        pool = replace(pool, path=_card_file(pool).with_name(stored["cards"]))
        return cls(with_card_file(pool, files[stored["cards"]]), files)

    def to_json(self) -> Json:
        files = {name: b64encode(content).decode() for name, content in self.files.items()}
        return {"cards": self.card_file, "files": files}

    @property
    def folder(self) -> Path:
        return _card_file(self.pool).parent

    @property
    def card_file(self) -> str:
        return _card_file(self.pool).name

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
