"""What it is worth to put a card into play, from hand or back from where it lies."""

from decklab.games.living_hell.heuristic.memory import Memory
from decklab.games.living_hell.heuristic.worth import (
    WINNING,
    creature_worth,
    play_ability_worth,
    printed_worth,
)
from decklab.games.living_hell.rules.state import Card, Type, View
from decklab.games.living_hell.rules.targets import can_return, returnable
from decklab.jit.kernels import kernel


@kernel
def tribute_cost(view: View, memory: Memory, side: int, count: int) -> float:
    """The worth of a player's `count` least valuable creatures."""
    player = view.players[side]
    total, given = 0.0, 0
    for _ in range(min(count, player.creatures.count)):
        least, cheapest = WINNING, 0
        for index, creature in enumerate(player.creatures):
            worth = creature_worth(view, memory, player, creature)
            if not given >> index & 1 and worth < least:
                least, cheapest = worth, index
        total, given = total + least - memory.notes.graveyard_bonus, given | 1 << cheapest
    return total


@kernel
def entry_worth(view: View, memory: Memory, owner: int, card: Card) -> float:
    """What a card in play is worth, less what must go to put it there."""
    player = view.players[owner]
    worth = printed_worth(view, memory, player, card)
    if card.type == Type.BOOST and player.boost_count:
        worth -= printed_worth(view, memory, player, view.cards[player.boost.card])
    return worth - tribute_cost(view, memory, owner, card.tribute) if card.tribute else worth


@kernel
def return_worth(view: View, memory: Memory, owner: int, reviving: bool, choice: int) -> float:
    card = view.cards[returnable(view.players[owner], reviving).choices[choice]]
    return entry_worth(view, memory, owner, card) + play_ability_worth(memory, card)


@kernel
def best_return_worth(view: View, memory: Memory, owner: int, reviving: bool) -> float:
    player, best = view.players[owner], 0.0
    for choice in range(returnable(player, reviving).choices.count):
        if can_return(view, player, reviving, choice):
            best = max(best, return_worth(view, memory, owner, reviving, choice))
    return best
