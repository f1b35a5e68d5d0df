"""Which cards a designer lets `tune` change."""

from collections.abc import Sequence

from decklab.errors import InputError
from decklab.formats.tables.lookup import cards_with
from decklab.games.registry import game_of
from decklab.model.pool import Pool


def free_cards(
    pool: Pool, lock: Sequence[str], unlock: Sequence[str], only: Sequence[str]
) -> set[str]:
    """Their ids. A card that starts in play is free only if it is unlocked, or named in `only`."""
    shuffled = {
        card.id
        for card in pool.cards
        if game_of(pool).is_shuffled(card) or pool.schema.is_token(card)
    }
    unlocked, locked = ({pool.card(name).id for name in names} for names in (unlock, lock))
    free = shuffled | unlocked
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
