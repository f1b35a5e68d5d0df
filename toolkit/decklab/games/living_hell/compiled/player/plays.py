"""Choosing a card to play, a bearer, a tribute or a discard."""

from decklab.engine.actions import NO_ACTION, make_action
from decklab.engine.compiling import inline, kernel
from decklab.games.living_hell.compiled.combat import attacks_allowed, is_ready
from decklab.games.living_hell.compiled.field import attack_of, feel_auras, has_ability
from decklab.games.living_hell.compiled.legal import meets_conditions, shortlist_hand
from decklab.games.living_hell.compiled.player.abilities import ability_worth, summons_worth
from decklab.games.living_hell.compiled.player.assault import (
    NEWCOMER,
    as_attacker,
    best_damage,
    imagine,
    is_lethal,
    ready_attack,
)
from decklab.games.living_hell.compiled.player.entries import entry_worth
from decklab.games.living_hell.compiled.player.targeting import creatures_worth, strike_worth
from decklab.games.living_hell.compiled.player.worth import (
    WINNING,
    creature_worth,
    printed_worth,
    stats_worth,
    typical_creature,
)
from decklab.games.living_hell.compiled.state import (
    CREATURE,
    INSTANT,
    NO_BOUND,
    NOBODY,
    PLAY,
    TRAP,
    WEAPON,
    Card,
    Creature,
    Game,
    Player,
    Style,
)
from decklab.games.living_hell.effects.language import Trigger, Verb

# The share of its worth that a card in hand keeps for each condition it is short of.
_WAITING = 0.85
# Among equals, a Weapon goes to the creature likeliest to keep it.
_FOR_THE_STRONG = 0.1


@kernel
def sketch(game: Game, kind: int) -> Creature:
    """A creature as it would be on arrival."""
    card, creature = game.players[game.to_move].cards[kind], game.mind.newcomer
    creature.serial, creature.kind = NOBODY, kind
    creature.attack, creature.defense = (
        card.attack + card.own_attack,
        card.defense + card.own_defense,
    )
    creature.guard, creature.pierce, creature.direct = card.guard, card.pierce, card.direct
    if game.auras:
        feel_auras(game, game.to_move, creature)
    return creature


@kernel
def bearer_worth(game: Game, style: Style, weapon: Card, index: int) -> float:
    creature, step = game.players[game.to_move].creatures[index], game.mind.weapon
    step.verb, step.this_turn = Verb.BUFF, False
    step.amount, step.defense = (
        weapon.attack + weapon.own_attack,
        weapon.defense + weapon.own_defense,
    )
    worth = creatures_worth(game, style, step, game.to_move, 1 << index, 0)
    attack = max(0, creature.attack + step.amount)
    if (weapon.pierce or weapon.direct) and game.to_move == game.on_turn:
        strikes = attacks_allowed(game) & is_ready(creature)
        worth += strikes * style.damage * attack * (1 if weapon.direct else _FOR_THE_STRONG)
        if strikes and ready_attack(game) + step.amount >= game.players[1 - game.on_turn].life:
            imagine(game)
            armed = game.mind.attackers[index]
            armed.power = attack
            armed.exposed |= weapon.pierce
            armed.special |= weapon.direct
            worth += is_lethal(game) * WINNING / 2
    return worth + _FOR_THE_STRONG * style.attack * attack_of(creature)


@inline
def _weapon_worth(game: Game, style: Style, player: Player, card: Card) -> float:
    best = -WINNING
    for index in range(player.creature_count):
        best = max(best, bearer_worth(game, style, card, index))
    # Its stats are already counted in the card's own worth.
    return best - stats_worth(style, card.attack + card.own_attack, card.defense + card.own_defense)


@kernel
def _arrives_lethal(game: Game, kind: int) -> bool:
    creature = sketch(game, kind)
    imagine(game)
    as_attacker(game.mind.attackers[NEWCOMER], creature)
    burn = game.players[game.on_turn].cards[kind].burn
    return best_damage(game)[0] + burn >= game.players[1 - game.on_turn].life


@inline
def _summon_worth(game: Game, style: Style, kind: int, card: Card) -> float:
    """Beyond its lasting worth: what a creature can do on arrival."""
    enemy = game.players[1 - game.on_turn]
    attack = card.attack + card.own_attack
    if not attacks_allowed(game):
        return 0.0
    if ready_attack(game) + attack + card.burn >= enemy.life and _arrives_lethal(game, kind):
        return WINNING / 2
    return style.tempo * strike_worth(game, style, attack)


@kernel
def _play_worth(game: Game, style: Style, player: Player, kind: int) -> float:
    card = player.cards[kind]
    worth = entry_worth(game, style, game.on_turn, card)
    if card.type == TRAP:
        return worth + style.ability * card.play_worth
    if has_ability(card, Trigger.PLAY):
        worth += ability_worth(game, style, game.on_turn, card, Trigger.PLAY, NOBODY)
    if card.gives_summon:
        worth += summons_worth(game, style, game.on_turn, 1, card.type == CREATURE)
    if card.type == CREATURE:
        return worth + _summon_worth(game, style, kind, card)
    if card.type == WEAPON:
        return worth + _weapon_worth(game, style, player, card)
    can_wait = (player.hand.count <= game.rules.hand_limit) & (player.library.count > 0)
    return worth - style.hold_answer * typical_creature(game, style) * (
        card.answers & can_wait & (card.type == INSTANT)
    )


@inline
def best_play(game: Game, style: Style, player: Player) -> tuple[int, bool]:
    """The card most worth playing, and whether its tributes should get to attack first."""
    action, best, tributes = NO_ACTION, 0.0, False
    for listed in range(shortlist_hand(game, player)):
        choice = game.shortlist[listed]
        kind = player.hand.kinds[choice]
        if meets_conditions(game, player, player.cards[kind]):
            worth = _play_worth(game, style, player, kind)
            if worth > best:
                action, best = make_action(PLAY, choice, 0, 0), worth
                tributes = player.cards[kind].tribute > 0
    return action, tributes


@kernel
def tribute_worth(game: Game, style: Style, player: Player, index: int) -> float:
    creature = player.creatures[index]
    unused_attack = attack_of(creature) * is_ready(creature) * style.damage
    return -creature_worth(game, style, player, creature) - unused_attack


@kernel
def discard_worth(game: Game, style: Style, player: Player, choice: int) -> float:
    """The least useful card goes: the weakest, the furthest from playable, or a spare copy."""
    kind = player.hand.kinds[choice]
    card = player.cards[kind]
    short = max(0, card.graveyard_needed - player.graveyard_creatures)
    short += max(0, card.tribute - player.creature_count)
    short += 2 * (card.most_life != NO_BOUND and player.life > card.most_life)
    worth = printed_worth(game, style, player, card) + style.ability * card.play_worth
    return -worth * float(_WAITING ** (short + player.hand.copies[kind]))
