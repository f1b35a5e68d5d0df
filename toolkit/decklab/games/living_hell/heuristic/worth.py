"""What life, creatures and other cards are worth to the player to move, in points of life."""

from decklab.games.living_hell.effects.language import Keyword
from decklab.games.living_hell.heuristic.memory import Memory
from decklab.games.living_hell.heuristic.valuation import Valuation
from decklab.games.living_hell.rules.cards import FACE_DOWN, Card
from decklab.games.living_hell.rules.pieces import (
    BOOST_SLOT,
    FIRST_SUPPORT,
    attack_of,
    defense_of,
    has,
)
from decklab.games.living_hell.rules.state import Creature, Player, View, opponent, player_to_move
from decklab.jit.kernels import inline, kernel

WINNING = 1e9
_HARMLESS = 12  # A creature that cannot attack is worth less by so many keywords.
_GREATEST_PRIZE = 3  # In typical creatures. No card in hand is worth throwing the board away for.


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
    with_next_attack = amount + memory.decks[victim.place].typical_attack
    urgency = memory.style.damage_when_low * with_next_attack / victim.life
    return amount * (memory.style.damage + urgency)


@inline
def life_worth(view: View, memory: Memory, owner: int, amount: float) -> float:
    life = view.players[owner].life
    pressure = (board_attack(view.players[1 - owner]) + memory.unit) / max(1, life)
    return amount * (memory.style.life + memory.style.life_when_pressed * min(2.0, pressure))


@inline
def loss_of_life(view: View, memory: Memory, owner: int, amount: int) -> float:
    if amount >= view.players[owner].life:
        return 2 * WINNING  # So that nothing is bought with the last point of life.
    return life_worth(view, memory, owner, amount)


@inline
def stats_worth(memory: Memory, attack: int, defense: int) -> float:
    return memory.style.attack * attack + memory.style.defense * defense


@inline
def typical_creature(memory: Memory) -> float:
    return (memory.style.body + memory.style.attack + memory.style.defense) * memory.unit


@inline
def card_worth(memory: Memory) -> float:
    return memory.style.card * memory.unit


@inline
def lasting_worth(view: View, memory: Memory, owner: Player, valuation: Valuation) -> float:
    worth = memory.style.ability * valuation.lasting_worth
    if valuation.drain:
        life_left = max(memory.point, float(owner.life - valuation.drain))
        worth -= memory.style.drain * valuation.drain * view.rules.life / life_left
    return worth


@inline
def play_ability_worth(memory: Memory, card: Card) -> float:
    """What a card does when played, or a Trap when sprung, on a typical board."""
    return memory.style.ability * valued(memory, card).play_worth


@inline
def creature_worth(view: View, memory: Memory, owner: Player, creature: Creature) -> float:
    keywords = (
        has(creature, Keyword.GUARD) + has(creature, Keyword.PIERCE) + has(creature, Keyword.DIRECT)
    )
    keywords -= _HARMLESS * has(creature, Keyword.HARMLESS)
    body = (memory.style.body + memory.style.keyword * keywords) * memory.unit
    stats = stats_worth(memory, attack_of(creature), defense_of(creature))
    return body + stats + lasting_worth(view, memory, owner, memory.valuations[creature.text])


@inline
def cost_of_losing(view: View, memory: Memory, side: int, index: int) -> float:
    """What a creature's destruction costs its owner, less what they get from it."""
    owner = view.players[side]
    creature = owner.creatures[index]
    consolation = memory.style.parting * memory.valuations[creature.text].parting_worth
    if side == view.board.to_move:
        consolation += memory.notes.graveyard_bonus
    return creature_worth(view, memory, owner, creature) - consolation


@inline
def printed_worth(view: View, memory: Memory, owner: Player, card: Card) -> float:
    """What a card adds once it is in play, its `play` ability aside."""
    body = memory.style.body * memory.unit * valued(memory, card).bodies
    parting = memory.style.parting * valued(memory, card).parting_worth / 2
    abilities = lasting_worth(view, memory, owner, valued(memory, card)) + parting
    stats = stats_worth(memory, card.attack, card.defense) * valued(memory, card).is_playable
    return body + stats + abilities


@kernel
def support_worth(view: View, memory: Memory, owner: Player, index: int) -> float:
    """All that shows of a Trap is that it is one."""
    number = owner.supports[index].card
    if number == FACE_DOWN:
        return memory.style.face_down * memory.unit
    return printed_worth(view, memory, owner, view.cards[number])


@inline
def piece_worth(view: View, memory: Memory, owner: Player, slot: int) -> float:
    if slot < FIRST_SUPPORT:
        return creature_worth(view, memory, owner, owner.creatures[slot])
    if slot < BOOST_SLOT:
        return support_worth(view, memory, owner, slot - FIRST_SUPPORT)
    return printed_worth(view, memory, owner, view.cards[owner.boost.text])


@kernel
def _prize(view: View, memory: Memory, card: Card) -> float:
    """For meeting the `requires` of a card in hand."""
    in_play = printed_worth(view, memory, player_to_move(view), card)
    worth = min(
        in_play + valued(memory, card).play_worth, _GREATEST_PRIZE * typical_creature(memory)
    )
    return memory.style.ambition * worth


@inline
def graveyard_bonus(view: View, memory: Memory) -> float:
    """Creatures are cheaper to lose while a card in hand is waiting for that."""
    player, bonus = player_to_move(view), 0.0
    if memory.wanting_graveyard.count and memory.decks[player.place].has_waiting_cards:
        for number in memory.wanting_graveyard:
            missing = view.cards[number].graveyard_needed - player.graveyard_creatures
            if missing * view.hand.copies[number] > 0:
                bonus = max(bonus, _prize(view, memory, view.cards[number]) / missing)
    return bonus


@kernel
def life_bonus(view: View, memory: Memory, lost: int) -> float:
    """The same for life, if losing so much would bring it down to what the best such card wants."""
    player, bonus, wanted = player_to_move(view), 0.0, 0
    for choice in range(view.hand.choices.count * memory.decks[player.place].has_waiting_cards):
        card = view.cards[view.hand.choices[choice]]
        if (card.graveyard_needed <= player.graveyard_creatures) & (player.life > card.most_life):
            prize = _prize(view, memory, card)
            if prize > bonus:
                finishes = valued(memory, card).burn >= opponent(view).life
                bonus, wanted = WINNING / 4 if finishes else prize, card.most_life
    return bonus * (player.life - lost <= wanted)
