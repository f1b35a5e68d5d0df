"""Gives a pool its decks: from its folder, from other files and from standard input."""

from pathlib import Path

from decklab.formats.decks.reader import read_decks
from decklab.formats.files import is_file, read_bytes, read_standard_input
from decklab.formats.folders import deck_files, python_beside, rulebook_beside, rules_file
from decklab.model.pool import Deck, DeckSource, Pool

_STANDARD_INPUT = "-"


class DeckFiles(DeckSource):
    """Looks at the disk at every call, so that a pool sees the decks saved since it was read."""

    def own_files(self, pool: Pool) -> dict[str, Path]:
        return deck_files(pool.folder) if pool.folder else {}

    def read(self, pool: Pool, file: str | Path) -> list[Deck]:
        if str(file) == _STANDARD_INPUT:
            return read_decks(read_standard_input(), None, pool)
        return read_decks(read_bytes(Path(file)), Path(file), pool)

    def can_read(self, file: str | Path) -> bool:
        return str(file) == _STANDARD_INPUT or is_file(Path(file))

    def input_files(self, pool: Pool) -> list[Path]:
        rules = rules_file(pool.folder) if pool.folder else None
        book = rulebook_beside(pool.path) if pool.path and pool.schema.rulebook else None
        files = pool.path, book, book and python_beside(book), rules, *self.own_files(pool).values()
        return [path for path in files if path]
