"""Cards follow a keyword, a type or a stat that the rulebook has renamed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Self

from decklab.effects.names import Names, plural
from decklab.effects.parser import pieces_of
from decklab.errors import InputError
from decklab.formats.editing import CannotRewriteError
from decklab.formats.editing.card_file import edited_card_file
from decklab.formats.editing.delimited import with_headers
from decklab.formats.tables.card_table import table_of
from decklab.games.registry import game_of
from decklab.model.card import Card
from decklab.model.card_edits import Cells
from decklab.model.escaping import some_of
from decklab.model.pool import Pool
from decklab.model.spelling import fold
from decklab.rulebook.card_text import EFFECT, KEYWORDS, REQUIRES


@dataclass(frozen=True)
class Renames:
    """Each has the new names by the old. `words` are those of the old rulebook."""

    keywords: Mapping[str, str]
    types: Mapping[str, str]
    stats: Mapping[str, str]
    words: Names

    @classmethod
    def between(cls, old: Pool, new: Pool) -> Self:
        was, now = game_of(old).book, game_of(new).book
        keywords, types = _paired(was.keywords, now.keywords), _paired(was.types, now.types)
        stats = _paired(dict.fromkeys(was.names.stats), dict.fromkeys(now.names.stats))
        # A stat that the sheet has a column for is another stat, and no new name.
        headers = set(map(fold, table_of(old).sheet.header.cells))
        renamed = {before: name for before, name in stats if fold(name) not in headers}
        return cls(dict(keywords), dict(types), renamed, was.names)

    @property
    def pairs(self) -> list[tuple[str, str]]:
        return [*self.keywords.items(), *self.types.items(), *self.stats.items()]

    def in_cells(self, cells: Cells) -> dict[str, str]:
        return {self.stats.get(at, at): self._in_cell(at, text) for at, text in cells.items()}

    def in_card_file(self, data: bytes, old: Pool, new: Pool) -> bytes:
        """`old` was read from it. `new` has the new rules, and no cards yet."""
        if not self.pairs:
            return data
        table = table_of(old)
        headers = {
            at: self.stats[name] for name, at in table.positions.items() if name in self.stats
        }
        if headers and not table.sheet.delimiter:
            raise InputError(
                f"The studio cannot rename a workbook's column. Rename {some_of(list(self.stats))} "
                "in the sheet and in game.toml, once your edits here are saved."
            )
        if headers:
            data = with_headers(data, table.sheet.delimiter, table.sheet.header.line, headers)
        table = replace(
            table,
            positions={self.stats.get(name, name): at for name, at in table.positions.items()},
            cards={place: self._in_columns(card, new) for place, card in table.cards.items()},
        )
        cards = tuple(self._in_texts(table.cards[place]) for place in table.cards)
        if cards == tuple(table.cards.values()):
            return data
        names = some_of([name for name, _ in self.pairs])
        try:
            written = edited_card_file(data, replace(new, cards=cards, _source=table))
        except CannotRewriteError:
            raise InputError(f"The cards' file cannot follow the new name of {names}.") from None
        if written.losses:
            raise InputError(f"The cards cannot follow {names}.", *written.losses)
        return written.data

    def _in_columns(self, card: Card, new: Pool) -> Card:
        values = {self.stats.get(name, name): value for name, value in card.values.items()}
        return replace(card, values={at.name: values.get(at.name) for at in new.schema.columns})

    def _in_texts(self, card: Card) -> Card:
        values = {
            column: self._in_cell(column, value) if isinstance(value, str) else value
            for column, value in card.values.items()
        }
        return replace(card, type=self._in_cell("type", card.type), values=values)

    def _in_cell(self, column: str, text: str) -> str:
        if column == "type":
            return self.types.get(text, text)
        if not text or column not in (EFFECT, REQUIRES, KEYWORDS):
            return text
        # By the grammar's sorts of word, since "attack" may be a stat or a trigger.
        plurals = {old: plural(new) for old, new in self.types.items()}
        new = {"KEYWORD": self.keywords, "TYPE": self.types, "TYPES": plurals, "STAT": self.stats}
        for piece in reversed(pieces_of(text, self.words, column)):
            meant = piece.meaning if isinstance(piece.meaning, str) else ""
            if name := new.get(piece.word, {}).get(meant):
                text = text[: piece.start] + name + text[piece.end :]
        return text


def _paired(old: Mapping[str, object], new: Mapping[str, object]) -> Iterator[tuple[str, str]]:
    """A name is renamed if a new one stands in its place: of several, the one that is most like it.

    Each has what it is declared as.
    """
    was, now = list(old), list(new)
    for _, start, end, first, last in SequenceMatcher(None, was, now).get_opcodes():
        gone = [name for name in was[start:end] if name not in new]
        come = [name for name in now[first:last] if name not in old]
        if len(gone) == len(come):
            yield from zip(gone, come, strict=True)
        elif len(gone) < len(come):
            for name in gone:
                alike = (SequenceMatcher(None, repr(old[name]), repr(new[at])) for at in come)
                ratios = [at.ratio() for at in alike]
                yield name, come.pop(ratios.index(max(ratios)))
