"""Unsaved edits, and the pool and decks that they make."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from pydantic import NonNegativeInt

from decklab.errors import InputError
from decklab.formats.writing import free_name
from decklab.model.card import Card
from decklab.model.card_edits import Cells, cells_of, check_what_is_named
from decklab.model.escaping import file_stem, quoted, some_of
from decklab.model.limits import MAX_COUNT, MAX_POOL_DECKS
from decklab.model.pool import Deck, Pool
from decklab.model.spelling import fold
from decklab.web.card_changes import (
    CardEdits,
    changed_pool,
    check_cells,
    check_storable,
    check_texts_can_follow,
    name_in,
    new_key,
    unedited_cells,
)
from decklab.web.card_file import EditedCardFile
from decklab.web.renaming import Renames
from decklab.web.rereading import RuleTexts
from decklab.web.rule_faults import rule_faults
from decklab.web.saved import SavedPool

Counts = Mapping[str, NonNegativeInt]
Texts = Mapping[str, Cells]
"""Other cards' texts, by id and column."""


@dataclass(frozen=True)
class Edits:
    """The changed cells of cards, the whole of each changed deck, and decks' new names.

    All go by keys: a saved card's id, a saved deck's name, or a `new_key`. None removes.
    `rules` has the whole text of each changed file of rules.
    """

    cards: CardEdits = field(default_factory=dict)
    decks: Mapping[str, Counts | None] = field(default_factory=dict)
    deck_names: Mapping[str, str] = field(default_factory=dict)
    rules: RuleTexts = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.cards) + len({*self.decks, *self.deck_names}) + len(self.rules)


class RewordingError(InputError):
    """Other cards' texts name the card. `texts` is how they could do without it."""

    texts: Texts


class EditedPool:
    """A saved pool with some edits. Its `with_` methods give others, or raise InputError.

    `pool` and `decks` are as they would be read after saving. `ids` has the cards' ids by key.
    `saved` is under the edited rules.
    """

    def __init__(self, saved: SavedPool, edits: Edits, like: "EditedPool | None" = None) -> None:
        """`like` has the same cards and rules."""
        saved = (like.saved if like else saved).under(edits.rules)
        self.saved: SavedPool = saved
        self.edits = edits
        pool, ids = (like.pool, like.ids) if like else changed_pool(saved, edits.cards)
        if edits.cards and not like:
            check_what_is_named(pool)
        over = [(ids[k], at) for k, at in saved.formulas if at in (edits.cards.get(k) or ())]
        file = like.card_file if like else EditedCardFile(saved, pool, over)
        self.card_file: EditedCardFile = file
        self.pool: Pool = self.card_file.pool if edits.cards else pool
        self.ids: dict[str, str] = ids

    # Rules

    def with_rule_texts(self, texts: RuleTexts) -> "EditedPool":
        as_saved = self.saved.original.rule_texts
        for file, text in texts.items():
            check_storable(text)
            if file not in as_saved:
                raise InputError(f"This pool has no {quoted(file)} to edit.")
        rules = {
            k: text for k, text in {**self.edits.rules, **texts}.items() if text != as_saved[k]
        }
        try:
            saved = self.saved.under(rules)
        except InputError as error:
            raise InputError(*rule_faults(error, self.saved, bool(self.edits.cards))) from None
        # A new card has a blank in every column, and some of those may now be gone.
        columns, renames = cells_of(saved.pool.cards[0]), Renames.between(self.pool, saved.pool)
        cards = {
            key: cells
            and {k: text for k, text in renames.in_cells(cells).items() if text or k in columns}
            for key, cells in self.edits.cards.items()
        }
        try:
            return EditedPool(saved, replace(self.edits, cards=cards, rules=rules))
        except InputError as error:
            said = (f"A card that you have edited does not fit this. {at}" for at in error.problems)
            raise InputError(*said) from None

    # Cards

    @cached_property
    def keys(self) -> dict[str, str]:
        return {card_id: key for key, card_id in self.ids.items()}

    def card(self, card_id: str) -> Card:
        if card_id not in self.keys:
            raise InputError(f"There is no card {quoted(card_id)}.")
        return self.pool.by_id[card_id]

    def with_card(
        self, card_id: str | None, cells: Cells, texts: Texts | None = None
    ) -> tuple["EditedPool", str]:
        """And the card's id, which may follow its name. Without one it is new."""
        check_cells(cells)
        cards = dict(self.edits.cards)
        if card_id is None:
            key, cells = (
                new_key(cards),
                {**dict.fromkeys(cells_of(self.pool.cards[0]), ""), **cells},
            )
        else:
            card, key = self.card(card_id), self.keys[card_id]
            if "name" in cells and len(self.pool.card_names.named(card.name)) == 1:
                check_texts_can_follow(self.pool, card.name, name_in(cells))
                cards = self.typed_with_names({fold(card.name): name_in(cells)})
        unedited = unedited_cells(self.saved, cards, key)
        cards[key] = {**(cards.get(key) or {}), **cells}
        if "name" in cells and name_in(cells) == unedited.get("name"):
            cards[key] = {k: text for k, text in (cards[key] or {}).items() if k != "name"}
        is_retyped = card_id is not None and cells.get("type", card.type) != card.type
        edited = self._with_cards(cards, key, texts, may_reword=is_retyped)
        return edited, edited.ids[key]

    def with_saved_card(self, card_id: str, texts: Texts | None = None) -> "EditedPool":
        key = self.keys[self.card(card_id).id]
        if not (cells := unedited_cells(self.saved, self.edits.cards, key)):
            return self.without_card(card_id, texts)
        typed = {column: cells[column] for column in self.edits.cards.get(key) or {}}
        edits = self.with_card(card_id, typed, texts)[0].edits
        # Its formulas return too, whatever they now give.
        others = {other: edit for other, edit in edits.cards.items() if other != key}
        return EditedPool(self.saved, replace(edits, cards=others))

    def without_card(self, card_id: str, texts: Texts | None = None) -> "EditedPool":
        key, cards = self.keys[self.card(card_id).id], dict(self.edits.cards)
        if key in self.saved.pool.by_id:
            cards[key] = None
        else:
            del cards[key]
        return self._with_cards(cards, key, texts, may_reword=True)

    def typed_with_names(self, names: Mapping[str, str]) -> dict[str, Cells | None]:
        """The cards' edits, with other names in the texts that were typed."""
        cards = dict(self.edits.cards)
        for key, cells in self.edits.cards.items():
            if cells:
                texts = self.pool.schema.with_names(self.pool.by_id[self.ids[key]], names)
                cards[key] = {column: texts.get(column, text) for column, text in cells.items()}
        return cards

    def _with_cards(
        self, cards: dict[str, Cells | None], key: str, texts: Texts | None, may_reword: bool
    ) -> "EditedPool":
        others = {self.keys[self.card(card_id).id]: new for card_id, new in (texts or {}).items()}
        for other, cells in others.items():
            check_cells(cells)
            cards[other] = {**(cards.get(other) or {}), **cells}
        pool, ids = changed_pool(self.saved, cards)
        if may_reword and texts is None:
            self._ask_for_texts(pool, ids)
        for touched in (key, *others):
            if (typed := cards.get(touched)) is not None:
                after = cells_of(pool.by_id[ids[touched]])
                cards[touched] = {
                    k: after[k] for k in typed if after[k] != self._untyped(cards, touched, k)
                }
        cards = {k: cells for k, cells in cards.items() if cells != {}}
        known = {*ids, *cards}
        decks = {
            name: counts and {k: copies for k, copies in counts.items() if k in known}
            for name, counts in self.edits.decks.items()
        }
        return EditedPool(self.saved, replace(self.edits, cards=cards, decks=decks)).tidied()

    def _untyped(self, cards: CardEdits, key: str, column: str) -> str | None:
        """What a cell would hold if nothing had been typed into it."""
        if (key, column) in self.saved.formulas:
            rest = {other: text for other, text in (cards[key] or {}).items() if other != column}
            with suppress(InputError):
                without = EditedPool(
                    self.saved, Edits({**cards, key: rest}, rules=self.edits.rules)
                )
                return cells_of(without.card(without.ids[key]))[column]
        return unedited_cells(self.saved, cards, key).get(column)

    def _ask_for_texts(self, pool: Pool, ids: Mapping[str, str]) -> None:
        if lacking := list(pool.schema.check_names(pool.cards, pool.cards)):
            names = list(dict.fromkeys(pool.label(card) for card, _ in lacking))
            error = RewordingError(f"Other cards' texts need this card as it is: {some_of(names)}.")
            now = {ids[key]: card_id for key, card_id in self.ids.items() if key in ids}
            error.texts = {
                now[card.id]: pool.schema.without_lacking(card, pool.cards) for card, _ in lacking
            }
            raise error

    # Decks

    @cached_property
    def deck_keys(self) -> dict[str, str]:
        """By name. A name that was given here makes way for one that the files have."""
        edits = self.edits
        keys = [
            k for k in {**self.saved.decks, **edits.decks} if edits.decks.get(k, {}) is not None
        ]
        named = {key: key for key in keys if edits.deck_names.get(key, key) == key}
        for key in (key for key in keys if edits.deck_names.get(key, key) != key):
            named[free_name(edits.deck_names[key], [*named, *self._table_names])] = key
        return dict(sorted(named.items()))

    @cached_property
    def _table_names(self) -> list[str]:
        """A deck goes by the name of its file, and a table of several has a name too."""
        return [at.path.stem for at in self.saved.decks.values() if at.path and at._address]

    @cached_property
    def decks(self) -> dict[str, Deck]:
        """By name."""
        return {
            name: Deck(name, self.pool, self.played(counts))
            if (counts := self.edits.decks.get(key)) is not None
            else replace(self.saved_decks[key], name=name)
            for name, key in self.deck_keys.items()
        }

    @cached_property
    def saved_decks(self) -> dict[str, Deck]:
        """By key, with the cards as they are now. A new name may give a meaning to a line."""
        decks = {
            key: replace(
                deck,
                pool=self.pool,
                counts=self.played(deck.counts),
                lines={self.ids[k]: line for k, line in deck.lines.items() if k in self.ids},
            )
            for key, deck in self.saved.decks.items()
        }
        has_names = any(cells and "name" in cells for cells in self.edits.cards.values())
        if has_names and any(deck.problems for deck in decks.values()):
            again = self.saved.decks_under(self.pool)
            return {key: _understood(deck, again.get(key, deck)) for key, deck in decks.items()}
        return decks

    def deck(self, name: str) -> Deck:
        if name not in self.decks:
            raise InputError(f"There is no deck {quoted(name)}.")
        return self.decks[name]

    def held(self, key: str, as_saved: bool = False) -> dict[str, int]:
        """A deck's copies by the cards' keys, with those that would return if an edit were gone."""
        if not as_saved and (counts := self.edits.decks.get(key)) is not None:
            return dict(counts)
        if key not in self.saved.decks:
            return {}
        played = {self.keys[card_id]: n for card_id, n in self.saved_decks[key].counts.items()}
        return {**self.saved.decks[key].counts, **played}

    def with_deck(self, name: str, counts: Counts) -> "EditedPool":
        """With other copies, by id."""
        key = self.deck_keys[self.deck(name).name]
        held = {k: copies for k, copies in self.held(key).items() if not self.can_be_held(k)}
        for card_id, copies in counts.items():
            card = self.card(card_id)
            if copies > MAX_COUNT:
                raise InputError(f"A deck list holds at most {MAX_COUNT:,} copies of {card.name}.")
            if copies > 0:
                held[self.keys[card_id]] = copies
        return self._with_decks({key: held})

    def with_new_deck(self, wanted: str, counts: Counts) -> tuple["EditedPool", str]:
        """And its name."""
        if len(self.decks) >= MAX_POOL_DECKS:
            raise InputError(f"A pool holds at most {MAX_POOL_DECKS} decks.")
        key, name = new_key(self.edits.decks), self._deck_name(wanted)
        return self._with_decks({key: {}}, {key: name}).with_deck(name, counts), name

    def with_deck_name(self, name: str, wanted: str) -> tuple["EditedPool", str]:
        key = self.deck_keys[self.deck(name).name]
        new_name = wanted if wanted == name else self._deck_name(wanted, name)
        return self._with_decks({}, {key: new_name}), new_name

    def with_saved_deck(self, name: str) -> "EditedPool":
        """With its saved cards."""
        key = self.deck_keys[self.deck(name).name]
        return self._with_decks({key: self.held(key, as_saved=True)})

    def without_deck(self, name: str) -> "EditedPool":
        return self._with_decks({self.deck_keys[self.deck(name).name]: None})

    def can_be_held(self, key: str) -> bool:
        """A card leaves the decks when it is removed or becomes a token."""
        new_type = (self.edits.cards.get(key) or {}).get("type")
        return key in self.ids and new_type not in self.pool.schema.token_types

    def played(self, counts: Counts) -> dict[str, int]:
        """From keys to ids."""
        return {self.ids[key]: copies for key, copies in counts.items() if self.can_be_held(key)}

    def _deck_name(self, wanted: str, own: str | None = None) -> str:
        check_storable(wanted)
        if not wanted.strip():
            raise InputError("Give the deck a name.")
        name = file_stem(wanted)
        if fold(name) in (
            fold(other) for other in (*self.decks, *self._table_names) if other != own
        ):
            raise InputError(f"There is already a deck {quoted(name)}. Choose another name.")
        return name

    def _with_decks(
        self, decks: Mapping[str, Counts | None], names: Mapping[str, str] | None = None
    ) -> "EditedPool":
        old = self.edits
        edits = replace(
            old, decks={**old.decks, **decks}, deck_names={**old.deck_names, **(names or {})}
        )
        return EditedPool(self.saved, edits, self).tidied()

    def tidied(self) -> "EditedPool":
        """Without the decks' edits that change nothing."""
        decks = {
            key: counts
            for key, counts in self.edits.decks.items()
            if counts != (self.held(key, as_saved=True) if key in self.saved.decks else None)
        }
        names = {key: name for name, key in self.deck_keys.items() if name != key}
        return EditedPool(self.saved, replace(self.edits, decks=decks, deck_names=names), self)


def _understood(deck: Deck, again: Deck) -> Deck:
    """With the cards that a second reading finds on the lines that had none."""
    faulty = {problem.line for problem in deck.problems if problem.severity == "error"}
    lines = {card_id: line for card_id, line in again.lines.items() if line in faulty}
    counts = Counter(deck.counts) + Counter({card_id: again.counts[card_id] for card_id in lines})
    problems = tuple(problem for problem in deck.problems if problem.line not in lines.values())
    return replace(deck, counts=counts, lines={**lines, **deck.lines}, problems=problems)
