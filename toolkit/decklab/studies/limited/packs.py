"""Opens packs."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from decklab.decks.pack_recipe import Recipe
from decklab.model.pool import Deck, Pool
from decklab.run.match import derive_seed
from decklab.studies.limited.card_set import collection
from decklab.studies.results import Internal


@dataclass(frozen=True)
class OwnedCard:
    """A card that is free to all has no rarity."""

    id: str
    name: str
    count: int
    rarity: str | None


@dataclass(frozen=True)
class OpenedPacks:
    pool: str
    seed: int
    pack: Mapping[str, float]
    packs: int
    deck_size: int
    cards: list[OwnedCard]
    owned: Internal[Deck]


def packs_of_one_player(pool: Pool, recipe: Recipe, seed: int) -> OpenedPacks:
    copies = open_packs(recipe, recipe.packs, generator(seed, "one player")).sum(0)
    owned = collection(pool, recipe, copies)
    cards = [OwnedCard(at.id, at.name, n, recipe.rarities.get(at.id)) for at, n in owned.entries()]
    return OpenedPacks(pool.name, seed, recipe.slots, recipe.packs, recipe.deck_size, cards, owned)


def generator(seed: int, *purpose: object) -> np.random.Generator:
    return np.random.default_rng(derive_seed(seed, *purpose))


def open_packs(recipe: Recipe, count: int, rng: np.random.Generator) -> np.ndarray:
    """A row for each pack, with its copies of each of the recipe's `all_cards`.

    Each card draws a key, and the lowest keys of a rarity fill its slots. So after one card has
    moved to another rarity, the same dice give nearly the same packs.
    """
    rarities = np.array([recipe.rarities[card.id] for card in recipe.all_cards])
    keys, slots = rng.random((count, len(rarities))), _slots_in_each(recipe, rng.random(count))
    packs = np.zeros(keys.shape, np.int16)
    for rarity, wanted in slots.items():
        own = rarities == rarity
        ranks = keys[:, own].argsort().argsort()
        # A card comes twice only once every other of its rarity has come.
        rounds, rest = np.divmod(wanted[:, None], own.sum())
        packs[:, own] = rounds + (ranks < rest)
    return packs


def _slots_in_each(recipe: Recipe, dice: np.ndarray) -> dict[str, np.ndarray]:
    """Whole numbers that always add up to the pack's size, and average the recipe's."""
    ends = np.cumsum([0, *recipe.slots.values()])
    ends = np.round(ends * recipe.pack_size / ends[-1], 9)
    counts = np.diff(np.floor(ends + dice[:, None])).astype(int)
    return dict(zip(recipe.slots, counts.T, strict=True))
