"""Cards entering and leaving play, with stats and keywords kept true as they do."""

from decklab.engine.compiling import inline, kernel
from decklab.engine.tabletop import add_to_hand
from decklab.games.living_hell.compiled.state import (
    CREATURE,
    NOBODY,
    Card,
    Creature,
    Game,
    Player,
    Step,
    Support,
)
from decklab.games.living_hell.effects.language import Target, Trigger, Verb

GAIN, LOSE = 1, -1


@inline
def attack_of(creature: Creature) -> int:
    return max(0, creature.attack)


@inline
def defense_of(creature: Creature) -> int:
    return max(0, creature.defense)


@inline
def has_ability(card: Card, trigger: int) -> bool:
    return card.starts[trigger] < card.starts[trigger + 1]


@inline
def find_creature(player: Player, serial: int) -> int:
    found = NOBODY
    for index in range(player.creature_count):
        found = index if player.creatures[index].serial == serial else found
    return found


@kernel
def find_support(player: Player, serial: int) -> int:
    for index in range(player.support_count):
        if player.supports[index].serial == serial:
            return index
    return NOBODY


@inline
def passes_filter(step: Step, attack: int, defense: int) -> bool:
    value = defense if step.by_defense else attack
    return (step.low <= value) & (value <= step.high)


@inline
def names_side(step: Step, own: bool) -> bool:
    """Whether a step's group takes in its owner's creatures (`own`), or the opponent's."""
    return (step.target == Target.ALL) | (step.target == (Target.ALLIES if own else Target.ENEMIES))


@inline
def change_life(game: Game, side: int, change: int) -> None:
    game.players[side].life += change
    game.eventful |= change != 0


@inline
def bury(player: Player, kind: int) -> None:
    add_to_hand(player.graveyard, kind)
    player.graveyard_creatures += player.cards[kind].type == CREATURE


@kernel
def _lend_step(step: Step, creature: Creature, printed: Card, sign: int) -> None:
    # A filter under `always` reads the printed stats, so that no aura depends on another.
    if passes_filter(step, printed.attack, printed.defense):
        creature.attack += sign * step.amount
        creature.defense += sign * step.defense
        creature.guard += sign * (step.verb == Verb.GUARD)
        creature.pierce += sign * (step.verb == Verb.PIERCE)
        creature.direct += sign * (step.verb == Verb.DIRECT)


@kernel
def _lend_always(game: Game, owner: int, card: Card, me: int, sign: int) -> None:
    """Give, or take back, what a card's `always` steps do to the creatures now in play."""
    game.auras += sign * card.has_aura
    for index in range(card.starts[Trigger.ALWAYS], card.starts[Trigger.ALWAYS + 1]):
        step = card.steps[index]
        if step.verb == Verb.SUMMONS:
            game.players[owner].lasting_summons += sign * step.amount
            continue
        for side in range(2):
            player = game.players[side]
            for slot in range(player.creature_count):
                creature = player.creatures[slot]
                is_self = (step.target <= Target.SELF) & (creature.serial == me)
                if is_self | names_side(step, side == owner):
                    _lend_step(step, creature, player.cards[creature.kind], sign)


@inline
def _lend(game: Game, owner: int, card: Card, me: int, sign: int) -> None:
    game.players[owner].turn_abilities += sign * has_ability(card, Trigger.TURN)
    if has_ability(card, Trigger.ALWAYS):
        _lend_always(game, owner, card, me, sign)


@inline
def _feel_aura(source: Card, own: bool, creature: Creature, printed: Card) -> None:
    if source.has_aura:
        for index in range(source.starts[Trigger.ALWAYS], source.starts[Trigger.ALWAYS + 1]):
            if names_side(source.steps[index], own):
                _lend_step(source.steps[index], creature, printed, GAIN)


@kernel
def feel_auras(game: Game, owner: int, creature: Creature) -> None:
    """Give a creature that is about to arrive what the cards in play do to its group."""
    printed = game.players[owner].cards[creature.kind]
    for side in range(2):
        player = game.players[side]
        for slot in range(player.creature_count):
            _feel_aura(player.cards[player.creatures[slot].kind], side == owner, creature, printed)
        for slot in range(player.support_count):
            _feel_aura(player.cards[player.supports[slot].kind], side == owner, creature, printed)
        if player.boost_count:
            _feel_aura(player.cards[player.boost.kind], side == owner, creature, printed)


@inline
def _next_serial(game: Game) -> int:
    game.last_serial += 1
    return game.last_serial


@inline
def add_creature(game: Game, owner: int, kind: int, defending: bool) -> int:
    player = game.players[owner]
    card, creature = player.cards[kind], player.creatures[player.creature_count]
    creature.serial, creature.kind, creature.defending = _next_serial(game), kind, defending
    creature.attack, creature.defense, creature.spent = card.attack, card.defense, False
    creature.guard = creature.pierce = creature.direct = 0
    creature.attack_this_turn = creature.defense_this_turn = 0
    if game.auras:
        feel_auras(game, owner, creature)
    player.creature_count += 1
    _lend(game, owner, card, creature.serial, GAIN)
    return creature.serial


@inline
def _arm(player: Player, support: Support, sign: int) -> None:
    if support.bearer != NOBODY:
        bearer = player.creatures[find_creature(player, support.bearer)]
        bearer.attack += sign * player.cards[support.kind].attack
        bearer.defense += sign * player.cards[support.kind].defense


@inline
def add_support(game: Game, owner: int, kind: int, bearer: int) -> int:
    player = game.players[owner]
    support = player.supports[player.support_count]
    support.serial, support.kind, support.bearer = _next_serial(game), kind, bearer
    player.support_count += 1
    player.trap_events |= player.cards[kind].events
    _arm(player, support, GAIN)
    _lend(game, owner, player.cards[kind], bearer, GAIN)
    return support.serial


@inline
def recount_traps(player: Player) -> None:
    player.trap_events = 0
    for slot in range(player.support_count):
        player.trap_events |= player.cards[player.supports[slot].kind].events


@kernel
def remove_support(game: Game, owner: int, index: int) -> int:
    """Take a card out of the support area, and return its kind."""
    player = game.players[owner]
    kind = player.supports[index].kind
    _arm(player, player.supports[index], LOSE)
    _lend(game, owner, player.cards[kind], player.supports[index].bearer, LOSE)
    player.support_count -= 1
    for slot in range(index, player.support_count):
        player.supports[slot] = player.supports[slot + 1]
    recount_traps(player)
    game.eventful = True
    return kind


@kernel
def remove_boost(game: Game, owner: int) -> int:
    player = game.players[owner]
    _lend(game, owner, player.cards[player.boost.kind], NOBODY, LOSE)
    player.boost_count = 0
    game.eventful = True
    return player.boost.kind


@kernel
def set_boost(game: Game, owner: int, kind: int) -> None:
    player = game.players[owner]
    if player.boost_count:
        bury(player, remove_boost(game, owner))
    player.boost.serial, player.boost.kind, player.boost_count = _next_serial(game), kind, 1
    _lend(game, owner, player.cards[kind], NOBODY, GAIN)


@kernel
def remove_creature(game: Game, owner: int, index: int) -> int:
    """Take a creature out of play, bury its Weapons, and return its kind."""
    player = game.players[owner]
    kind, serial = player.creatures[index].kind, player.creatures[index].serial
    for slot in range(player.support_count - 1, -1, -1):
        if player.supports[slot].bearer == serial:
            bury(player, remove_support(game, owner, slot))
    _lend(game, owner, player.cards[kind], serial, LOSE)
    player.creature_count -= 1
    for slot in range(index, player.creature_count):
        player.creatures[slot] = player.creatures[slot + 1]
    game.eventful = True
    return kind
