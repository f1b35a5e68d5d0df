"""The cards that edits make of a saved pool: renamed, retyped, removed, added and changed.

Edits name a card by its *key*, which no rename changes: its saved id, or a new card's `new_key`.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import count

from decklab.errors import InputError, Problem
from decklab.formats.editing import UNSTORABLE
from decklab.model.card import Card
from decklab.model.card_edits import (
    Cells,
    cells_of,
    check_name,
    checked_type,
    id_for_new_card,
    with_edits,
)
from decklab.model.cells import cell_text
from decklab.model.escaping import quoted, some_of
from decklab.model.pool import Pool
from decklab.model.spelling import fold, one_line
from decklab.web.locks import with_followed_locks
from decklab.web.saved import SavedPool

CardEdits = Mapping[str, Cells | None]
"""By key. None removes the card."""

NEW = "new\t"  # No id holds a tab.

_LONGEST_CELL = 32_767


def new_key(taken: Collection[str]) -> str:
    return next(key for number in count(1) if (key := f"{NEW}{number}") not in taken)


def name_in(cells: Cells) -> str:
    return one_line(cell_text(cells["name"]))


def changed_pool(saved: SavedPool, edits: CardEdits) -> tuple[Pool, dict[str, str]]:
    """The pool as it would be read after saving, and each card's id there, by key."""
    kept = {key: card for key, card in saved.pool.by_id.items() if edits.get(key, {}) is not None}
    changes = {key: cells for key, cells in edits.items() if cells is not None}
    if unknown := set().union(*changes.values()) - cells_of(saved.pool.cards[0]).keys():
        raise InputError(f"A card has no column {quoted(min(unknown))}.")
    for key in changes.keys() & kept.keys():
        kept[key] = _identified(saved, kept[key], changes[key])
    pool = saved.with_cards(kept)
    ids = {key: card.id for key, card in kept.items()}
    for key, cells in changes.items():
        if key not in kept:
            if not key.startswith(NEW) or "name" not in cells:
                raise InputError("The pool no longer has this card.")
            ids[key] = id_for_new_card(pool, name_in(cells), [*saved.ids, *ids.values()])
    if not ids:
        raise InputError("A pool needs at least one card.")
    _check_names(pool, ids, changes)
    names = renames(saved, edits)
    followed = {key: pool.schema.with_names(card, names) for key, card in kept.items() if names}
    cells_by_id = {ids[key]: {**followed.get(key, {}), **changes.get(key, {})} for key in ids}
    pool = with_edits(pool, {k: cells for k, cells in cells_by_id.items() if cells})
    return with_followed_locks(pool, ids), ids


def renames(saved: SavedPool, edits: CardEdits) -> dict[str, str]:
    """The new names by the folded old ones, but for those that a namesake goes on bearing."""
    names = {
        key: name_in(cells)
        for key, cells in edits.items()
        if cells and "name" in cells and key in saved.pool.by_id
    }
    if not names:
        return {}
    borne = {
        fold(card.name)
        for card in saved.pool.cards
        if card.id not in names and edits.get(card.id, {}) is not None
    }
    old = {fold(saved.pool.by_id[key].name): name for key, name in names.items()}
    return {before: name for before, name in old.items() if before not in borne}


def unedited_cells(saved: SavedPool, edits: CardEdits, key: str) -> Cells:
    """A card's saved cells, with the new names in its texts. A new card has none."""
    if card := saved.pool.by_id.get(key):
        return {**cells_of(card), **saved.pool.schema.with_names(card, renames(saved, edits))}
    return {}


def _identified(saved: SavedPool, card: Card, cells: Cells) -> Card:
    if "type" in cells:
        card = replace(card, type=checked_type(saved.pool.schema, cells))
    if "name" in cells:
        name = name_in(cells)
        card = replace(card, name=name, id=card.id if card.id in saved.ids else name)
    return card


def _check_names(pool: Pool, ids: Mapping[str, str], changes: Mapping[str, Cells]) -> None:
    """A name that was given here must mean one card."""
    given = {key: name_in(cells) for key, cells in changes.items() if "name" in cells}
    if not given:
        return
    new = [Card(ids[key], name, "", {}) for key, name in given.items() if key.startswith(NEW)]
    names = replace(pool, cards=(*pool.cards, *new)).card_names
    for key, name in given.items():
        meant = [*names.find(name), *names.with_id(name)]
        is_taken = len(names.find(name)) > 1 or any(card.id != ids[key] for card in meant)
        check_name(name, is_taken)
        if draft := names.draft(name):
            message = f"{quoted(name)} is a draft or a cut card, on line {draft.line} of the file."
            raise InputError(Problem("bad-name", message, column="name"))


def check_texts_can_follow(pool: Pool, old: str, new: str) -> None:
    def naming(name: str) -> list[Card]:
        return [card for card in pool.cards if pool.schema.with_names(card, {fold(old): name})]

    if not naming(new) and (cards := naming(old)):
        names = some_of(list(map(pool.label, cards)))
        message = f"This card is named by {names}, so its name cannot hold double quotes."
        raise InputError(Problem("bad-name", message, column="name"))


def check_cells(cells: Cells) -> None:
    for column, text in cells.items():
        check_storable(text, column)


def check_storable(text: str, column: str | None = None) -> None:
    fault = None
    if found := UNSTORABLE.search(text):
        fault = f"A file cannot hold the character {quoted(found[0])}. Take it out."
    elif column and len(text) > _LONGEST_CELL:
        fault = f"A cell holds at most {_LONGEST_CELL:,} characters."
    if fault:
        raise InputError(Problem("bad-text", fault, column=column))
