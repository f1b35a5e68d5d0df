"""What differs between two versions of a pool, a line for each thing."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from decklab.model.pool import Deck, Pool
from decklab.studies.differences import differences
from decklab.web.edits import EditedPool
from decklab.web.merging import same_cards, same_decks
from decklab.web.saved import SavedPool


def changes_here(edited: EditedPool) -> list[str]:
    decks = {key: edited.decks[name] for name, key in edited.deck_keys.items()}
    lines = _lines(edited.saved.original, edited.pool, edited.ids, decks)
    return [*(f"{file}: edited" for file in edited.edits.rules), *lines]


def changes_on_disk(old: SavedPool, new: SavedPool) -> list[str]:
    cards = same_cards(old, new)
    keys = {name: key for key, name in same_decks(old, new, cards).items()}
    decks = {keys.get(name, name): deck for name, deck in new.decks.items()}
    names = sorted(
        name for name in {*old.files, *new.files} if old.files.get(name) != new.files.get(name)
    )
    return list(_lines(old, new.pool, cards, decks)) or [
        f"{', '.join(names)}: nothing that is played"
    ]


def _lines(
    saved: SavedPool, pool: Pool, ids: Mapping[str, str], decks: Mapping[str, Deck]
) -> Iterator[str]:
    """`ids` and `decks` go by the saved ids and names, so that a rename is told as one."""
    # A card that is gone may have left its id to another.
    ids = {key: ids.get(key, f"{key}\t" if key in pool.by_id else key) for key in saved.pool.by_id}
    before = replace(saved.pool, cards=tuple(replace(at, id=ids[at.id]) for at in saved.pool.cards))
    old = {
        key: Deck(key, before, {ids[card_id]: copies for card_id, copies in deck.counts.items()})
        for key, deck in saved.decks.items()
    }
    pairs = [(old.get(key), decks.get(key)) for key in sorted({*old, *decks})]
    yield from differences(before, pool, pairs).texts
    yield from (f"{a.name}: renamed {b.name}" for a, b in pairs if a and b and a.name != b.name)
