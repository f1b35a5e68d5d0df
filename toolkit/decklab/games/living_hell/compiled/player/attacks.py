"""Choosing attacks and positions."""

from decklab.engine.actions import NO_ACTION
from decklab.engine.compiling import inline, kernel
from decklab.games.living_hell.compiled.arrivals import can_enter
from decklab.games.living_hell.compiled.combat import attacks_allowed, is_ready
from decklab.games.living_hell.compiled.field import attack_of, defense_of
from decklab.games.living_hell.compiled.legal import attack_action
from decklab.games.living_hell.compiled.player.assault import (
    NEWCOMER,
    as_attacker,
    can_strike,
    imagine,
    is_lethal,
    ready_attack,
    wall_of,
)
from decklab.games.living_hell.compiled.player.worth import (
    WINNING,
    board_attack,
    cost_of_losing,
    creature_worth,
    damage_worth,
    life_worth,
    loss_of_life,
    typical_creature,
)
from decklab.games.living_hell.compiled.state import CREATURE, Creature, Game, Player, Style


@kernel
def attack_worth(game: Game, style: Style, attacker: Creature, target: int) -> float:
    """What the player on turn gains by an attack. A target past the last creature is the player."""
    us, them = game.on_turn, 1 - game.on_turn
    enemy = game.players[them]
    if target >= enemy.creature_count:
        return damage_worth(style, enemy, attack_of(attacker))
    blocker = enemy.creatures[target]
    excess = attack_of(attacker) - wall_of(blocker)
    if excess > 0:
        through = excess * ((attacker.pierce > 0) | (not blocker.defending))
        return cost_of_losing(game, style, them, target) + damage_worth(style, enemy, through)
    if blocker.defending:
        return -loss_of_life(game, style, us, -excess * game.rules.defense_rebound)
    own_loss = _cost_of_dying(game, style, game.players[us], attacker)
    if excess == 0:
        # A trade is taken when it is even: the cards are worth as much, and the tempo is ours.
        return cost_of_losing(game, style, them, target) - own_loss + style.trade * game.unit
    return -own_loss - loss_of_life(game, style, us, -excess)


@inline
def _cost_of_dying(game: Game, style: Style, player: Player, creature: Creature) -> float:
    parting = style.parting * player.cards[creature.kind].parting_worth
    return creature_worth(game, style, player, creature) - parting - game.mind.graveyard_bonus


@inline
def best_attack(game: Game, style: Style) -> int:
    """The best attack worth making. The weak go first, leaving the strong for what is left."""
    player, enemy = game.players[game.on_turn], game.players[1 - game.on_turn]
    action, best = NO_ACTION, 0.0
    for index in range(player.creature_count * attacks_allowed(game)):
        attacker = player.creatures[index]
        for target in range((enemy.creature_count + 1) * is_ready(attacker)):
            attack = attack_action(game, player, index, target)
            worth = 0.0 if attack == NO_ACTION else attack_worth(game, style, attacker, target)
            merit = worth / (1 + style.thrift * attack_of(attacker) / game.unit)
            if merit > best:
                action, best = attack, merit
    return action


@inline
def _helpers(game: Game, player: Player, creature: Creature) -> tuple[int, int]:
    """How many other own creatures can attack this turn, and the highest Attack among them."""
    count = highest = 0
    for index in range(player.creature_count):
        other = player.creatures[index]
        if other.serial != creature.serial and can_strike(game, other):
            count, highest = count + 1, max(highest, attack_of(other))
    return count, highest


@inline
def _prospects(game: Game, style: Style, creature: Creature) -> tuple[float, int]:
    """What a creature can gain by attacking now, and the highest Attack that would survive it."""
    enemy = game.players[1 - game.to_move]
    strikes = (game.to_move == game.on_turn) & attacks_allowed(game)
    helpers, helper_attack = _helpers(game, game.players[game.to_move], creature)
    gain, survivor, cleared = 0.0, 0, 0
    for target in range(enemy.creature_count):
        blocker = enemy.creatures[target]
        falls = strikes & (wall_of(blocker) < helper_attack) & (cleared < helpers)
        cleared += falls
        if strikes and attack_of(creature) >= wall_of(blocker):
            worth = attack_worth(game, style, creature, target)
            falls |= (gain == 0) & (worth > 0)
            gain = max(gain, worth)
        survivor = survivor if falls else max(survivor, attack_of(blocker))
    if strikes and (cleared == enemy.creature_count or creature.direct):
        gain = max(gain, damage_worth(style, enemy, attack_of(creature)))
    return gain, survivor


@inline
def _chance_of_beating(style: Style, enemy: Player, survivor: int, wall: int) -> float:
    """Certain if a creature in play is strong enough. Otherwise judged by the enemy's deck list."""
    if survivor > wall:
        return 1.0
    spread = 2 * (enemy.top_attack - enemy.typical_attack) + 1
    newcomers = style.newcomer * (enemy.hand.count + enemy.library.count > 0)
    return newcomers * min(1.0, max(0.0, (enemy.top_attack - wall) / spread))


@kernel
def _joins_lethal(game: Game, creature: Creature, arriving: bool, backing: int) -> bool:
    imagine(game)
    attacker = game.mind.attackers[NEWCOMER if arriving else game.positioned]
    as_attacker(attacker, creature)
    attacker.power += backing
    return is_lethal(game)


@inline
def _backing(game: Game, player: Player, arriving: bool) -> int:
    """The most Attack that one card in hand could give a creature this turn."""
    best = 0
    for choice in range(player.hand.choices * player.has_backing):
        card = player.cards[player.hand.kinds[choice]]
        usable = can_enter(game, player, card) & ((card.type != CREATURE) | (not arriving))
        best = max(best, card.backing * usable)
    return best * (game.to_move == game.on_turn)


@kernel
def should_defend(game: Game, style: Style, creature: Creature, arriving: bool) -> bool:
    us = game.to_move
    player, enemy = game.players[us], game.players[1 - us]
    backing = _backing(game, player, arriving)
    reach = ready_attack(game) + attack_of(creature) * arriving + backing
    may_win = (us == game.on_turn) & attacks_allowed(game) & (reach >= enemy.life)
    if may_win and _joins_lethal(game, creature, arriving, backing):
        return False
    game.mind.hopeful = creature
    hopeful = game.mind.hopeful
    hopeful.attack += int(backing * min(1.0, style.backing) + 0.5)
    gain, survivor = _prospects(game, style, hopeful)
    return (
        style.caution * _risk(game, style, hopeful, survivor) >= gain + style.boldness * game.unit
    )


@inline
def _risk(game: Game, style: Style, creature: Creature, survivor: int) -> float:
    """How much more a creature stands to lose in the enemy's turn in attack than in defense."""
    us, attack = game.to_move, attack_of(creature)
    player, enemy = game.players[us], game.players[1 - us]
    loss = _cost_of_dying(game, style, player, creature)
    overrun = max(survivor, (enemy.typical_attack + enemy.top_attack) / 2) - attack
    at_stake = loss + life_worth(game, style, us, max(0.0, overrun))
    risk = _chance_of_beating(style, enemy, survivor, attack) * at_stake
    if survivor - attack >= player.life:
        risk += WINNING / 8
    elif survivor > attack and _facing_lethal(player, enemy, attack):
        risk += style.desperation * typical_creature(game, style)
    return risk - _chance_of_beating(style, enemy, survivor, defense_of(creature)) * loss


@inline
def _facing_lethal(player: Player, enemy: Player, wall: int) -> bool:
    """Whether the enemy's board could finish the player through walls of this height."""
    return board_attack(enemy) - wall * max(1, player.creature_count) >= player.life
