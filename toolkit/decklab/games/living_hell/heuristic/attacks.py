"""Choosing attacks and positions."""

from decklab.engine.actions import NO_ACTION, make_action
from decklab.games.living_hell.effects.language import Keyword
from decklab.games.living_hell.heuristic.assault import (
    NEWCOMER,
    Assault,
    as_attacker,
    can_strike,
    is_lethal,
    picture_assault,
)
from decklab.games.living_hell.heuristic.memory import Memory
from decklab.games.living_hell.heuristic.worth import (
    WINNING,
    board_attack,
    cost_of_losing,
    creature_worth,
    damage_worth,
    life_worth,
    loss_of_life,
    typical_creature,
    valued,
)
from decklab.games.living_hell.rules.cards import Type
from decklab.games.living_hell.rules.combat import (
    attacks_allowed,
    casualties,
    open_blockers,
    reaches_player,
    wall_of,
)
from decklab.games.living_hell.rules.payments import can_enter
from decklab.games.living_hell.rules.pieces import attack_of, defense_of, has
from decklab.games.living_hell.rules.state import (
    THE_PLAYER,
    Creature,
    Move,
    Player,
    View,
    opponent,
    player_off_turn,
    player_on_turn,
    player_to_move,
)
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import copy, if_else, lowest_bit


@kernel
def attack_worth(view: View, memory: Memory, attacker: Creature, target: int) -> float:
    """What the player on turn gains by an attack. A target past the last creature is the player."""
    us, them = view.board.on_turn, 1 - view.board.on_turn
    enemy = view.players[them]
    if target >= enemy.creatures.count:
        return damage_worth(memory, enemy, attack_of(attacker))
    blocker = enemy.creatures[target]
    excess = attack_of(attacker) - wall_of(blocker)
    if _bends_combat(attacker) | _bends_combat(blocker):
        return _odd_combat_worth(view, memory, attacker, target)
    if excess > 0:
        through = excess * (has(attacker, Keyword.PIERCE) | (not blocker.defending))
        return cost_of_losing(view, memory, them, target) + damage_worth(memory, enemy, through)
    if blocker.defending:
        return -loss_of_life(view, memory, us, -excess * view.rules.defense_rebound)
    own_loss = _cost_of_dying(view, memory, view.players[us], attacker)
    if excess == 0:
        # A trade is taken when it is even: the cards are worth as much, and the tempo is ours.
        tempo = memory.style.trade * memory.unit
        return cost_of_losing(view, memory, them, target) - own_loss + tempo
    return -own_loss - loss_of_life(view, memory, us, -excess)


@inline
def _bends_combat(creature: Creature) -> bool:
    return has(creature, Keyword.TOUGH) | has(creature, Keyword.DEADLY)


@kernel
def _odd_combat_worth(view: View, memory: Memory, attacker: Creature, target: int) -> float:
    us, them = view.board.on_turn, 1 - view.board.on_turn
    blocker = view.players[them].creatures[target]
    excess, clash = attack_of(attacker) - wall_of(blocker), not blocker.defending
    attacker_falls, blocker_falls = casualties(attacker, blocker, excess)
    worth = blocker_falls * cost_of_losing(view, memory, them, target)
    worth -= attacker_falls * _cost_of_dying(view, memory, view.players[us], attacker)
    if excess > 0:
        through = excess * (clash | has(attacker, Keyword.PIERCE))
        return worth + damage_worth(memory, view.players[them], through)
    return worth - loss_of_life(view, memory, us, -excess * (clash | view.rules.defense_rebound))


@inline
def _cost_of_dying(view: View, memory: Memory, player: Player, creature: Creature) -> float:
    parting = memory.style.parting * memory.valuations[creature.text].parting_worth
    return creature_worth(view, memory, player, creature) - parting - memory.notes.graveyard_bonus


@inline
def best_attack(view: View, memory: Memory) -> int:
    """The best attack worth making. The weak go first, leaving the strong for what is left."""
    player, enemy = player_on_turn(view), player_off_turn(view)
    action, best, attackers = NO_ACTION, 0.0, memory.notes.strikers * attacks_allowed(view)
    blockers = open_blockers(enemy) if attackers else 0
    while attackers:
        index, attackers = lowest_bit(attackers), attackers & attackers - 1
        attacker = player.creatures[index]
        strength = 1 + memory.style.thrift * attack_of(attacker) / memory.unit
        targets = blockers | reaches_player(attacker, enemy) << THE_PLAYER
        while targets:
            target, targets = lowest_bit(targets), targets & targets - 1
            merit = attack_worth(view, memory, attacker, target) / strength
            action = if_else(merit > best, make_action(Move.ATTACK, index, target, 0), action)
            best = max(best, merit)
    return action


@inline
def _may_attack(view: View) -> bool:
    """A creature can also arrive in the opponent's turn."""
    return (view.board.to_move == view.board.on_turn) & attacks_allowed(view)


@inline
def _helpers(view: View, player: Player, creature: Creature) -> tuple[int, int]:
    """How many other own creatures can attack this turn, and the highest Attack among them."""
    count = highest = 0
    for other in player.creatures:
        helps = (other.serial != creature.serial) & can_strike(view, other)
        count, highest = count + helps, max(highest, attack_of(other) * helps)
    return count, highest


@inline
def _prospects(view: View, memory: Memory, creature: Creature) -> tuple[float, int]:
    """What a creature can gain by attacking now, and the highest Attack that would survive it."""
    enemy, strikes = opponent(view), _may_attack(view) & (not has(creature, Keyword.HARMLESS))
    helpers, helper_attack = _helpers(view, player_to_move(view), creature)
    gain, survivor, cleared = 0.0, 0, 0
    for target, blocker in enumerate(enemy.creatures):
        falls = strikes & (wall_of(blocker) < helper_attack) & (cleared < helpers)
        cleared += falls
        if strikes and (attack_of(creature) >= wall_of(blocker) or has(creature, Keyword.DEADLY)):
            worth = attack_worth(view, memory, creature, target)
            falls |= (gain == 0) & (worth > 0)
            gain = max(gain, worth)
        survivor = max(survivor, if_else(falls, 0, attack_of(blocker)))
    if strikes and (cleared == enemy.creatures.count or has(creature, Keyword.DIRECT)):
        gain = max(gain, damage_worth(memory, enemy, attack_of(creature)))
    return gain, survivor


@inline
def _chance_of_beating(memory: Memory, enemy: Player, survivor: int, wall: int) -> float:
    """Certain if a creature in play is strong enough. Otherwise judged by the enemy's deck list."""
    if survivor > wall:
        return 1.0
    deck = memory.decks[enemy.place]
    spread = 2 * (deck.top_attack - deck.typical_attack) + memory.point
    newcomers = memory.style.newcomer * (enemy.hand_size + enemy.library_size > 0)
    return newcomers * min(1.0, max(0.0, (deck.top_attack - wall) / spread))


@kernel
def _joins_lethal(view: View, creature: Creature, arriving: bool, backing: int) -> bool:
    assault = Assault()
    picture_assault(view, assault)
    index = NEWCOMER if arriving else view.board.positioned
    as_attacker(assault, index, creature, True).power += backing
    return is_lethal(view, assault, 0)


@inline
def _backing(view: View, memory: Memory, player: Player, arriving: bool) -> int:
    """The most Attack that one card in hand could give a creature this turn."""
    best = 0
    for choice in range(view.hand.choices.count * memory.decks[player.place].has_backing):
        card = view.cards[view.hand.choices[choice]]
        backing = valued(memory, card).backing
        if backing > best and not (arriving and card.type == Type.CREATURE):
            best = backing if can_enter(view, player, card, True) else best
    return best * (view.board.to_move == view.board.on_turn)


@kernel
def should_defend(view: View, memory: Memory, creature: Creature, arriving: bool) -> bool:
    player, enemy = player_to_move(view), opponent(view)
    if has(creature, Keyword.HARMLESS) and defense_of(creature) >= attack_of(creature):
        return True
    backing = _backing(view, memory, player, arriving)
    reach = memory.notes.ready_attack + attack_of(creature) * arriving + backing
    may_win = _may_attack(view) & (reach >= enemy.life)
    if may_win and _joins_lethal(view, creature, arriving, backing):
        return False
    backed = creature
    if backing:
        backed = Creature()
        copy(backed, creature)
        backed.attack += backing
    gain, survivor = _prospects(view, memory, backed)
    risk = memory.style.caution * _risk(view, memory, backed, survivor)
    return risk >= gain + memory.style.boldness * memory.unit


@inline
def _risk(view: View, memory: Memory, creature: Creature, survivor: int) -> float:
    """How much more a creature stands to lose in the enemy's turn in attack than in defense."""
    us, attack = view.board.to_move, attack_of(creature)
    player, enemy = view.players[us], view.players[1 - us]
    loss = _cost_of_dying(view, memory, player, creature)
    deck = memory.decks[enemy.place]
    overrun = max(survivor, (deck.typical_attack + deck.top_attack) / 2) - attack
    at_stake = loss + life_worth(view, memory, us, max(0.0, overrun))
    risk = _chance_of_beating(memory, enemy, survivor, attack) * at_stake
    if survivor - attack >= player.life:
        risk += WINNING / 8
    elif survivor > attack and _facing_lethal(player, enemy, attack):
        risk += memory.style.desperation * typical_creature(memory)
    return risk - _chance_of_beating(memory, enemy, survivor, defense_of(creature)) * loss


@inline
def _facing_lethal(player: Player, enemy: Player, wall: int) -> bool:
    """Whether the enemy's board could finish the player through walls of this height."""
    return board_attack(enemy) - wall * max(1, player.creatures.count) >= player.life
