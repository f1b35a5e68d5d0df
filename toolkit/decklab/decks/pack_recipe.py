"""What a pool's packs hold, how many a player opens, and how large a deck they build."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import ceil

from decklab.decks.generation import most_copies
from decklab.decks.legality import fewest_cards
from decklab.errors import InputError, Problem
from decklab.games.registry import game_of
from decklab.model.card import Card
from decklab.model.escaping import quoted, some_of
from decklab.model.pool import Pool
from decklab.model.rarities import COMMON, rank_of, rarity_key
from decklab.model.schema import PackSlots
from decklab.model.spelling import did_you_mean, nearest

SEALED, DRAFT = "sealed", "draft"

_USUAL_PACK, _USUAL_DECK = 15, 30
# The cards that a player gets for each card of their deck. A drafter chooses, so needs fewer.
_CARDS_FOR_EACH = {SEALED: 3, DRAFT: 1.5}
# Where a deck's factions are limited, a pack's last cards are seldom of any use.
_CARDS_FOR_EACH_OF_FACTION = 2
# With no recipe, each rarity's cards turn up this often beside those of the one before.
_RARER_BY = 0.4

_log = logging.getLogger("decklab")


@dataclass(frozen=True)
class Recipe:
    """`cards` are those that packs can hold, by rarity from the commonest, and in order of id."""

    cards: Mapping[str, Sequence[Card]]
    slots: Mapping[str, float]
    packs: int
    deck_size: int

    @property
    def pack_size(self) -> int:
        return round(sum(self.slots.values()))

    def copies_of_one(self, rarity: str) -> float:
        """Of one card, in the average pack."""
        return self.slots[rarity] / len(self.cards[rarity])

    @cached_property
    def all_cards(self) -> list[Card]:
        return sorted((at for cards in self.cards.values() for at in cards), key=lambda at: at.id)

    @cached_property
    def rarities(self) -> dict[str, str]:
        """By card id."""
        return {card.id: rarity for rarity, cards in self.cards.items() for card in cards}


def useful_copies(pool: Pool, card: Card) -> int:
    return min(most_copies(pool, card), game_of(pool).useful_copies(card, pool.rules))


def recipe_of(pool: Pool, event: str) -> Recipe:
    """The pool's options, and for each that is unset a value that suits its cards."""
    cards = _by_rarity(pool)
    slots = _given_slots(pool, cards) or _usual_slots(cards)
    order = sorted(slots, key=lambda rarity: -slots[rarity] / len(cards[rarity]))
    cards, slots = {at: cards[at] for at in order}, {at: slots[at] for at in order}
    size = _deck_size(pool, [card for group in cards.values() for card in group])
    pack_size, packs = round(sum(slots.values())), pool.rules["packs"]
    if not isinstance(packs, int):
        least = _CARDS_FOR_EACH_OF_FACTION if game_of(pool).most_colours else 0
        packs = ceil(max(least, _CARDS_FOR_EACH[event]) * size / pack_size)
    elif pool.rules["limited_deck_size"] is None:
        size = max(fewest_cards(pool), min(size, int(packs * pack_size / _CARDS_FOR_EACH[DRAFT])))
    if packs * pack_size < size:
        raise _unfillable(
            f"A player's packs hold {packs * pack_size} cards, and a deck needs {size}. "
            "Raise packs, or lower limited_deck_size."
        )
    return Recipe(cards, slots, packs, size)


def warn_about_rarities(pool: Pool, recipe: Recipe) -> None:
    """Of cards whose place in the packs the designer may not expect."""
    rarities, cards = recipe.rarities, list(filter(game_of(pool).is_shuffled, pool.cards))
    if left_out := [pool.label(card) for card in cards if card.id not in rarities]:
        _log.warning(f"pack has no slot for the rarity of {some_of(left_out)}, so no pack has any.")
    for oftener, seldomer in pairwise(recipe.slots):
        is_misnamed = (rank := rank_of(seldomer)) is not None and rank < (rank_of(oftener) or 0)
        if is_misnamed and recipe.copies_of_one(oftener) > recipe.copies_of_one(seldomer):
            _log.warning(
                f"Each {quoted(oftener)} card turns up more often than each {quoted(seldomer)} "
                "one, since so few share its slots in the pack."
            )
    own = [rarity for rarity in recipe.slots if rank_of(rarity) is None]
    if own and len(recipe.slots) > 1 and pool.rules["pack"] is None:
        _log.warning(
            f"How rare {some_of(own)} should be is guessed from the number of cards. From the "
            f"commonest: {', '.join(map(quoted, recipe.slots))}. Set pack for another order."
        )
    blank = [card for card in cards if not card.rarity and card.id in rarities]
    if blank and any(card.rarity for card in cards):
        names = some_of([pool.label(card) for card in blank])
        _log.warning(f"With no rarity, these count as {quoted(rarities[blank[0].id])}: {names}.")


def _by_rarity(pool: Pool) -> dict[str, list[Card]]:
    """From the commonest: by what its name usually means, and else by how many cards have it."""
    cards = sorted(filter(game_of(pool).is_shuffled, pool.cards), key=lambda card: card.id)
    if not cards:
        raise _unfillable(f"{pool.name} has no card that a pack could hold.")
    typed = dict.fromkeys(card.rarity for card in cards if card.rarity)
    keys = {rarity: rarity_key(rarity, typed) for rarity in typed}
    # Each goes by its longest spelling, and of those by the first.
    names = {keys[rarity]: rarity for rarity in sorted(typed, key=len, reverse=True)[::-1]}
    groups: dict[str, list[Card]] = {}
    # A designer may mark only the cards that are not common.
    usual = next((name for name in names.values() if rank_of(name) == rank_of(COMMON)), COMMON)
    for card in cards:
        name = names[keys[card.rarity]] if card.rarity else names.get(COMMON, usual)
        groups.setdefault(name, []).append(card)
    return {rarity: groups[rarity] for rarity in _in_order(groups)}


def _in_order(groups: Mapping[str, Sequence[Card]]) -> list[str]:
    """A name of the designer's own goes after the common cards, and before any that are fewer."""
    by_size = sorted(groups, key=lambda rarity: (-len(groups[rarity]), rarity))
    ranks = {rarity: rank for rarity in by_size if (rank := rank_of(rarity)) is not None}
    order = sorted(ranks, key=ranks.__getitem__)
    commons = sum(rank <= (rank_of(COMMON) or 0) for rank in ranks.values())
    for rarity in (each for each in by_size if each not in ranks):
        fewer = (n for n, at in enumerate(order) if len(groups[at]) < len(groups[rarity]))
        order.insert(next((n for n in fewer if n >= commons), len(order)), rarity)
    return order


def _usual_slots(cards: Mapping[str, Sequence[Card]]) -> dict[str, float]:
    weights = {at: len(group) * _RARER_BY**step for step, (at, group) in enumerate(cards.items())}
    # If every pack held nearly every card, there would be nothing to open.
    size = min(_USUAL_PACK, ceil(sum(map(len, cards.values())) / 2))
    return {at: size * weight / sum(weights.values()) for at, weight in weights.items()}


def _given_slots(pool: Pool, cards: Mapping[str, Sequence[Card]]) -> dict[str, float]:
    if not isinstance(given := pool.rules["pack"], PackSlots):
        return {}
    names = {rarity_key(rarity, cards): rarity for rarity in cards}
    slots: dict[str, float] = {}
    for rarity, count in given.items():
        if count and (name := names.get(rarity_key(rarity, cards))):
            slots[name] = slots.get(name, 0) + count
        elif count:
            hint = did_you_mean(nearest(rarity, cards))
            has = f"The pool's rarities: {some_of(list(cards))}."
            if not any(card.rarity for card in pool.cards):
                has = 'Give the cards a column headed "rarity".'
            raise _unfillable(
                f"pack asks for {quoted(rarity)} cards, and there is none.{hint} {has}"
            )
    return slots


def _deck_size(pool: Pool, cards: Sequence[Card]) -> int:
    limits = pool.deck_limits
    least, most = max(1, limits.hand), limits.most
    allowed, size = (
        sum(useful_copies(pool, card) for card in cards),
        pool.rules["limited_deck_size"],
    )
    if not isinstance(size, int):
        size = max(fewest_cards(pool), min(_USUAL_DECK, most, allowed // 2))
    if not least <= size <= most:
        raise _unfillable(
            f"limited_deck_size must be from {least} ({limits.hand_option}) to {most} "
            f"({limits.most_option}), not {size}."
        )
    if allowed < size:
        raise _unfillable(
            f"A deck needs {size} cards, and the limits on copies allow only {allowed} of those in "
            "the packs. Add cards, raise their limits, or lower limited_deck_size."
        )
    return size


def _unfillable(message: str) -> InputError:
    return InputError(Problem("bad-pack", message))
