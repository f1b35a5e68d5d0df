"""The zones off the table: deck, hand, graveyard, discard area and exile."""

from decklab.engine.zones import Heap, add_to_heap, return_to_hand, take_from_hand, take_from_heap
from decklab.games.living_hell.effects.language import Zone
from decklab.games.living_hell.rules.cards import Type
from decklab.games.living_hell.rules.mentions import note_whereabouts
from decklab.games.living_hell.rules.state import Game, View
from decklab.jit.kernels import inline, kernel


@inline
def put(game: Game, side: int, zone: int, number: int, serial: int) -> None:
    player = game.players[side]
    if zone == Zone.GRAVEYARD:
        add_to_heap(player.graveyard, number)
        player.graveyard_creatures += game.cards[number].type == Type.CREATURE
    elif zone == Zone.HAND:
        return_to_hand(player, game.hands[side], number)
    elif zone == Zone.DISCARD:
        add_to_heap(player.discards, number)
    elif zone == Zone.EXILE:
        game.board.exiled[number] += 1
    if game.setup.looks_back:
        note_whereabouts(game.board, serial, number, side, zone)


@inline
def send(game: Game, zone: int, number: int, serial: int) -> None:
    """To a zone of the card's owner, whoever had it. A token ceases to exist instead."""
    card = game.cards[number]
    put(game, card.owner, Zone.NOWHERE if card.is_token else zone, number, serial)


@kernel
def copies_in(view: View, side: int, zone: int, number: int) -> int:
    """For a hand or a deck, the view must be that side's."""
    player = view.players[side]
    if zone == Zone.DECK:
        copies = player.unseen[number] - view.hand.copies[number]
        for index in range(player.supports.count):
            copies -= view.hand.traps[index] == number
        return max(0, copies)
    if zone == Zone.HAND:
        return view.hand.copies[number]
    if zone == Zone.GRAVEYARD:
        return player.graveyard.copies[number]
    return player.discards.copies[number] * (zone == Zone.DISCARD)


@kernel
def choice_of(heap: Heap, number: int) -> int:
    choice = 0
    while heap.choices[choice] != number:
        choice += 1
    return choice


@kernel
def depth_in_deck(game: Game, side: int, number: int) -> int:
    """Of its topmost copy. The top card is at depth 0."""
    depth, size = 0, game.players[side].library_size
    while game.libraries[side][size - 1 - depth] != number:
        depth += 1
    return depth


@kernel
def take_out(game: Game, side: int, zone: int, number: int) -> None:
    player, hand = game.players[side], game.hands[side]
    game.board.eventful = True
    if zone == Zone.DECK:
        library, top = game.libraries[side], player.library_size - 1
        for index in range(top - depth_in_deck(game, side, number), top):
            library[index] = library[index + 1]
        player.library_size = top
        player.unseen[number] -= 1
    elif zone == Zone.HAND:
        take_from_hand(player, hand, choice_of(hand, number))
    elif zone == Zone.GRAVEYARD:
        take_from_heap(player.graveyard, choice_of(player.graveyard, number))
        player.graveyard_creatures -= game.cards[number].type == Type.CREATURE
    else:
        take_from_heap(player.discards, choice_of(player.discards, number))
