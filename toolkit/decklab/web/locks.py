"""A lock follows its card through a rename, and goes when the card or its stat does."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from decklab.errors import InputError
from decklab.formats.balance_table import BALANCE, LOCK
from decklab.formats.folders import RULES_FILE
from decklab.formats.toml_text import with_strings
from decklab.model.balance import Lock
from decklab.model.balance_checks import lock_named, lock_text
from decklab.model.pool import Pool
from decklab.web.saved import SavedPool


def with_followed_locks(pool: Pool, ids: Mapping[str, str]) -> Pool:
    """`ids` has the cards' ids in the pool, by their saved ones."""
    moved = (Lock(ids[card], stat) for card, stat in pool.balance.locks if card in ids)
    locks = frozenset(lock for lock in moved if _lock(pool, lock_text(pool, lock)) == lock)
    return replace(pool, balance=replace(pool.balance, locks=locks))


def text_with_locks(saved: SavedPool, pool: Pool, ids: Mapping[str, str]) -> str:
    """That of `rules.toml`, as it must be to name the locks of the edited `pool`."""

    def followed(text: str) -> str | None:
        if (old := _lock(saved.pool, text)) is None or old not in saved.pool.balance.locks:
            return text
        if (new := Lock(ids.get(old.card, ""), old.stat)) not in pool.balance.locks:
            return None
        return text if _lock(pool, text) == new else lock_text(pool, new)

    return with_strings(saved.rule_texts[RULES_FILE], f"{BALANCE}.{LOCK}", followed)


def _lock(pool: Pool, text: str) -> Lock | None:
    with suppress(InputError):
        return lock_named(pool, text)
    return None
