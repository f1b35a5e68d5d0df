"""Cheating at the table: choosing what is in a hand or a library, in any game."""

import sys
from functools import cache
from types import FunctionType, ModuleType

from decklab.engine import tabletop
from decklab.engine.compiling import Kernel


@cache
def uncompiled(module):
    """A module's kernels as plain functions, so that a test need not know a record's layout."""
    copy = ModuleType(module.__name__)
    namespace = vars(copy)
    namespace.update(vars(module))
    for name, value in vars(module).items():
        if isinstance(value, Kernel):
            home = sys.modules[value.function.__module__]
            names = namespace if home is module else vars(uncompiled(home))
            namespace[name] = FunctionType(value.function.__code__, names)
    return copy


def stack_library(player, deck, cards):
    """Replace a library with these cards, listed from the top down."""
    player.library.count = 0
    for kind in reversed(kinds_of(deck, cards)):
        uncompiled(tabletop).put_on(player.library, kind)


def empty_hand(player):
    while player.hand.count:
        uncompiled(tabletop).take_from_hand(player.hand, 0)


def add_to_hand(player, deck, cards):
    for kind in kinds_of(deck, cards):
        uncompiled(tabletop).add_to_hand(player.hand, kind)


def kinds_of(deck, cards):
    ids = list(deck.counts)
    return [ids.index(card.id) for card in cards]
