"""The smallest game, written against the contract alone: it has no scripted player.

Players take turns to play a card, which takes its Attack from the next player's life, and to draw.
"""

from typing import Annotated

from decklab.engine.actions import Actions, offer
from decklab.engine.dice import Dice, roll
from decklab.engine.state import MAX_CARDS, TIE, BaseBoard, BasePlayer, BaseRules
from decklab.engine.zones import (
    BaseHand,
    Library,
    draw,
    gather_unseen,
    play_from_hand,
    refill_hand,
    shuffle,
)
from decklab.jit.kernels import kernel
from decklab.jit.records import I16, Array, Bundle, List, Record

LIFE = 9


class Setup(Record):
    rules: BaseRules
    cards: Annotated[List[I16], MAX_CARDS]


class Board(BaseBoard):
    players: Annotated[Array[BasePlayer], 2]


class Position(Record):
    chance: Dice
    board: Board
    hands: Annotated[Array[BaseHand], 2]
    libraries: Annotated[Array[Library], 2]


class View(Bundle):
    setup: Setup
    board: Board
    hand: BaseHand


class Game(Bundle):
    setup: Setup
    board: Board
    position: Position


def set_up(decks) -> Setup:
    setup = Setup(rules=BaseRules(seats=2, opening_hand=3))
    setup.cards.extend([card.stat("attack") for deck in decks for card, _ in deck.entries()])
    return setup


@kernel
def _draw(game: Game, place: int) -> None:
    draw(game.board.players[place], game.position.libraries[place], game.position.hands[place])


@kernel
def begin(game: Game) -> None:
    for place in range(2):
        game.board.players[place].life = LIFE
        for _ in range(game.setup.rules.opening_hand):
            _draw(game, place)


@kernel
def list_actions(view: View, actions: Actions) -> None:
    for choice in range(view.hand.choices.count):
        offer(actions, choice)


@kernel
def random_action(view: View, dice: Dice) -> int:
    return roll(dice, view.hand.choices.count)


@kernel
def apply(game: Game, action: int) -> None:
    board = game.board
    place, other = board.to_move, board.after[board.to_move]
    card = play_from_hand(board.players[place], game.position.hands[place], action)
    board.players[other].life -= game.setup.cards[card]
    board.turn, board.to_move = board.turn + 1, other
    if board.players[other].life <= 0:
        board.winner = place
    elif board.players[place].library_size:
        _draw(game, place)
    else:
        board.winner = TIE


@kernel
def imagine(view: View, position: Position, dice: Dice) -> None:
    position.board, position.hands[view.board.to_move] = view.board, view.hand
    for place in range(2):
        player, library = position.board.players[place], position.libraries[place]
        gather_unseen(player, position.hands[place], view.setup.cards.count, library)
        shuffle(player, library, dice)
        if place != view.board.to_move:
            refill_hand(player, library, position.hands[place])
