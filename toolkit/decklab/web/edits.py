"""Unsaved edits, the pool that they make, and their history for undo and redo."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property

from decklab.errors import InputError
from decklab.formats import Json
from decklab.model.card_edits import Cells, cells_of, id_for_new_card, with_edits
from decklab.model.escaping import file_stem, quoted
from decklab.model.limits import MAX_POOL_DECKS
from decklab.model.pool import Deck, Pool
from decklab.model.spelling import fold
from decklab.web.saved import SavedPool

Counts = Mapping[str, int]

_MOST_STEPS = 200


@dataclass(frozen=True)
class Edits:
    """The changed cells by card id, and the whole of each changed deck by name."""

    cards: Mapping[str, Cells] = field(default_factory=dict)
    decks: Mapping[str, Counts] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.cards) + len(self.decks)


class EditedPool:
    """A saved pool with some edits. Its `with_` methods give others, or raise InputError."""

    def __init__(self, saved: SavedPool, edits: Edits, pool: Pool | None = None) -> None:
        self.saved, self.edits = saved, edits
        self.pool = pool or with_edits(saved.pool, edits.cards)
        for name, counts in edits.decks.items():
            if lacking := counts.keys() - self.pool.by_id.keys():
                card = quoted(min(lacking))
                raise InputError(f"The pool has no card {card}, which {name} holds.")

    @cached_property
    def saved_decks(self) -> Mapping[str, Deck]:
        """A new card may give a meaning to a line that had none."""
        if len(self.pool.cards) > len(self.saved.pool.cards):
            return self.saved.decks_under(self.pool)
        return {name: replace(deck, pool=self.pool) for name, deck in self.saved.decks.items()}

    @cached_property
    def decks(self) -> dict[str, Deck]:
        edited = {name: Deck(name, self.pool, counts) for name, counts in self.edits.decks.items()}
        return dict(sorted({**self.saved_decks, **edited}.items()))

    def deck(self, name: str) -> Deck:
        if name not in self.decks:
            raise InputError(f"There is no deck {quoted(name)}.")
        return self.decks[name]

    def with_card(self, card_id: str | None, cells: Cells) -> tuple["EditedPool", str]:
        """And the card's id. Without one it is new. Only an unsaved card can be renamed."""
        if card_id is not None and card_id not in self.pool.by_id:
            raise InputError(f"There is no card {quoted(card_id)}.")
        saved = self.saved.pool.by_id.get(card_id) if card_id else None
        typed = {**(cells_of(self.pool.by_id[card_id]) if card_id else {}), **cells}
        others = tuple(card for card in self.pool.cards if card.id != card_id)
        new_id = (
            saved.id
            if saved
            else id_for_new_card(replace(self.pool, cards=others), typed.get("name", ""))
        )
        cards = {k: v for k, v in self.edits.cards.items() if k != card_id}
        pool = with_edits(self.saved.pool, {**cards, new_id: typed})
        before = cells_of(saved) if saved else {}
        if changed := {k: v for k, v in cells_of(pool.by_id[new_id]).items() if v != before.get(k)}:
            cards[new_id] = changed
        decks = {
            name: {new_id if held == card_id else held: count for held, count in counts.items()}
            for name, counts in self.edits.decks.items()
        }
        return EditedPool(self.saved, Edits(cards, decks), pool), new_id

    def without_card_edit(self, card_id: str) -> "EditedPool":
        """A new card goes, from the decks too."""
        cards = {k: cells for k, cells in self.edits.cards.items() if k != card_id}
        if card_id in self.saved.pool.by_id:
            return EditedPool(self.saved, replace(self.edits, cards=cards))
        edited = EditedPool(self.saved, Edits(cards))
        for name, counts in self.edits.decks.items():
            edited = edited.with_deck(name, {**counts, card_id: 0})
        return edited

    def with_deck(self, name: str, counts: Counts | None) -> "EditedPool":
        """With None, the deck is as it was saved, or goes if it is new."""
        decks = {other: held for other, held in self.edits.decks.items() if other != name}
        saved = self.saved_decks.get(name)
        held = {card_id: count for card_id, count in (counts or {}).items() if count}
        if counts is not None and not (saved and saved.counts == held):
            decks[name] = held
        return EditedPool(self.saved, replace(self.edits, decks=decks), self.pool)

    def free_deck_name(self, wanted: str) -> str:
        """A deck goes by the name of its file."""
        name = file_stem(wanted)
        if not wanted.strip():
            raise InputError("Give the deck a name.")
        if fold(name) in {
            *map(fold, self.decks),
            *(fold(d.path.stem) for d in self.saved_decks.values() if d.path),
        }:
            raise InputError(f"There is already a deck {quoted(name)}. Choose another name.")
        if len(self.decks) >= MAX_POOL_DECKS:
            raise InputError(f"A pool holds at most {MAX_POOL_DECKS} decks.")
        return name


@dataclass(frozen=True)
class Step:
    """The edits as one deed left them. Further typing with the same `key` is the same deed."""

    edits: Edits
    deed: str = ""
    key: str | None = None


@dataclass(frozen=True)
class History:
    steps: tuple[Step, ...] = (Step(Edits()),)
    at: int = 0

    @classmethod
    def from_json(cls, stored: Json) -> "History":
        steps = tuple(Step(Edits(**step["edits"]), step["deed"]) for step in stored["steps"])
        return cls(steps, stored["at"])

    def to_json(self) -> Json:
        return asdict(self)

    @property
    def edits(self) -> Edits:
        return self.steps[self.at].edits

    @property
    def to_undo(self) -> str | None:
        return self.steps[self.at].deed if self.at else None

    @property
    def to_redo(self) -> str | None:
        return self.steps[self.at + 1].deed if self.at + 1 < len(self.steps) else None

    def moved(self, by: int) -> "History":
        return replace(self, at=min(max(0, self.at + by), len(self.steps) - 1))

    def followed_by(self, step: Step) -> "History":
        goes_on = step.key and step.key == self.steps[self.at].key
        steps = (*self.steps[: self.at + (not goes_on)], step)[-_MOST_STEPS:]
        return History(steps, len(steps) - 1)
