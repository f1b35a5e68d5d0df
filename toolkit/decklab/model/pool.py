"""A pool: the cards of one game, its rule options and its decks."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from decklab.errors import InputError, Problem
from decklab.formats import files, folders
from decklab.formats.decks.reader import read_deck
from decklab.formats.tables.card_table import CardTable
from decklab.model.card import Card, Draft
from decklab.model.changes import changed_cards
from decklab.model.deck import Deck
from decklab.model.names import Names, ambiguous
from decklab.model.options import checked_rules
from decklab.model.schema import Rules, Schema
from decklab.model.text import did_you_mean, fold, nearest, one_line, quoted, shortened

_MOST_DECKS_LISTED = 12


@dataclass(frozen=True, repr=False)
class Pool:
    """Cards in file order, and the value of every rule option. The `with_` methods make copies.

    `path` is the card file. `folder` is None unless the pool was read as a folder.
    """

    name: str
    schema: Schema
    cards: tuple[Card, ...]
    rules: Rules = field(hash=False)
    drafts: tuple[Draft, ...] = ()
    warnings: tuple[Problem, ...] = ()
    path: Path | None = None
    folder: Path | None = None
    _source: CardTable | None = field(default=None, compare=False)

    @cached_property
    def by_id(self) -> Mapping[str, Card]:
        return {card.id: card for card in self.cards}

    @cached_property
    def _names(self) -> Names:
        return Names(self.cards, self.drafts)

    def card(self, text: str) -> Card:
        """The card with that id, that name, or both as "Name (id)"."""
        text = one_line(str(text))
        if text in self.by_id:
            return self.by_id[text]
        cards = self._names.find(text)
        if len(cards) != 1:
            raise InputError(ambiguous(text, cards) if cards else self._names.unknown(text))
        return cards[0]

    def label(self, card: Card) -> str:
        """The card's name, or "Name (id)" where the name alone could mean another card."""
        return self._names.label(card)

    @property
    def deck_names(self) -> tuple[str, ...]:
        return tuple(self._deck_files())

    def deck(self, name_or_path: str | Path) -> Deck:
        """Read a deck file, one of the pool's decks by its name, or standard input for "-"."""
        if str(name_or_path) == "-":
            return read_deck(files.read_standard_input(), None, self, self._names)
        path = Path(name_or_path)
        return self._read_deck(path if files.is_file(path) else self._deck_file(str(name_or_path)))

    def decks(self) -> list[Deck]:
        """All the pool's decks, in order of name."""
        decks: list[Deck] = []
        problems: list[Problem] = []
        for path in self._deck_files().values():
            try:
                decks.append(self._read_deck(path))
            except InputError as error:
                problems += error.problems
        if problems:
            raise InputError(*problems)
        return decks

    def input_files(self) -> list[Path]:
        """The card file, `rules.toml` and the deck files, as far as the pool now has them."""
        rules = folders.rules_file(self.folder) if self.folder else None
        return [path for path in (self.path, rules, *self._deck_files().values()) if path]

    def with_rules(self, overrides: Mapping[str, object]) -> "Pool":
        """The pool under other rule options."""
        return replace(self, rules=checked_rules(self.schema, self.rules, overrides))

    def with_changes(self, changes: Mapping[str, int | str]) -> "Pool":
        """The pool with other values in some cells, each named as in "Warlock.attack"."""
        if not changes:
            return self
        cards, warnings = changed_cards(self, changes)
        return replace(self.with_cards(cards), warnings=(*self.warnings, *warnings))

    def with_cards(self, cards: Iterable[Card]) -> "Pool":
        """The pool with these cards in place of those of the same ids. They are not checked."""
        new = {card.id: card for card in cards}
        return replace(self, cards=tuple(new.get(card.id, card) for card in self.cards))

    def __repr__(self) -> str:
        return f"<Pool {self.name!r}: {len(self.cards)} {self.schema.title} cards>"

    def _read_deck(self, path: Path) -> Deck:
        return read_deck(files.read_bytes(path), path, self, self._names)

    def _deck_files(self) -> dict[str, Path]:
        return folders.deck_files(self.folder) if self.folder else {}

    def _deck_file(self, name: str) -> Path:
        decks = self._deck_files()
        if name in decks:
            return decks[name]
        alike = [path for path in decks.values() if fold(name) in map(fold, (path.stem, path.name))]
        if len(alike) == 1:
            return alike[0]
        listed = ", ".join(map(shortened, list(decks)[:_MOST_DECKS_LISTED])) or "none"
        more = ", ..." if len(decks) > _MOST_DECKS_LISTED else "."
        message = (
            f"{quoted(name)} is neither a deck file nor a deck of the pool {quoted(self.name)}."
            f"{did_you_mean(nearest(Path(name).stem, decks))} The pool's decks: {listed}{more}"
        )
        raise InputError(Problem("unknown-deck", message))
