"""Cards entering and leaving play, with stats and keywords kept true as they do."""

from decklab.engine.events import Cause
from decklab.engine.zones import add_to_heap
from decklab.games.living_hell.effects.language import Target, Trigger, Verb
from decklab.games.living_hell.rules import events
from decklab.games.living_hell.rules.state import (
    FACE_DOWN,
    NOBODY,
    Board,
    Card,
    Creature,
    Game,
    Hand,
    Player,
    Public,
    Step,
    Type,
    support_card,
)
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import clear

# A card lends stats and keywords while it is in play. These are the `sign` of that loan.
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
    for index, creature in enumerate(player.creatures):
        found = index if creature.serial == serial else found
    return found


@kernel
def find_support(player: Player, serial: int) -> int:
    for index, support in enumerate(player.supports):
        if support.serial == serial:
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
    game.board.eventful |= change != 0


@inline
def bury(game: Game, owner: int, number: int) -> None:
    player = game.players[owner]
    add_to_heap(player.graveyard, number)
    player.graveyard_creatures += game.cards[number].type == Type.CREATURE


@kernel
def _lend_step(game: Public, source: Card, step: Step, creature: Creature, sign: int) -> None:
    # A filter under `always` reads the printed stats, so that no aura depends on another.
    printed = game.cards[creature.card]
    if passes_filter(step, printed.attack, printed.defense):
        creature.attack += sign * step.amount
        creature.defense += sign * step.defense
        creature.guard += sign * (step.verb == Verb.GUARD)
        creature.pierce += sign * (step.verb == Verb.PIERCE)
        creature.direct += sign * (step.verb == Verb.DIRECT)
        events.step_lent(game, creature, source.number, step, sign)


@kernel
def _lend_always(game: Game, owner: int, card: Card, me: int, sign: int) -> None:
    """Give, or take back, what a card's `always` steps do to the creatures now in play."""
    game.board.auras += sign * card.has_aura
    for index in range(card.starts[Trigger.ALWAYS], card.starts[Trigger.ALWAYS + 1]):
        step = card.steps[index]
        if step.verb == Verb.SUMMONS:
            game.players[owner].lasting_summons += sign * step.amount
            events.summons_counted(game, Cause("always", card.number))
            continue
        for side in range(2):
            for creature in game.players[side].creatures:
                is_self = (step.target <= Target.SELF) & (creature.serial == me)
                if is_self | names_side(step, side == owner):
                    _lend_step(game, card, step, creature, sign)


@inline
def _lend(game: Game, owner: int, card: Card, me: int, sign: int) -> None:
    game.players[owner].turn_abilities += sign * has_ability(card, Trigger.TURN)
    if has_ability(card, Trigger.ALWAYS):
        _lend_always(game, owner, card, me, sign)


@inline
def _feel_aura(game: Public, source: Card, own: bool, creature: Creature) -> None:
    if source.has_aura:
        for index in range(source.starts[Trigger.ALWAYS], source.starts[Trigger.ALWAYS + 1]):
            if names_side(source.steps[index], own):
                _lend_step(game, source, source.steps[index], creature, GAIN)


@kernel
def feel_auras(game: Public, owner: int, creature: Creature) -> None:
    """Give a creature that is about to arrive what the cards in play do to its group."""
    for side in range(2):
        player = game.players[side]
        for other in player.creatures:
            _feel_aura(game, game.cards[other.card], side == owner, creature)
        for support in player.supports:
            _feel_aura(game, game.cards[support.card], side == owner, creature)
        if player.boost_count:
            _feel_aura(game, game.cards[player.boost.card], side == owner, creature)


@inline
def _next_serial(board: Board) -> int:
    board.last_serial += 1
    return board.last_serial


@inline
def add_creature(game: Game, owner: int, number: int, defending: bool) -> int:
    creatures, card = game.players[owner].creatures, game.cards[number]
    creature = creatures[creatures.count]
    clear(creature)
    creature.serial, creature.card, creature.defending = _next_serial(game.board), number, defending
    creature.attack, creature.defense = card.attack, card.defense
    if game.board.auras:
        feel_auras(game, owner, creature)
    creatures.count += 1
    _lend(game, owner, card, creature.serial, GAIN)
    return creature.serial


@inline
def _arm(game: Game, player: Player, weapon: Card, bearer: int, sign: int) -> None:
    index = NOBODY if bearer == NOBODY else find_creature(player, bearer)
    if index != NOBODY:
        player.creatures[index].attack += sign * weapon.attack
        player.creatures[index].defense += sign * weapon.defense
        events.stats_lent(game, player.creatures[index], weapon.number, sign)


@inline
def add_support(game: Game, owner: int, number: int, bearer: int) -> int:
    player, hand, card = game.players[owner], game.hands[owner], game.cards[number]
    support, is_trap = player.supports[player.supports.count], card.type == Type.TRAP
    support.serial, support.bearer = _next_serial(game.board), bearer
    support.card = FACE_DOWN if is_trap else number
    hand.traps[player.supports.count] = number if is_trap else FACE_DOWN
    hand.trap_events |= card.events
    player.unseen[number] += is_trap
    player.supports.count += 1
    _arm(game, player, card, bearer, GAIN)
    _lend(game, owner, card, bearer, GAIN)
    return support.serial


@inline
def recount_traps(game: Public, player: Player, hand: Hand) -> None:
    hand.trap_events = 0
    for slot in range(player.supports.count):
        hand.trap_events |= game.cards[hand.traps[slot]].events


@kernel
def remove_support(game: Game, owner: int, index: int) -> int:
    """Take a card out of the support area, and return its number."""
    player, hand = game.players[owner], game.hands[owner]
    number, bearer = support_card(game, owner, index), player.supports[index].bearer
    player.unseen[number] -= game.cards[number].type == Type.TRAP
    player.supports.count -= 1
    for slot in range(index, player.supports.count):
        player.supports[slot], hand.traps[slot] = player.supports[slot + 1], hand.traps[slot + 1]
    recount_traps(game, player, hand)
    _arm(game, player, game.cards[number], bearer, LOSE)
    _lend(game, owner, game.cards[number], bearer, LOSE)
    game.board.eventful = True
    return number


@kernel
def remove_boost(game: Game, owner: int) -> int:
    player = game.players[owner]
    _lend(game, owner, game.cards[player.boost.card], NOBODY, LOSE)
    player.boost_count = 0
    game.board.eventful = True
    return player.boost.card


@kernel
def set_boost(game: Game, owner: int, number: int) -> None:
    player = game.players[owner]
    if player.boost_count:
        events.boost_leaves(game, "bury", owner, Cause("replacement", number))
        bury(game, owner, remove_boost(game, owner))
    events.card_placed(owner, number, "boost")
    player.boost.serial, player.boost.card, player.boost_count = _next_serial(game.board), number, 1
    _lend(game, owner, game.cards[number], NOBODY, GAIN)


@kernel
def remove_creature(game: Game, owner: int, index: int) -> int:
    """Take a creature out of play, bury its Weapons, and return its number."""
    player = game.players[owner]
    number, serial = player.creatures[index].card, player.creatures[index].serial
    player.creatures.count -= 1
    for slot in range(index, player.creatures.count):
        player.creatures[slot] = player.creatures[slot + 1]
    for slot in range(player.supports.count - 1, -1, -1):
        if player.supports[slot].bearer == serial:
            events.support_leaves(game, "bury", owner, slot, Cause("bearer", number))
            bury(game, owner, remove_support(game, owner, slot))
    _lend(game, owner, game.cards[number], serial, LOSE)
    game.board.eventful = True
    return number
