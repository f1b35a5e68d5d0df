"""Puts edits on top of files that have changed since. Where they clash, there is a conflict."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from decklab.errors import InputError
from decklab.model.card import Card
from decklab.model.card_edits import Cells, cells_of
from decklab.model.escaping import quoted, some_of
from decklab.model.pool import Deck
from decklab.model.schema import Schema
from decklab.model.spelling import fold
from decklab.web.card_changes import NEW, CardEdits, new_key
from decklab.web.edits import Counts, EditedPool, Edits
from decklab.web.rules.text_merge import merged_text
from decklab.web.saved import SavedPool

Thing = TypeVar("Thing")


@dataclass(frozen=True)
class Conflict:
    """With an `outcome`, there is nothing to choose, and it says what happens."""

    subject: str
    disk: str
    here: str
    outcome: str | None = None


def _check_game(old: Schema, new: Schema) -> None:
    if not new.is_version_of(old):
        raise InputError(f"The files now hold cards of {new.title}.")
    _check_names(old, new)


def _check_names(old: Schema, new: Schema) -> None:
    was, now = (
        [at.name for at in each.columns] + [at.name for at in each.types] for each in (old, new)
    )
    if gone := [name for name in was if name not in now]:
        raise InputError(
            f"The rulebook no longer has {some_of(gone)}, so the edits here may not fit it. Put "
            "that back until they are saved, or save them as a copy."
        )


class Merge:
    """A cell or a line that one side changed has that side's value.

    Where both did, the edit wins, unless its conflict's subject is among `yielded`.
    """

    def __init__(self, mine: EditedPool, disk: SavedPool, yielded: Collection[str] = ()) -> None:
        _check_game(mine.saved.original.pool.schema, disk.pool.schema)
        self._mine, self._base, self._yielded = mine, mine.saved, yielded
        self.conflicts: list[Conflict] = []
        self._disk = disk = self._under_merged_rules(disk)
        # What each of our keys is among the disk's.
        self.card_keys = same_cards(self._base, disk)
        self.deck_keys = same_decks(self._base, disk, self.card_keys)
        self._cards: dict[str, Cells | None] = {}
        self._decks: dict[str, Counts | None] = {}
        self._deck_names: dict[str, str] = {}
        for key, cells in mine.edits.cards.items():
            self._merge_card(key, cells)
        self._follow_names()
        self._on_top = self._with_cards_that_fit()
        for key in {**mine.edits.decks, **mine.edits.deck_names}:
            self._merge_deck(key)
        edits = Edits(self._on_top.edits.cards, self._decks, self._deck_names, disk.rewritten)
        self.result = EditedPool(disk, edits, self._on_top).tidied()
        self._note_shared_names()

    def _wins(self, subject: str, disk: object, here: object) -> bool:
        while any(subject == other.subject for other in self.conflicts):
            subject += " "  # A removed card may have left its name to another.
        self.conflicts.append(Conflict(subject, str(disk) or "blank", str(here) or "blank"))
        return subject not in self._yielded

    # Rules

    def _under_merged_rules(self, disk: SavedPool) -> SavedPool:
        texts = {file: self._merged_rules(file, disk) for file in self._mine.edits.rules}
        texts = {file: text for file, text in texts.items() if text != disk.rule_texts.get(file)}
        try:
            merged = disk.under(texts)
        except InputError as error:
            outcome = f"{_LEFT_OUT} {error.problems[0].message}"
            self.conflicts.append(Conflict(" and ".join(texts), "", "changed", outcome))
            merged = disk
        if self._mine.edits.cards:
            _check_names(self._mine.pool.schema, merged.pool.schema)
        return merged

    def _merged_rules(self, file: str, disk: SavedPool) -> str:
        def wins(line: int, theirs: str, mine: str) -> bool:
            return self._wins(f"{file}, line {line}", theirs, mine)

        base, mine = self._base.original.rule_texts[file], self._mine.edits.rules[file]
        return merged_text(base, disk.rule_texts.get(file, ""), mine, wins)

    # Cards

    def _card(self, key: str) -> Card:
        return self._mine.pool.by_id[self._mine.ids[key]]

    def _label(self, key: str) -> str:
        if key in self._mine.ids:
            return self._mine.pool.label(self._card(key))
        return self._base.pool.label(self._base.pool.by_id[key])

    def _merge_card(self, key: str, cells: Cells | None) -> None:
        old = self._base.pool.by_id.get(key)
        if cells and not old:
            self._match_new_card(key, cells["name"])
        theirs = self._disk.pool.by_id.get(self.card_keys.get(key, ""))
        if cells is None:
            if old and theirs:
                is_changed = cells_of(old) != cells_of(theirs)
                news = "changed" if is_changed else self._new_places(key)
                if not news or self._wins(self._label(key), news, "removed"):
                    self._cards[theirs.id] = None
        elif theirs:
            if not self._mine.can_be_held(key) and (news := self._new_places(key)):
                cells = cells if self._wins(self._label(key), news, f"a {cells['type']}") else {}
            self._merge_cells(key, cells, cells_of(old) if old else {}, theirs)
        elif not old or self._wins(self._label(key), "removed", "changed"):
            self.card_keys[key] = new_key(self._cards)
            self._cards[self.card_keys[key]] = cells_of(self._card(key))

    def _match_new_card(self, key: str, name: str) -> None:
        """Both sides may have added a card of one name."""
        for card in self._disk.pool.card_names.named(name):
            if card.id not in self.card_keys.values():
                self.card_keys[key] = card.id

    def _merge_cells(self, key: str, cells: Cells, before: Cells, theirs: Card) -> None:
        now, kept = cells_of(theirs), {}
        for column, text in cells.items():
            subject = f"{self._label(key)}: {column.title()}"
            if now[column] == before.get(column) or (
                text != now[column] and self._wins(subject, now[column], text)
            ):
                kept[column] = text
        if kept:
            self._cards[theirs.id] = kept

    def _new_places(self, key: str) -> str:
        """The decks to which the disk has given other copies of a card, in words."""
        before = {
            self.deck_keys.get(k): at.counts.get(key, 0) for k, at in self._base.decks.items()
        }
        names = [
            name
            for name, deck in self._disk.decks.items()
            if deck.counts.get(self.card_keys[key], 0) not in (0, before.get(name))
        ]
        return f"other copies in {', '.join(names)}" if names else ""

    def _follow_names(self) -> None:
        """A text that was typed here may name a card that ends up with the disk's name."""
        names = {
            fold(self._card(key).name): card.name
            for key in self._mine.ids
            if (card := self._disk.pool.by_id.get(self.card_keys.get(key, "")))
            and card.name != self._card(key).name
            and "name" not in (self._cards.get(card.id) or {})
        }
        for key in self._mine.ids:
            if names and (cells := self._cards.get(self.card_keys.get(key, ""))):
                texts = self._disk.pool.schema.with_names(self._card(key), names)
                self._cards[self.card_keys[key]] = {k: texts.get(k, v) for k, v in cells.items()}

    def _with_cards_that_fit(self) -> EditedPool:
        edited, refused = with_cards_that_fit(self._disk, self._cards)
        ours = {theirs: key for key, theirs in self.card_keys.items()}
        for key, reason in refused.items():
            cells = self._cards[key]
            typed = ", ".join(f"{k.title()} {v}" for k, v in (cells or {}).items() if v)
            here = "removed" if cells is None else typed or "blank"
            self.conflicts.append(
                Conflict(self._label(ours[key]), "", here, f"{_LEFT_OUT} {reason}")
            )
        return edited

    # Decks

    def _merge_deck(self, key: str) -> None:
        mine, theirs = self._mine, self.deck_keys.get(key)
        name = mine.edits.deck_names.get(key, key)
        subject = f"Deck {name}"
        if mine.edits.decks.get(key, {}) is None:
            if theirs and (self._is_unchanged(key) or self._wins(subject, "changed", "removed")):
                self._decks[theirs] = None
        elif theirs:
            if key in mine.edits.decks:
                before = mine.held(key, as_saved=True)
                self._decks[theirs] = self._merged(subject, key, before, self._held_on_disk(key))
            if name not in (key, theirs) and (
                theirs == key or self._wins(f"{subject}: its name", theirs, name)
            ):
                self._deck_names[theirs] = name
        elif key not in self._base.decks or self._wins(subject, "removed", "changed"):
            own = self.deck_keys[key] = new_key(self._decks)
            self._decks[own], self._deck_names[own] = self._merged(subject, key, {}, {}), name

    def _is_unchanged(self, key: str) -> bool:
        before, now = self._base.decks[key], self._disk.decks[self.deck_keys[key]]
        counts = {self.card_keys.get(k): copies for k, copies in before.counts.items()}
        return (before.name, counts) == (now.name, now.counts)

    def _held_on_disk(self, key: str) -> dict[str, int]:
        """A card that was renamed in the card file alone keeps its place in the list."""
        theirs = self.deck_keys[key]
        held, deck = self._on_top.held(theirs), self._disk.decks[theirs]
        faulty = {problem.line for problem in deck.problems if problem.severity == "error"}
        if faulty and (old := self._disk.decks_under(self._base.pool).get(theirs)):
            for card_id, line in old.lines.items():
                if line in faulty and card_id in self.card_keys:
                    held.setdefault(self.card_keys[card_id], old.counts[card_id])
        return held

    def _merged(self, deck: str, key: str, before: Counts, on_disk: Counts) -> dict[str, int]:
        merged, held = dict(on_disk), self._mine.held(key)
        for card in {**before, **held}:
            old, ours, same = before.get(card, 0), held.get(card, 0), self.card_keys.get(card, "")
            if ours == old or not self._mine.can_be_held(card):
                continue
            subject, theirs = f"{deck}: {self._label(card)}", on_disk.get(same, 0)
            if not self._on_top.can_be_held(same):
                if ours:
                    self.conflicts.append(
                        Conflict(subject, "", _copies(ours), f"{_LEFT_OUT} The card is gone.")
                    )
            elif theirs in (old, ours) or self._wins(subject, _copies(theirs), _copies(ours)):
                merged[same] = ours
        return {card: copies for card, copies in merged.items() if copies}

    def _note_shared_names(self) -> None:
        """Both sides may have given a deck one name, and then both decks stay."""
        for key, name in self.result.edits.deck_names.items():
            if name != (wanted := self._deck_names[key]):
                outcome = f"The disk has another. Mine becomes {name}."
                self.conflicts.append(
                    Conflict(f"Deck {wanted}", "", "a deck of this name", outcome)
                )


_LEFT_OUT = "It does not fit the files, and is left out."


def with_cards_that_fit(saved: SavedPool, cards: CardEdits) -> tuple[EditedPool, dict[str, str]]:
    """And why each of the others does not, by key."""

    def having(some: CardEdits) -> EditedPool:
        return EditedPool(saved, Edits(some, rules=saved.rewritten))

    try:
        return having(cards), {}
    except InputError:
        edited, refused = having({}), dict.fromkeys(cards, "")
    waiting = None
    while len(refused) != waiting:  # One edit may need another, as a text needs its token.
        waiting = len(refused)
        for key in list(refused):
            try:
                edited = having({**edited.edits.cards, key: cards[key]})
                del refused[key]
            except InputError as error:
                refused[key] = error.problems[0].message
    return edited, refused


def edits_that_fit(saved: SavedPool, edits: Edits) -> tuple[EditedPool, list[str]]:
    """For edits that were made on files which are no longer known. And why others do not fit."""
    reasons = []
    try:
        saved = saved.under(edits.rules)
    except InputError as error:
        reasons.append(f"The rules: {error.problems[0].message}")
    edited, refused = with_cards_that_fit(saved, edits.cards)
    reasons += (f"{quoted(key.removeprefix(NEW))}: {why}" for key, why in refused.items())
    fitting = replace(edits, cards=edited.edits.cards, rules=saved.rewritten)
    return EditedPool(saved, fitting, edited), reasons


def same_cards(old: SavedPool, new: SavedPool) -> dict[str, str]:
    """The new id of each card that is still there, though it be renamed or renumbered."""

    def rest(card: Card) -> Hashable:
        return tuple(text for column, text in cells_of(card).items() if column != "name")

    marks: list[Callable[[Card], Hashable]] = [
        lambda card: (card.id, card.name),
        lambda card: (card.name, rest(card)),
        lambda card: card.name,
        lambda card: card.id,
        lambda card: fold(card.name),
        rest,
    ]
    return _paired(old.pool.by_id, new.pool.by_id, marks)


def same_decks(old: SavedPool, new: SavedPool, cards: Mapping[str, str]) -> dict[str, str]:
    def counts(deck: Deck) -> Hashable:
        ids = cards if deck.pool is old.pool else {}
        return frozenset((ids.get(card_id, card_id), n) for card_id, n in deck.counts.items())

    return _paired(old.decks, new.decks, [lambda deck: deck.name, counts])


def _paired(
    old: Mapping[str, Thing], new: Mapping[str, Thing], marks: Sequence[Callable[[Thing], Hashable]]
) -> dict[str, str]:
    """By each mark in turn, those of the rest that are alone in bearing it on either side."""
    pairs: dict[str, str] = {}
    for mark in marks:
        groups = defaultdict[Hashable, tuple[list[str], list[str]]](lambda: ([], []))
        for side, (things, done) in enumerate([(old, set(pairs)), (new, set(pairs.values()))]):
            for key in things.keys() - done:
                groups[mark(things[key])][side].append(key)
        pairs |= {a[0]: b[0] for a, b in groups.values() if len(a) == len(b) == 1}
    return pairs


def _copies(count: int) -> str:
    return "1 copy" if count == 1 else f"{count:,} copies"
