"""What an ability would be worth to its owner on the present board, step by step."""

from decklab.games.living_hell.effects.language import Pick, Verb, Zone
from decklab.games.living_hell.effects.program import Op
from decklab.games.living_hell.heuristic.entries import (
    creation_worth,
    fetching_worth,
    tribute_cost,
)
from decklab.games.living_hell.heuristic.memory import Memory
from decklab.games.living_hell.heuristic.targeting import best_spot, spots_worth
from decklab.games.living_hell.heuristic.worth import (
    WINNING,
    card_worth,
    damage_worth,
    life_bonus,
    life_worth,
    loss_of_life,
    typical_creature,
)
from decklab.games.living_hell.rules.amounts import is_open, worked_out
from decklab.games.living_hell.rules.cards import Card, Step, Type
from decklab.games.living_hell.rules.pieces import piece_at
from decklab.games.living_hell.rules.selectors import side_at, slot_at, spots_named
from decklab.games.living_hell.rules.state import NOBODY, Player, Task, View, step_at
from decklab.games.living_hell.rules.tasks import begin
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import count_bits, lowest_bit

# A milled card is one the opponent had not seen, so milling matters only as their deck runs out.
_MILLED_SHARE = 0.1
# A draw is worth a card into a half-full hand, and least into a full one.
_SURPLUS_SHARE = 0.15
# In typical Attacks. Counters are there to be gathered and spent, so a little is enough.
_COUNTER = 0.05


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
    card = card_worth(memory)
    if step.verb == Verb.DAMAGE:
        return damage_worth(memory, enemy, step.amount)
    if step.verb == Verb.HEAL:
        return life_worth(view, memory, owner, step.amount)
    if step.verb == Verb.LOSE:
        bonus = life_bonus(view, memory, step.amount) if owner == view.board.to_move else 0.0
        return bonus - loss_of_life(view, memory, owner, step.amount)
    if step.verb == Verb.DRAW:
        drawn = min(step.amount, player.library_size)
        decking = view.rules.empty_deck_loses & (player.library_size - drawn <= 1)
        room = max(_SURPLUS_SHARE, 1 - player.hand_size / (view.rules.hand_limit + 1))
        return drawn * (-card if decking else 2 * room * card)
    if step.verb == Verb.DISCARD:
        return min(step.amount, enemy.hand_size) * card * memory.style.discard
    return _mill_worth(view, enemy, step.amount) * card


@inline
def _table_worth(view: View, memory: Memory, step: Step, task: Task) -> float:
    """It also notes the likeliest target as `it`."""
    spots = spots_named(view, step, task)
    if not spots:
        return 0.0
    if step.pick == Pick.CHOSEN:
        spot, worth = best_spot(view, memory, step, task, spots)
    else:
        spot, worth = lowest_bit(spots), spots_worth(view, memory, step, task, spots)
        worth /= count_bits(spots) if step.pick == Pick.RANDOM else 1
    if step.noted:
        task.it = piece_at(view.players[side_at(task, spot)], slot_at(spot)).serial
    return worth


@inline
def _cost(view: View, memory: Memory, cost: Step, task: Task) -> float:
    if cost.verb == Op.PAY_LIFE:
        return loss_of_life(view, memory, task.owner, cost.amount)
    if cost.verb == Op.PAY_CARDS:
        return cost.amount * card_worth(memory)
    if cost.verb != Op.TRIBUTE:
        return 0.0
    return tribute_cost(view, memory, task.owner, cost.amount, spots_named(view, cost, task))


@inline
def _step_worth(view: View, memory: Memory, step: Step, task: Task) -> float:
    """`cancel` is left to the caller."""
    if step.verb <= Verb.MILL:
        return _counted_worth(view, memory, step, task.owner)
    if step.verb == Verb.SUMMONS:
        is_summoned = view.cards[task.card].type == Type.CREATURE and task.source == NOBODY
        return summons_worth(view, memory, task.owner, step.amount, is_summoned)
    if step.verb == Verb.COUNTERS:
        return _COUNTER * step.amount * memory.unit
    if step.verb == Verb.CREATE:
        return creation_worth(view, memory, step, task.owner)
    if step.verb >= Verb.CANCEL:
        return -_cost(view, memory, step, task)
    if step.zone >= Zone.DECK or step.verb >= Verb.TAKE:
        return fetching_worth(view, memory, step, task)
    return _table_worth(view, memory, step, task)


@kernel
def _plain_worth(view: View, memory: Memory, task: Task, end: int) -> float:
    """Of the instructions from a task's step on, up to `end` or the next question."""
    worth, spare = 0.0, Step()
    while task.step < end:
        step = step_at(view, view.cards[task.card], task.step)
        if step.verb == Op.MAY or step.verb == Op.CHOOSE:
            break
        task.step += 1
        if step.verb != Op.UNLESS:
            worth += _step_worth(view, memory, worked_out(view, step, task, spare), task)
        elif not is_open(view, step, task):
            task.step = step.jump
    return worth


@kernel
def block_worth(view: View, memory: Memory, task: Task, first: int, end: int) -> float:
    """A question within the block is taken to get its first answer."""
    worth, task.step = 0.0, first
    while task.step < end:
        worth += _plain_worth(view, memory, task, end)
        task.step += task.step < end
    return worth


@kernel
def _question_worth(view: View, memory: Memory, task: Task) -> float:
    """With the best answer. It leaves the task past the blocks."""
    asked = task.step
    question = step_at(view, view.cards[task.card], asked)
    best = 0.0 if question.verb == Op.MAY else -WINNING
    for option in range(1 if question.verb == Op.MAY else question.amount):
        best = max(best, block_worth(view, memory, task, asked + 1 + option, question.jump))
    task.step = question.jump
    return best


@inline
def task_worth(view: View, memory: Memory, task: Task) -> float:
    """Each step is judged on the board as it stands."""
    worth = _plain_worth(view, memory, task, task.end)
    while task.step < task.end:
        worth += _question_worth(view, memory, task)
        worth += _plain_worth(view, memory, task, task.end)
    return worth


@inline
def ability_worth(
    view: View, memory: Memory, owner: int, card: Card, trigger: int, other: int
) -> float:
    """Of a card that is not in play. `self` is left to the caller."""
    task = Task()
    task.owner, task.me, task.other = owner, NOBODY, other
    begin(view, task, card.number, trigger, NOBODY)
    return task_worth(view, memory, task)
