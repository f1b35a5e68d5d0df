"""What life, creatures and other cards are worth to the player to move, in points of life."""

from decklab.games.living_hell.heuristic.memory import Memory
from decklab.games.living_hell.heuristic.valuation import Valuation
from decklab.games.living_hell.rules.field import attack_of, defense_of
from decklab.games.living_hell.rules.state import FACE_DOWN, Card, Creature, Player, Type, View
from decklab.jit.kernels import inline, kernel

WINNING = 1e9


@inline
def valued(memory: Memory, card: Card) -> Valuation:
    return memory.valuations[card.number]


@inline
def board_attack(player: Player) -> int:
    total = 0
    for creature in player.creatures:
        total += attack_of(creature)
    return total


@inline
def damage_worth(memory: Memory, victim: Player, amount: int) -> float:
    if amount >= victim.life:
        return WINNING
    return amount * (
        memory.style.damage
        + memory.style.damage_when_low
        * (amount + memory.decks[victim.place].typical_attack)
        / victim.life
    )


@inline
def life_worth(view: View, memory: Memory, owner: int, amount: float) -> float:
    life = view.players[owner].life
    pressure = (board_attack(view.players[1 - owner]) + memory.unit) / max(1, life)
    return amount * (memory.style.life + memory.style.life_when_pressed * min(2.0, pressure))


@inline
def loss_of_life(view: View, memory: Memory, owner: int, amount: int) -> float:
    # Twice a win, so that nothing is bought with the last point of life.
    return (
        2 * WINNING
        if amount >= view.players[owner].life
        else life_worth(view, memory, owner, amount)
    )


@inline
def stats_worth(memory: Memory, attack: int, defense: int) -> float:
    return memory.style.attack * attack + memory.style.defense * defense


@inline
def typical_creature(memory: Memory) -> float:
    return (memory.style.body + memory.style.attack + memory.style.defense) * memory.unit


@inline
def lasting_worth(view: View, memory: Memory, owner: Player, card: Card) -> float:
    worth = memory.style.ability * valued(memory, card).lasting_worth
    if valued(memory, card).drain:
        worth -= (
            memory.style.drain
            * valued(memory, card).drain
            * view.rules.life
            / max(1, owner.life - valued(memory, card).drain)
        )
    return worth


@inline
def creature_worth(view: View, memory: Memory, owner: Player, creature: Creature) -> float:
    keywords = (creature.guard > 0) + (creature.pierce > 0) + (creature.direct > 0)
    body = (memory.style.body + memory.style.keyword * keywords) * memory.unit
    stats = stats_worth(memory, attack_of(creature), defense_of(creature))
    return body + stats + lasting_worth(view, memory, owner, view.cards[creature.card])


@kernel
def cost_of_losing(view: View, memory: Memory, side: int, index: int) -> float:
    """What a creature's destruction costs its owner, less what they get from it."""
    owner = view.players[side]
    creature = owner.creatures[index]
    consolation = memory.style.parting * memory.valuations[creature.card].parting_worth
    if side == view.board.to_move:
        consolation += memory.notes.graveyard_bonus
    return creature_worth(view, memory, owner, creature) - consolation


@inline
def printed_worth(view: View, memory: Memory, owner: Player, card: Card) -> float:
    """What a card adds once it is in play, its `play` ability aside."""
    body = memory.style.body * memory.unit * (card.type == Type.CREATURE)
    abilities = (
        lasting_worth(view, memory, owner, card)
        + memory.style.parting * valued(memory, card).parting_worth / 2
    )
    return body + stats_worth(memory, card.attack, card.defense) + abilities


@kernel
def support_worth(view: View, memory: Memory, owner: Player, index: int) -> float:
    """All that shows of a Trap is that it is one."""
    number = owner.supports[index].card
    if number == FACE_DOWN:
        return memory.style.face_down * memory.unit
    return printed_worth(view, memory, owner, view.cards[number])


@kernel
def note_waiting_cards(view: View, memory: Memory) -> None:
    """Creatures and life are cheaper to lose while a card in hand is waiting for that."""
    player, notes = view.players[view.board.to_move], memory.notes
    notes.graveyard_bonus = notes.life_bonus = 0.0
    for choice in range(view.hand.choices.count * memory.decks[player.place].has_waiting_cards):
        card = view.cards[view.hand.choices[choice]]
        missing = card.graveyard_needed - player.graveyard_creatures
        if (missing > 0) | (player.life > card.most_life):
            prize = memory.style.ambition * (
                printed_worth(view, memory, player, card) + valued(memory, card).play_worth
            )
            if missing > 0:
                notes.graveyard_bonus = max(notes.graveyard_bonus, prize / missing)
            elif prize > notes.life_bonus:
                notes.life_bonus, notes.life_wanted = prize, card.most_life
                if valued(memory, card).burn >= view.players[1 - view.board.to_move].life:
                    notes.life_bonus = WINNING / 4
