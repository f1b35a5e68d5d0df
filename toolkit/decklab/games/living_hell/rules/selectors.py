"""Which cards in play a selector names.

A set of them is a bit for each *spot*: the slots of the ability's owner, and then the opponent's.
"""

from decklab.games.living_hell.effects.language import Keyword, Pick, Sides, Verb, Zone
from decklab.games.living_hell.rules.cards import NO_POSITION, Step, is_among, passes_filter
from decklab.games.living_hell.rules.mentions import is_mentioned, position_of
from decklab.games.living_hell.rules.pieces import (
    BOOST_SLOT,
    CREATURE_SLOTS,
    FIRST_SUPPORT,
    attack_of,
    defense_of,
    has,
    piece_at,
    taken_slots,
)
from decklab.games.living_hell.rules.state import Absent, Creature, Public, Task
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import lowest_bit

ENEMY_SPOTS = 32
OWN_SPOTS = (1 << ENEMY_SPOTS) - 1
_SUPPORTS, _BOOST = CREATURE_SLOTS << FIRST_SUPPORT, 1 << BOOST_SLOT
_SLOTS_OF = 0, _SUPPORTS, _BOOST, _SUPPORTS | _BOOST  # By zone, and but for creatures.


@inline
def side_at(task: Task, spot: int) -> int:
    return task.owner ^ spot // ENEMY_SPOTS


@inline
def slot_at(spot: int) -> int:
    return spot % ENEMY_SPOTS


@inline
def stats_read(game: Public, step: Step, creature: Creature) -> tuple[int, int]:
    if step.printed:
        return game.cards[creature.card].attack, game.cards[creature.card].defense
    return attack_of(creature), defense_of(creature)


@inline
def fits(game: Public, step: Step, creature: Creature) -> bool:
    attack, defense = stats_read(game, step, creature)
    is_placed = step.positions & position_of(creature) > 0
    return is_placed & is_among(step, creature.card) & passes_filter(step, attack, defense)


@inline
def is_named_absent(game: Public, step: Step, task: Task, absent: Absent) -> bool:
    if not (step.away and is_mentioned(game.board, step, task, absent.serial)):
        return False
    is_placed = step.positions & absent.position > 0
    return (
        is_placed & is_among(step, absent.card) & passes_filter(step, absent.attack, absent.defense)
    )


@inline
def _creatures_named(game: Public, step: Step, task: Task, side: int) -> int:
    named, is_aimed = 0, (step.pick == Pick.CHOSEN) & (side != task.owner)
    for index, creature in enumerate(game.players[side].creatures):
        if step.pick <= Pick.IT:
            is_meant = is_mentioned(game.board, step, task, creature.serial)
        else:
            is_spared = step.others & (creature.serial == task.me)
            is_meant = not (is_spared | (is_aimed & has(creature, Keyword.WARD)))
        named |= (is_meant & (not step.narrowed or fits(game, step, creature))) << index
    return named


@kernel
def _others_named(game: Public, step: Step, task: Task, side: int) -> int:
    """Support cards and the Boost."""
    player = game.players[side]
    named = slots = taken_slots(player) & _SLOTS_OF[step.zone]
    while slots and (step.narrowed or step.pick <= Pick.IT):
        slot, slots = lowest_bit(slots), slots & slots - 1
        piece = piece_at(player, slot)
        card = game.cards[piece.card]
        is_meant = step.pick > Pick.IT or is_mentioned(game.board, step, task, piece.serial)
        is_like = is_among(step, piece.card) & (step.positions & NO_POSITION > 0)
        has_stats = passes_filter(step, max(0, card.attack), max(0, card.defense))
        named ^= (not (is_meant & is_like & has_stats)) << slot
    return named


@kernel
def _extreme(game: Public, step: Step, task: Task, spots: int) -> int:
    """The strongest or the weakest. Of equals, the first."""
    best, highest, sign = 0, 0, 1 if step.pick == Pick.STRONGEST else -1
    while spots:
        spot, spots = lowest_bit(spots), spots & spots - 1
        creature = game.players[side_at(task, spot)].creatures[slot_at(spot)]
        strength = sign * stats_read(game, step, creature)[0]
        if not best or strength > highest:
            best, highest = 1 << spot, strength
    return best


@inline
def spots_named(game: Public, step: Step, task: Task) -> int:
    """Those that a step acts on, or that its owner or chance is to pick one of."""
    if (step.sides == Sides.BOTH) | (step.verb == Verb.CONTROL) | (step.pick >= Pick.STRONGEST):
        return _of_any_kind(game, step, task)
    return _of_one_side(game, step, task, step.sides >> 1)


@kernel
def _of_one_side(game: Public, step: Step, task: Task, enemy: int) -> int:
    side, named = task.owner ^ enemy, 0
    if step.zone == Zone.CREATURES or step.zone == Zone.IN_PLAY:
        named = _creatures_named(game, step, task, side)
    if step.zone != Zone.CREATURES:
        named |= _others_named(game, step, task, side)
    return named << enemy * ENEMY_SPOTS


@kernel
def _of_any_kind(game: Public, step: Step, task: Task) -> int:
    spots = 0
    for enemy in range(2):
        if step.sides >> enemy & 1:
            spots |= _of_one_side(game, step, task, enemy)
    if step.verb == Verb.CONTROL:
        has_room = game.players[task.owner].creatures.count < game.rules.creature_slots
        spots &= ~OWN_SPOTS * has_room
    return _extreme(game, step, task, spots) if step.pick >= Pick.STRONGEST else spots


@inline
def _first_slot(step: Step) -> int:
    return step.zone * FIRST_SUPPORT


@inline
def answers_for(game: Public, step: Step, task: Task, spots: int) -> int:
    """The same spots, as a bit for each answer to the question of a target."""
    first_enemy = game.players[task.owner].creatures.count * (step.sides == Sides.BOTH)
    return ((spots & OWN_SPOTS) | spots >> ENEMY_SPOTS << first_enemy) >> _first_slot(step)


@inline
def spot_answered(game: Public, step: Step, task: Task, answer: int) -> int:
    own = game.players[task.owner].creatures.count * (step.sides == Sides.BOTH)
    is_own = (step.sides == Sides.OWN) | (answer < own)
    return _first_slot(step) + (answer if is_own else ENEMY_SPOTS + answer - own)


@inline
def possible_targets(game: Public, step: Step, task: Task) -> int:
    """How many cards lie where a step looks."""
    count = 0
    for enemy in range(2):
        player = game.players[task.owner ^ enemy]
        there = player.creatures.count if step.zone == Zone.CREATURES else player.supports.count
        count += (1 if step.zone == Zone.BOOST else there) * (step.sides >> enemy & 1)
    return count


@inline
def names_side(step: Step, own: bool) -> bool:
    """Whether a step's group takes in its owner's creatures (`own`), or the opponent's."""
    is_group = (step.pick == Pick.EACH) & (step.zone == Zone.CREATURES)
    return is_group & (step.sides & (Sides.OWN if own else Sides.ENEMY) > 0)


@inline
def pile_side(step: Step, task: Task) -> int:
    """Whose zone a selector off the table looks in."""
    return task.owner ^ (step.sides == Sides.ENEMY)
