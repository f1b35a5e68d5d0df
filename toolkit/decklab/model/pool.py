"""A pool of cards and its decks. Each refers to the other, so they share a file."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import chain
from pathlib import Path

from decklab.errors import InputError, Problem, read_each
from decklab.model.balance import Balance
from decklab.model.card import Card, Draft
from decklab.model.card_names import CardNames
from decklab.model.changes import changed_cards, rechecked
from decklab.model.escaping import quoted, shortened, some_of
from decklab.model.lapsed import (
    Lapse,
    cards_without_lapsed,
    reworded_keywords,
    rules_without_lapsed,
)
from decklab.model.rules import default_rules
from decklab.model.schema import DeckLimits, Rules, Schema
from decklab.model.spelling import did_you_mean, fold, nearest

_MOST_DECKS_LISTED = 12
_UNPLAYED = ("not-simulated", "unknown-column", "unread-sheet")


class DeckSource:
    """Where a pool gets its decks. This one has none: a pool's reader gives it one that has."""

    def own_files(self, pool: Pool) -> Mapping[str, Path]:
        """The files of the pool's own decks as they are now, by stem and in order of it."""
        return {}

    def read(self, pool: Pool, file: str | Path) -> list[Deck]:
        """The decks in a file, or on standard input for "-". Only a table can hold several."""
        raise InputError(f"The pool {quoted(pool.name)} was made by hand, and reads no deck.")

    def can_read(self, file: str | Path) -> bool:
        return False

    def input_files(self, pool: Pool) -> list[Path]:
        return []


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
    balance: Balance = field(default=Balance())
    # The card file as its reader found it, so that a written pool keeps the designer's layout.
    _source: object = field(default=None, compare=False)
    _decks: DeckSource = field(default=DeckSource(), compare=False)
    _lapses: tuple[Lapse, ...] = field(default=(), compare=False)

    @cached_property
    def unused_columns(self) -> set[str]:
        return self.schema.unused_columns(self.cards)

    def cells_of(self, card: Card) -> dict[str, int | str | None]:
        return {k: v for k, v in card.to_dict().items() if k not in self.unused_columns}

    @cached_property
    def by_id(self) -> Mapping[str, Card]:
        return {card.id: card for card in self.cards}

    @cached_property
    def _tokens(self) -> Mapping[str, Card]:
        """By folded name. Of two with one name, the first."""
        types = self.schema.token_types
        return {fold(card.name): card for card in self.cards[::-1] if card.type in types}

    @cached_property
    def card_names(self) -> CardNames:
        return CardNames(self.cards, self.drafts)

    @cached_property
    def deck_limits(self) -> DeckLimits:
        return self.schema.deck_limits(self.rules)

    @property
    def unplayed(self) -> list[Problem]:
        """The warnings about columns and sheets that no result takes into account."""
        return [problem for problem in self.warnings if problem.code in _UNPLAYED]

    @property
    def rules_to_show(self) -> Rules:
        """A rulebook has an option for each of its keys, so only those that differ from it."""
        usual = default_rules(self.schema) if self.schema.rulebook else {}
        return {
            name: at for name, at in self.rules.items() if name not in usual or at != usual[name]
        }

    def card(self, text: str) -> Card:
        """The card with that id, that name, or both as "Name (id)"."""
        return self.card_names.card(str(text))

    def label(self, card: Card) -> str:
        """The card's name, or "Name (id)" where the name alone could mean another card."""
        return self.card_names.label(card)

    @property
    def deck_names(self) -> tuple[str, ...]:
        return tuple(sorted(deck.name for deck in self._named_decks()))

    def _named_decks(self) -> Iterator[Deck]:
        """A file that cannot be read gives an empty deck of its name."""
        for stem, path in self._decks.own_files(self).items():
            try:
                yield from self._decks.read(self, path)
            except InputError:
                yield Deck(stem, self, {})

    def deck(self, name_or_path: str | Path) -> Deck:
        """Read a deck file, one of the pool's decks by its name, or standard input for "-".

        One of the decks in a table of several is "FILE:NAME".
        """
        return _only(self.decks_in(name_or_path))

    def decks_in(self, name_or_path: str | Path) -> list[Deck]:
        """The same, but a table of several gives them all."""
        if self._decks.can_read(name_or_path):
            return self._decks.read(self, name_or_path)
        file, _, name = str(name_or_path).rpartition(":")
        if self._decks.can_read(file):
            return [_named(name, self._decks.read(self, file), f"not a deck of {quoted(file)}")]
        return self.own_decks(str(name_or_path))

    def own_decks(self, name: str) -> list[Deck]:
        """Read one of `deck_names` or of the pool's files, whatever the current folder holds."""
        files = self._decks.own_files(self)
        alike = [path for path in files.values() if fold(name) in map(fold, (path.stem, path.name))]
        if name in files or len(alike) == 1:
            return self._decks.read(self, files.get(name) or alike[0])
        fault = f"neither a deck file nor a deck of the pool {quoted(self.name)}"
        return [_named(name, list(self._named_decks()), fault, "The pool's")]

    def decks(self) -> list[Deck]:
        """All the pool's decks, in order of name."""
        files = read_each(partial(self._decks.read, self), self._decks.own_files(self).values())
        return sorted(chain.from_iterable(files), key=lambda deck: deck.name)

    def input_files(self) -> list[Path]:
        """The card file, the files of rules and the deck files, of those that it now has."""
        return self._decks.input_files(self)

    def with_rules(self, overrides: Mapping[str, object]) -> Pool:
        """The pool under other rule options, less any texts that those leave nothing to do."""
        rules, warnings = rules_without_lapsed(self.schema, self.rules, overrides)
        pool = replace(self, schema=self.schema.under(rules), rules=rules)
        if self.cards and pool.schema != self.schema:
            reworded = reworded_keywords(self.rules, rules)
            cards, lapses, more = cards_without_lapsed(
                pool.schema, self.cards, self._lapses, reworded
            )
            warnings += [*more, *rechecked(self.schema, pool.schema, cards)]
            pool = replace(pool, cards=cards, _lapses=lapses)
        return replace(pool, warnings=(*self.warnings, *warnings))

    def with_changes(self, changes: Mapping[str, int | str]) -> Pool:
        """The pool with other values in some cells, each named as in "Warlock.attack"."""
        if not changes:
            return self
        cards, warnings = changed_cards(self.schema, self.card_names, changes)
        return replace(self.with_cards(cards), warnings=(*self.warnings, *warnings))

    def with_cards(self, cards: Iterable[Card]) -> Pool:
        """The pool with these cards in place of those of the same ids. They are not checked."""
        new = {card.id: card for card in cards}
        return replace(self, cards=tuple(new.get(card.id, card) for card in self.cards))

    def __repr__(self) -> str:
        return f"<Pool {self.name!r}: {len(self.cards)} {self.schema.title} cards>"


@dataclass(frozen=True)
class Block:
    """The cards from a blank line to the end of a list, which is how some mark a sideboard."""

    line: int
    counts: Counter[str] = field(default_factory=Counter)


@dataclass(frozen=True, repr=False)
class Deck:
    """Copies of a pool's cards by id, in order of id. Whether they are legal is not judged here.

    A deck read from a file has the first line of each card in `lines`. Lines that name no card,
    or several, are in `problems` and not in `counts`.
    """

    name: str
    pool: Pool = field(hash=False)
    counts: Mapping[str, int] = field(hash=False)
    path: Path | None = None
    lines: Mapping[str, int] = field(default_factory=dict, hash=False)
    problems: tuple[Problem, ...] = ()
    _last_block: Block | None = field(default=None, compare=False)
    # "FILE:NAME", if its file holds other decks too.
    _address: str | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        # One order, so that the same cards play the same games however they were listed.
        counts = {card_id: count for card_id, count in sorted(self.counts.items()) if count}
        object.__setattr__(self, "counts", counts)

    def entries(self) -> list[tuple[Card, int]]:
        """Each card with its number of copies."""
        cards = self.pool.by_id
        return [(cards[card_id], count) for card_id, count in self.counts.items()]

    def _detached(self, pool: Pool | None = None, edits: Iterable[Card] = ()) -> Deck:
        """The list in a copy of some pool, or its own, that has only the cards that it can play.

        A study makes thousands of versions of a deck, and the whole pool may be large.
        """
        pool = pool or self.pool
        cards = {card.id: card for card in pool._tokens.values()}
        cards |= {card_id: pool.by_id[card_id] for card_id in self.counts}
        cards |= {card.id: card for card in edits}
        return Deck(self.name, replace(pool, cards=tuple(cards.values())), self.counts)

    def __repr__(self) -> str:
        return f"<Deck {self.name!r}: {sum(self.counts.values())} cards>"


def _only(decks: Sequence[Deck]) -> Deck:
    if len(decks) > 1:
        message = (
            f"The table holds {len(decks):,} decks: {some_of([deck.name for deck in decks])}. "
            f"Name one, as in {quoted(str(decks[0]._address))}."
        )
        raise InputError(Problem("several-decks", message, file=str(decks[0].path or "") or None))
    return decks[0]


def _named(name: str, decks: Sequence[Deck], fault: str, whose: str = "Its") -> Deck:
    exact = [deck for deck in decks if deck.name == name]
    if len(alike := exact[:1] or [d for d in decks if fold(d.name) == fold(name)]) == 1:
        return alike[0]
    names = [deck.name for deck in decks]
    listed = ", ".join(map(shortened, names[:_MOST_DECKS_LISTED])) or "none"
    more = ", ..." if len(names) > _MOST_DECKS_LISTED else "."
    hint = did_you_mean(nearest(Path(name).stem, names))
    message = f"{quoted(name)} is {fault}.{hint} {whose} decks: {listed}{more}"
    raise InputError(Problem("unknown-deck", message))
