"""Cheating at the table: choosing a hand, a library or the rules in mid-game, in any game."""

from dataclasses import replace

from decklab.engine import rules_interface, zones
from decklab.games.registry import game_of
from decklab.jit.native import copy
from decklab.run.machine import modules_of


class Stacker:
    """Changes one player's cards, and keeps the count of their unseen cards true."""

    def __init__(self, game, cast, place):
        self.player, self._library = game.players[place], game.libraries[place]
        self._hand = game.hands[place]
        self._numbers = {
            card.id: number
            for number, card in enumerate(cast.cards)
            if cast.owners[number] == place
        }

    def numbers(self, cards):
        return [self._numbers[card.id] for card in cards]

    def stack_library(self, cards):
        """Replace the library with these cards, listed from the top down."""
        while self.player.library_size:
            self.player.unseen[zones.take_top(self.player, self._library)] -= 1
        self.player.library_size = len(cards)
        for index, number in enumerate(reversed(self.numbers(cards))):
            self._library[index] = number
            self.player.unseen[number] += 1

    def empty_hand(self):
        while self.player.hand_size:
            zones.take_from_hand(self.player, self._hand, 0)

    def add_to_hand(self, cards):
        for number in self.numbers(cards):
            zones.add_to_heap(self._hand, number)
            self.player.hand_size += 1
            self.player.unseen[number] += 1


def change_setup(game, pool, decks):
    """Go on with another pool's cards and rules."""
    rules = modules_of(game_of(pool))[rules_interface]
    copy(game.setup, rules.set_up([replace(deck, pool=pool) for deck in decks]))
