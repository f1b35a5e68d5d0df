"""What it is worth to put a card into play, or to move one that is out of play."""

from decklab.games.living_hell.effects.language import Pick, Verb, Zone
from decklab.games.living_hell.heuristic.memory import Memory
from decklab.games.living_hell.heuristic.worth import (
    WINNING,
    card_worth,
    piece_worth,
    play_ability_worth,
    printed_worth,
    typical_creature,
    valued,
)
from decklab.games.living_hell.rules.cards import Card, Step, Type, fits_as_printed
from decklab.games.living_hell.rules.pieces import CREATURE_SLOTS, taken_slots
from decklab.games.living_hell.rules.pile_steps import brings_in, can_fetch
from decklab.games.living_hell.rules.piles import copies_in
from decklab.games.living_hell.rules.selectors import pile_side
from decklab.games.living_hell.rules.state import Task, View
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import lowest_bit

# Among cards to take, bury or exile, the better one counts for this share of its worth in play.
_FOR_THE_BETTER = 0.1


@kernel
def tribute_cost(view: View, memory: Memory, side: int, count: int, slots: int) -> float:
    """The worth of a player's `count` least valuable cards among some slots."""
    player = view.players[side]
    total, left = 0.0, slots & taken_slots(player)
    while count and left:
        least, cheapest, others = WINNING, lowest_bit(left), left
        while others:
            slot, others = lowest_bit(others), others & others - 1
            worth = piece_worth(view, memory, player, slot)
            if worth < least:
                least, cheapest = worth, slot
        total = total + least - memory.notes.graveyard_bonus
        count, left = count - 1, left ^ 1 << cheapest
    return total


@inline
def entry_worth(view: View, memory: Memory, owner: int, card: Card) -> float:
    """What a card in play is worth, less what must go to put it there."""
    player = view.players[owner]
    worth = (
        printed_worth(view, memory, player, card)
        - memory.style.ability * valued(memory, card).price
    )
    if card.type == Type.BOOST and player.boost_count:
        worth -= printed_worth(view, memory, player, view.cards[player.boost.text])
    if card.tribute:
        worth -= tribute_cost(view, memory, owner, card.tribute, CREATURE_SLOTS)
    return worth


@kernel
def creation_worth(view: View, memory: Memory, step: Step, owner: int) -> float:
    room = view.rules.creature_slots - view.players[owner].creatures.count
    return min(step.amount, room) * entry_worth(view, memory, owner, view.cards[step.token])


@kernel
def found_worth(view: View, memory: Memory, step: Step, task: Task, number: int) -> float:
    """Of a step's acting on one card that is out of play."""
    card, owner = view.cards[number], task.owner
    if brings_in(step):
        return entry_worth(view, memory, owner, card) + play_ability_worth(memory, card)
    in_play = printed_worth(view, memory, view.players[owner], card) + play_ability_worth(
        memory, card
    )
    is_held, is_own = step.zone == Zone.HAND, pile_side(step, task) == owner
    worth = _FOR_THE_BETTER * max(0.0, in_play)
    if step.verb == Verb.TAKE:
        return worth + card_worth(memory) * (1 + is_held)
    if is_own and step.verb == Verb.BURY and card.type == Type.CREATURE:
        return worth + memory.notes.graveyard_bonus - is_held * (card_worth(memory) + 2 * worth)
    return (worth + card_worth(memory) * is_held) * (-1 if is_own else 1)


@inline
def _unseen_worth(memory: Memory, step: Step) -> float:
    """Of a card that cannot be known in advance."""
    if brings_in(step):
        return typical_creature(memory)
    return card_worth(memory) * (step.verb == Verb.TAKE or step.zone == Zone.HAND)


@kernel
def fetching_worth(view: View, memory: Memory, step: Step, task: Task) -> float:
    side = pile_side(step, task)
    if step.pick <= Pick.IT or (step.zone <= Zone.HAND and side != view.board.to_move):
        return _unseen_worth(memory, step)
    player, best, total, found = view.players[side], 0.0, 0.0, 0
    is_hidden, heap = (
        step.zone <= Zone.HAND,
        player.graveyard if step.zone == Zone.GRAVEYARD else player.discards,
    )
    for index in range(view.cards.count if is_hidden else heap.choices.count):
        number = index if is_hidden else heap.choices[index]
        copies = (
            copies_in(view, side, step.zone, number)
            if fits_as_printed(step, view.cards[number])
            else 0
        )
        if copies and can_fetch(view, step, task.owner, number, False):
            worth = found_worth(view, memory, step, task, number)
            best, total, found = max(best, worth), total + worth * copies, found + copies
    if step.pick == Pick.RANDOM:
        return total / max(1, found)
    return total if step.pick == Pick.EACH and not brings_in(step) else best
