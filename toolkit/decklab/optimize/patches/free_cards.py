"""What a designer lets `tune` change."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from decklab.errors import InputError, read_each
from decklab.formats.tables.lookup import cards_with
from decklab.games.registry import game_of
from decklab.model.balance import Balance, Lock
from decklab.model.balance_checks import lock_named, stat_named
from decklab.model.pool import Pool


def balance_with(
    pool: Pool, lock: Sequence[str], unlock: Sequence[str], only_stats: Sequence[str]
) -> Balance:
    """The pool's own, with more locks and fewer. Any `only_stats` take the place of its own."""
    locks = pool.balance.locks - {Lock(pool.card(name).id) for name in unlock}
    locks |= set(read_each(partial(lock_named, pool), lock))
    stats = tuple(read_each(partial(stat_named, pool.schema), only_stats))
    return replace(pool.balance, locks=locks, only_stats=stats or pool.balance.only_stats)


def free_cards(
    pool: Pool, lock: Sequence[str], unlock: Sequence[str], only: Sequence[str]
) -> set[str]:
    """Their ids. A card that starts in play is free only if it is unlocked, or named in `only`."""
    shuffled = {
        card.id
        for card in pool.cards
        if game_of(pool).is_shuffled(card) or pool.schema.is_token(card)
    }
    locked = {at.card for at in read_each(partial(lock_named, pool), lock) if not at.stat}
    free = shuffled | {pool.card(name).id for name in unlock}
    if only:
        chosen = [_chosen_by(pool, text, free) for text in only]
        free = set[str]().union(*chosen)
    return free - locked


def _chosen_by(pool: Pool, text: str, free: set[str]) -> set[str]:
    column, equals, value = text.partition("=")
    if not equals or pool.card_names.find(text):
        return {pool.card(text).id}
    if chosen := cards_with(pool, column.strip(), value.strip()) & free:
        return chosen
    raise InputError(f"Every card with {text} starts in play. Unlock one to let it change.")
