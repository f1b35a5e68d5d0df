"""Deals at random the cards that a player cannot see."""

from decklab.engine.dice import Dice, roll, substream
from decklab.engine.zones import Heap, Library, gather_unseen, refill_hand, shuffle
from decklab.games.living_hell.rules.cards import FACE_DOWN, Type
from decklab.games.living_hell.rules.field import recount_traps
from decklab.games.living_hell.rules.state import (
    Hand,
    Player,
    Position,
    Public,
    View,
)
from decklab.jit.kernels import kernel


@kernel
def _take_random_trap(game: Public, player: Player, library: Library, dice: Dice) -> int:
    index = roll(dice, player.library_size)
    while game.cards[library[index]].type != Type.TRAP:
        index = roll(dice, player.library_size)
    number = library[index]
    player.library_size -= 1
    for above in range(index, player.library_size):
        library[above] = library[above + 1]
    return number


@kernel
def _deal_own(view: View, player: Player, library: Library, dice: Dice) -> None:
    known = Heap()
    known.copies = view.hand.copies
    for slot in range(player.supports.count):
        known.copies[view.hand.traps[slot]] += 1
    gather_unseen(player, known, view.cards.count, library)
    shuffle(player, library, dice)


@kernel
def _deal_opponent(view: View, player: Player, hand: Hand, library: Library, dice: Dice) -> None:
    """Hand, face-down Traps and library are one unseen heap, from which each is dealt."""
    gather_unseen(player, hand, view.cards.count, library)
    for slot, support in enumerate(player.supports):
        is_trap = support.card == FACE_DOWN
        hand.traps[slot] = _take_random_trap(view, player, library, dice) if is_trap else FACE_DOWN
    recount_traps(view, player, hand)
    shuffle(player, library, dice)
    refill_hand(player, library, hand)


@kernel
def imagine(view: View, position: Position, dice: Dice) -> None:
    us, them = view.board.to_move, 1 - view.board.to_move
    position.board, position.hands[us] = view.board, view.hand
    position.chance.state = substream(dice.state, 0)
    players, libraries = position.board.players, position.libraries
    _deal_own(view, players[us], libraries[us], dice)
    _deal_opponent(view, players[them], position.hands[them], libraries[them], dice)
