"""Cards joining and leaving a hand, with its running totals kept true."""

from decklab.engine.zones import draw, play_from_hand
from decklab.games.hallowed_grounds.rules.state import Card, Game, Hand, Public, Type
from decklab.jit.kernels import inline


@inline
def _count(hand: Hand, card: Card, copies: int) -> None:
    hand.braves += copies * (card.type == Type.BRAVE)
    hand.attack += copies * card.attack


@inline
def recount_hand(game: Public, hand: Hand) -> None:
    hand.braves = hand.attack = 0
    for number in hand.choices:
        _count(hand, game.cards[number], hand.copies[number])


@inline
def draw_card(game: Game, place: int) -> None:
    number = draw(game.players[place], game.libraries[place], game.hands[place])
    _count(game.hands[place], game.cards[number], 1)


@inline
def play_card(game: Game, place: int, choice: int) -> int:
    number = play_from_hand(game.players[place], game.hands[place], choice)
    _count(game.hands[place], game.cards[number], -1)
    return number
