"""What an ability would be worth to its owner on the present board, step by step."""

from decklab.games.living_hell.effects.language import Target, Verb
from decklab.games.living_hell.heuristic.entries import best_return_worth
from decklab.games.living_hell.heuristic.memory import Memory
from decklab.games.living_hell.heuristic.targeting import best_target_worth, creatures_worth
from decklab.games.living_hell.heuristic.worth import (
    WINNING,
    damage_worth,
    life_worth,
    loss_of_life,
    typical_creature,
)
from decklab.games.living_hell.rules.state import NOBODY, Card, Player, Step, Type, View
from decklab.games.living_hell.rules.targets import candidates, creatures_named
from decklab.jit.kernels import inline, kernel

# A milled card is one the opponent had not seen, so milling matters only as their deck runs out.
_MILLED_SHARE = 0.1
# A draw is worth a card into a half-full hand, and least into a full one.
_SURPLUS_SHARE = 0.15


@kernel
def summons_worth(view: View, memory: Memory, owner: int, extra: int, spent: int) -> float:
    """Extra summons count only as far as there are creatures in hand and slots to put them in."""
    player = view.players[owner]
    if owner != view.board.to_move or owner != view.board.on_turn:
        return 0.0
    waiting = 0
    for number in view.hand.choices:
        card = view.cards[number]
        free = (card.type == Type.CREATURE) & (card.graveyard_needed <= player.graveyard_creatures)
        waiting += free * view.hand.copies[number]
    wanted = min(waiting, view.rules.creature_slots - player.creatures.count)
    allowed = max(spent, view.board.summons_left + player.lasting_summons)
    usable = min(extra, max(0, wanted - allowed))
    return usable * memory.style.summon * typical_creature(memory)


@inline
def _mill_worth(view: View, enemy: Player, amount: int) -> float:
    milled = min(amount, enemy.library_size)
    if view.rules.empty_deck_loses and 0 < milled == enemy.library_size:
        return WINNING / 4
    return milled * (_MILLED_SHARE + milled / (enemy.library_size + 1))


@inline
def _counted_worth(view: View, memory: Memory, step: Step, owner: int) -> float:
    player, enemy = view.players[owner], view.players[1 - owner]
    card = memory.style.card * memory.unit
    if step.verb == Verb.DAMAGE:
        return damage_worth(memory, enemy, step.amount)
    if step.verb == Verb.HEAL:
        return life_worth(view, memory, owner, step.amount)
    if step.verb == Verb.LOSE:
        low_enough = player.life - step.amount <= memory.notes.life_wanted
        enables = low_enough and owner == view.board.to_move
        return enables * memory.notes.life_bonus - loss_of_life(view, memory, owner, step.amount)
    if step.verb == Verb.DRAW:
        drawn = min(step.amount, player.library_size)
        decking = view.rules.empty_deck_loses & (player.library_size - drawn <= 1)
        room = max(_SURPLUS_SHARE, 1 - player.hand_size / (view.rules.hand_limit + 1))
        return drawn * (-card if decking else 2 * room * card)
    if step.verb == Verb.DISCARD:
        return min(step.amount, enemy.hand_size) * card * memory.style.discard
    return _mill_worth(view, enemy, step.amount) * card


@inline
def _targeted_worth(view: View, memory: Memory, step: Step, owner: int, other: int) -> float:
    if step.target >= Target.ALLY:
        return best_target_worth(view, memory, step, owner, candidates(view, step, owner))
    ours = creatures_named(view, step, owner, owner, NOBODY, other)
    theirs = creatures_named(view, step, owner, 1 - owner, NOBODY, other)
    return creatures_worth(view, memory, step, owner, ours, theirs)


@kernel
def ability_worth(
    view: View, memory: Memory, owner: int, card: Card, trigger: int, other: int
) -> float:
    """Each step is judged on the board as it stands. `self` and `cancel` are left to the caller."""
    worth = 0.0
    for index in range(card.starts[trigger], card.starts[trigger + 1]):
        step = card.steps[index]
        if step.verb <= Verb.MILL:
            worth += _counted_worth(view, memory, step, owner)
        elif step.verb == Verb.SUMMONS:
            worth += summons_worth(view, memory, owner, step.amount, card.type == Type.CREATURE)
        elif step.verb <= Verb.BUFF:
            worth += _targeted_worth(view, memory, step, owner, other)
        elif step.verb <= Verb.REVIVE:
            worth += best_return_worth(view, memory, owner, step.verb == Verb.REVIVE)
    return worth
