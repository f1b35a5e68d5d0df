"""Cards joining and leaving a hand, with `Hand.needs` kept true."""

from decklab.engine.zones import draw, return_to_hand
from decklab.games.living_hell.rules.state import Game, Hand, Public
from decklab.jit.kernels import inline


@inline
def note_needs(game: Public, hand: Hand, choice: int) -> None:
    """Of the card that is now at a choice. When one is taken out, another may move there."""
    hand.needs[choice] = game.cards[hand.choices[choice]].needs


@inline
def recount_hand(game: Public, hand: Hand) -> None:
    for choice in range(hand.choices.count):
        note_needs(game, hand, choice)


@inline
def draw_card(game: Game, side: int) -> None:
    hand = game.hands[side]
    new_choice = hand.choices.count
    draw(game.players[side], game.libraries[side], hand)
    note_needs(game, hand, new_choice)


@inline
def return_card(game: Game, side: int, number: int) -> None:
    hand = game.hands[side]
    new_choice = hand.choices.count
    return_to_hand(game.players[side], hand, number)
    note_needs(game, hand, new_choice)
