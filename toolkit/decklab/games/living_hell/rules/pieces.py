"""Finding cards in play, and reading them.

A player's cards are numbered by *slot*: creatures first, then support cards, then the Boost.
"""

from decklab.games.living_hell.effects.language import Keyword
from decklab.games.living_hell.rules.state import NOBODY, Creature, Piece, Player
from decklab.games.living_hell.schema import MAX_SLOTS
from decklab.jit.kernels import inline, kernel

FIRST_SUPPORT, BOOST_SLOT = MAX_SLOTS, 2 * MAX_SLOTS
CREATURE_SLOTS = (1 << MAX_SLOTS) - 1


@inline
def attack_of(creature: Creature) -> int:
    return max(0, creature.attack)


@inline
def defense_of(creature: Creature) -> int:
    return max(0, creature.defense)


@inline
def has(creature: Creature, keyword: int) -> bool:
    return bool(creature.keyword_bits >> keyword & 1)


@inline
def with_bit(bits: int, index: int, is_set: bool) -> int:
    return bits & ~(1 << index) | is_set << index


@inline
def add_keyword(creature: Creature, keyword: int, sources: int) -> None:
    """Or with fewer sources, take it away."""
    creature.keywords[keyword] += sources
    is_held = creature.keywords[keyword] > 0
    creature.keyword_bits = with_bit(creature.keyword_bits, keyword, is_held)
    creature.most_attacks = (1 + has(creature, Keyword.TWICE)) * (
        not has(creature, Keyword.HARMLESS)
    )


@inline
def is_spent(creature: Creature) -> bool:
    """Whether it has no attack left this turn, whatever its position."""
    return creature.attacks >= creature.most_attacks


@inline
def taken_slots(player: Player) -> int:
    """A bit for each."""
    creatures, supports = (1 << player.creatures.count) - 1, (1 << player.supports.count) - 1
    return creatures | supports << FIRST_SUPPORT | player.boost_count << BOOST_SLOT


@inline
def _as_piece(piece: Piece) -> Piece:
    return piece


@inline
def piece_at(player: Player, slot: int) -> Piece:
    if slot < FIRST_SUPPORT:
        return _as_piece(player.creatures[slot])
    return _as_piece(player.boost if slot == BOOST_SLOT else player.supports[slot - FIRST_SUPPORT])


@inline
def find_creature(player: Player, serial: int) -> int:
    for index, creature in enumerate(player.creatures):
        if creature.serial == serial:
            return index
    return NOBODY


@kernel
def find_support(player: Player, serial: int) -> int:
    for index, support in enumerate(player.supports):
        if support.serial == serial:
            return index
    return NOBODY


@kernel
def find_slot(player: Player, serial: int) -> int:
    if player.boost_count and player.boost.serial == serial:
        return BOOST_SLOT
    index = find_support(player, serial)
    return find_creature(player, serial) if index == NOBODY else FIRST_SUPPORT + index
