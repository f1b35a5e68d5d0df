"""Cards entering play, leaving it and changing sides, with stats and keywords kept true."""

from decklab.engine.events import Cause
from decklab.games.living_hell.effects.language import Zone
from decklab.games.living_hell.rules import effect_events, events
from decklab.games.living_hell.rules.cards import FACE_DOWN, Type
from decklab.games.living_hell.rules.lending import GAIN, LOSE, arm, feel_auras, lend
from decklab.games.living_hell.rules.mentions import remember
from decklab.games.living_hell.rules.pieces import BOOST_SLOT, FIRST_SUPPORT
from decklab.games.living_hell.rules.piles import send
from decklab.games.living_hell.rules.state import (
    LONG_TURN,
    NOBODY,
    WATCHED_TURN,
    Creature,
    Game,
    Hand,
    Player,
    Public,
    Support,
    next_serial,
    support_card,
)
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import clear, copy


@inline
def change_life(game: Game, side: int, change: int) -> None:
    board, player = game.board, game.players[side]
    player.life += change
    board.eventful |= change != 0
    if (game.players[0].life <= 0) != (game.players[1].life <= 0):
        board.first_down = game.players[1].life <= 0
    lows = player.lows
    if board.steps_taken > LONG_TURN and player.life < lows.lowest:
        lows.fall += lows.lowest - player.life
        lows.count, lows.last_step = lows.count + 1, board.steps_taken
    is_watched = board.steps_taken > WATCHED_TURN
    lows.lowest = min(lows.lowest, player.life) if is_watched else player.life


@inline
def _join_side(game: Game, side: int) -> None:
    """With the creature already written in the first free slot."""
    player = game.players[side]
    creature = player.creatures[player.creatures.count]
    feel_auras(game, side, creature, GAIN)
    player.creatures.count += 1
    player.token_count += game.cards[creature.card].is_token
    lend(game, side, creature.text, creature.serial, GAIN)


@inline
def add_creature(game: Game, side: int, number: int, defending: bool) -> int:
    creatures, card = game.players[side].creatures, game.cards[number]
    creature = creatures[creatures.count]
    clear(creature)
    creature.serial, creature.card, creature.text = next_serial(game.board), number, number
    creature.me, creature.attack, creature.defense = creature.serial, card.attack, card.defense
    creature.side, creature.defending, creature.goes_back_to = side, defending, NOBODY
    creature.most_attacks = 1
    _join_side(game, side)
    return creature.serial


@inline
def _lay(game: Game, support: Support, shown: int, bearer: int) -> None:
    support.serial, support.card, support.text = next_serial(game.board), shown, shown
    support.me = support.serial if bearer == NOBODY else bearer
    support.bearer, support.counters = bearer, 0


@inline
def add_support(game: Game, side: int, number: int, bearer: int) -> int:
    player, card = game.players[side], game.cards[number]
    support, is_trap = player.supports[player.supports.count], card.type == Type.TRAP
    _lay(game, support, FACE_DOWN if is_trap else number, bearer)
    game.hands[side].traps[player.supports.count] = number if is_trap else FACE_DOWN
    player.unseen[number] += is_trap
    player.trap_count += is_trap
    game.hands[side].trap_events |= card.events
    player.supports.count += 1
    arm(game, player, card, bearer, GAIN)
    lend(game, side, support.text, bearer, GAIN)
    return support.serial


@inline
def recount_traps(game: Public, player: Player, hand: Hand) -> None:
    hand.trap_events = 0
    for slot in range(player.supports.count):
        hand.trap_events |= game.cards[hand.traps[slot]].events


@kernel
def remove_support(game: Game, side: int, index: int, zone: int) -> None:
    player, hand, leaving = game.players[side], game.hands[side], Support()
    remember(game, side, FIRST_SUPPORT + index)
    copy(leaving, player.supports[index])
    number, is_trap = support_card(game, side, index), leaving.card == FACE_DOWN
    player.unseen[number] -= is_trap
    player.trap_count -= is_trap
    player.supports.count -= 1
    for slot in range(index, player.supports.count):
        player.supports[slot], hand.traps[slot] = player.supports[slot + 1], hand.traps[slot + 1]
    recount_traps(game, player, hand)
    arm(game, player, game.cards[number], leaving.bearer, LOSE)
    lend(game, side, leaving.text, leaving.bearer, LOSE)
    game.board.eventful = True
    send(game, zone, number, leaving.serial)


@kernel
def remove_boost(game: Game, side: int, zone: int) -> None:
    player = game.players[side]
    remember(game, side, BOOST_SLOT)
    lend(game, side, player.boost.text, NOBODY, LOSE)
    player.boost_count, game.board.eventful = 0, True
    send(game, zone, player.boost.card, player.boost.serial)


@kernel
def set_boost(game: Game, side: int, number: int) -> int:
    player = game.players[side]
    if player.boost_count:
        events.leaves(game, "bury", side, BOOST_SLOT, Cause("replacement", number))
        remove_boost(game, side, Zone.GRAVEYARD)
    events.card_placed(side, number, "boost")
    _lay(game, player.boost, number, NOBODY)
    player.boost_count = 1
    lend(game, side, number, NOBODY, GAIN)
    return player.boost.serial


@inline
def _close_ranks(game: Game, player: Player, index: int) -> None:
    player.token_count -= game.cards[player.creatures[index].card].is_token
    player.creatures.count -= 1
    for slot in range(index, player.creatures.count):
        player.creatures[slot] = player.creatures[slot + 1]


@inline
def _bury_weapons(game: Game, side: int, serial: int, number: int) -> None:
    supports = game.players[side].supports
    for index in range(supports.count - 1, -1, -1):
        if supports[index].bearer == serial:
            events.leaves(game, "bury", side, FIRST_SUPPORT + index, Cause("bearer", number))
            remove_support(game, side, index, Zone.GRAVEYARD)


@kernel
def remove_creature(game: Game, side: int, index: int, zone: int) -> None:
    player = game.players[side]
    creature = player.creatures[index]
    number, text, serial = creature.card, creature.text, creature.serial
    remember(game, side, index)
    _close_ranks(game, player, index)
    _bury_weapons(game, side, serial, number)
    lend(game, side, text, serial, LOSE)
    game.board.eventful = True
    send(game, zone, number, serial)


@kernel
def remove(game: Game, side: int, slot: int, zone: int) -> None:
    if slot < FIRST_SUPPORT:
        remove_creature(game, side, slot, zone)
    elif slot < BOOST_SLOT:
        remove_support(game, side, slot - FIRST_SUPPORT, zone)
    else:
        remove_boost(game, side, zone)


@kernel
def change_sides(game: Game, side: int, index: int, by: int) -> Creature:
    """It stays the same creature, but for its Weapons. The other side must have a slot free."""
    player, ranks = game.players[side], game.players[1 - side].creatures
    creature, moved = player.creatures[index], ranks[ranks.count]
    _bury_weapons(game, side, creature.serial, creature.card)
    lend(game, side, creature.text, creature.serial, LOSE)
    copy(moved, creature)
    moved.side, moved.attacks = 1 - side, 0
    _close_ranks(game, player, index)
    effect_events.changes_sides(game, side, index, moved, by)
    feel_auras(game, side, moved, LOSE)
    _join_side(game, 1 - side)
    return moved
