"""Choosing a card to play, a bearer, a tribute or a discard."""

from decklab.engine.actions import NO_ACTION, make_action
from decklab.games.living_hell.effects.language import Trigger, Verb
from decklab.games.living_hell.heuristic.abilities import ability_worth, summons_worth
from decklab.games.living_hell.heuristic.assault import (
    NEWCOMER,
    Assault,
    as_attacker,
    best_damage,
    is_lethal,
    picture_assault,
    ready_attack,
)
from decklab.games.living_hell.heuristic.entries import entry_worth
from decklab.games.living_hell.heuristic.memory import Memory
from decklab.games.living_hell.heuristic.targeting import creatures_worth, strike_worth
from decklab.games.living_hell.heuristic.worth import (
    WINNING,
    creature_worth,
    printed_worth,
    stats_worth,
    typical_creature,
    valued,
)
from decklab.games.living_hell.rules.combat import attacks_allowed, is_ready
from decklab.games.living_hell.rules.field import attack_of, feel_auras, has_ability
from decklab.games.living_hell.rules.legal import Scratch, meets_conditions, shortlist_hand
from decklab.games.living_hell.rules.state import (
    NO_BOUND,
    NOBODY,
    Card,
    Creature,
    Move,
    Player,
    Step,
    Type,
    View,
)
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import power

# The share of its worth that a card in hand keeps for each condition it is short of.
_WAITING = 0.85
# Among equals, a Weapon goes to the creature likeliest to keep it.
_FOR_THE_STRONG = 0.1


@kernel
def picture_arrival(view: View, memory: Memory, number: int, creature: Creature) -> None:
    """Fill a blank creature with what a card would be on arrival."""
    card, own = view.cards[number], memory.valuations[number]
    creature.serial, creature.card = NOBODY, number
    creature.attack, creature.defense = card.attack + own.own_attack, card.defense + own.own_defense
    creature.guard, creature.pierce, creature.direct = own.guard, own.pierce, own.direct
    if view.board.auras:
        feel_auras(view, view.board.to_move, creature)


@kernel
def bearer_worth(view: View, memory: Memory, weapon: Card, index: int) -> float:
    creature, step = view.players[view.board.to_move].creatures[index], Step()
    step.verb, extras = Verb.BUFF, valued(memory, weapon)
    step.amount, step.defense = (
        weapon.attack + extras.own_attack,
        weapon.defense + extras.own_defense,
    )
    worth = creatures_worth(view, memory, step, view.board.to_move, 1 << index, 0)
    attack = max(0, creature.attack + step.amount)
    if (extras.pierce or extras.direct) and view.board.to_move == view.board.on_turn:
        strikes = attacks_allowed(view) & is_ready(creature)
        worth += strikes * memory.style.damage * attack * (1 if extras.direct else _FOR_THE_STRONG)
        if (
            strikes
            and ready_attack(view) + step.amount >= view.players[1 - view.board.on_turn].life
        ):
            assault = Assault()
            picture_assault(view, assault)
            armed = assault.attackers[index]
            armed.power = attack
            armed.exposed |= extras.pierce
            armed.special |= extras.direct
            worth += is_lethal(view, assault) * WINNING / 2
    return worth + _FOR_THE_STRONG * memory.style.attack * attack_of(creature)


@inline
def _weapon_worth(view: View, memory: Memory, player: Player, card: Card) -> float:
    best = -WINNING
    for index in range(player.creatures.count):
        best = max(best, bearer_worth(view, memory, card, index))
    # Its stats are already counted in the card's own worth.
    return best - stats_worth(
        memory,
        card.attack + valued(memory, card).own_attack,
        card.defense + valued(memory, card).own_defense,
    )


@kernel
def _arrives_lethal(view: View, memory: Memory, number: int) -> bool:
    creature = Creature()
    picture_arrival(view, memory, number, creature)
    assault = Assault()
    picture_assault(view, assault)
    as_attacker(assault.attackers[NEWCOMER], creature)
    burn = memory.valuations[number].burn
    return best_damage(assault)[0] + burn >= view.players[1 - view.board.on_turn].life


@inline
def _summon_worth(view: View, memory: Memory, number: int, card: Card) -> float:
    """Beyond its lasting worth: what a creature can do on arrival."""
    enemy = view.players[1 - view.board.on_turn]
    attack = card.attack + valued(memory, card).own_attack
    if not attacks_allowed(view):
        return 0.0
    if ready_attack(view) + attack + valued(memory, card).burn >= enemy.life and _arrives_lethal(
        view, memory, number
    ):
        return WINNING / 2
    return memory.style.tempo * strike_worth(view, memory, attack)


@kernel
def _play_worth(view: View, memory: Memory, player: Player, number: int) -> float:
    card = view.cards[number]
    worth = entry_worth(view, memory, view.board.on_turn, card)
    if card.type == Type.TRAP:
        return worth + memory.style.ability * valued(memory, card).play_worth
    if has_ability(card, Trigger.PLAY):
        worth += ability_worth(view, memory, view.board.on_turn, card, Trigger.PLAY, NOBODY)
    if valued(memory, card).gives_summon:
        worth += summons_worth(view, memory, view.board.on_turn, 1, card.type == Type.CREATURE)
    if card.type == Type.CREATURE:
        return worth + _summon_worth(view, memory, number, card)
    if card.type == Type.WEAPON:
        return worth + _weapon_worth(view, memory, player, card)
    can_wait = (player.hand_size <= view.rules.hand_limit) & (player.library_size > 0)
    return worth - memory.style.hold_answer * typical_creature(memory) * (
        valued(memory, card).answers & can_wait & (card.type == Type.INSTANT)
    )


@inline
def best_play(view: View, memory: Memory, player: Player) -> tuple[int, bool]:
    """The card most worth playing, and whether its tributes should get to attack first."""
    action, best, tributes = NO_ACTION, 0.0, False
    shortlist = Scratch().shortlist
    for listed in range(shortlist_hand(view, player, shortlist)):
        choice = shortlist[listed]
        number = view.hand.choices[choice]
        if meets_conditions(view, player, view.cards[number]):
            worth = _play_worth(view, memory, player, number)
            if worth > best:
                action, best = make_action(Move.PLAY, choice, 0, 0), worth
                tributes = view.cards[number].tribute > 0
    return action, tributes


@kernel
def tribute_worth(view: View, memory: Memory, player: Player, index: int) -> float:
    creature = player.creatures[index]
    unused_attack = attack_of(creature) * is_ready(creature) * memory.style.damage
    return -creature_worth(view, memory, player, creature) - unused_attack


@kernel
def discard_worth(view: View, memory: Memory, player: Player, choice: int) -> float:
    """The least useful card goes: the weakest, the furthest from playable, or a spare copy."""
    number = view.hand.choices[choice]
    card = view.cards[number]
    short = max(0, card.graveyard_needed - player.graveyard_creatures)
    short += max(0, card.tribute - player.creatures.count)
    short += 2 * (card.most_life != NO_BOUND and player.life > card.most_life)
    worth = (
        printed_worth(view, memory, player, card)
        + memory.style.ability * valued(memory, card).play_worth
    )
    return -worth * power(_WAITING, short + view.hand.copies[number])
