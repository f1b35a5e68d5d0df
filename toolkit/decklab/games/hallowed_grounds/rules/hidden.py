"""Deals at random the cards that a player cannot see."""

from decklab.engine.dice import Dice
from decklab.engine.zones import gather_unseen, refill_hand, shuffle
from decklab.games.hallowed_grounds.rules.state import Position, View
from decklab.jit.kernels import kernel


@kernel
def imagine(view: View, position: Position, dice: Dice) -> None:
    position.board = view.board
    position.hands[view.board.to_move] = view.hand
    for place in range(view.rules.seats):
        player, library = position.board.players[place], position.libraries[place]
        gather_unseen(player, position.hands[place], view.cards.count, library)
        shuffle(player, library, dice)
        if place != view.board.to_move:
            refill_hand(player, library, position.hands[place])
