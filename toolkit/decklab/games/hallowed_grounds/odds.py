"""Exact odds of drawing a Ground that can be played and a Brave that can stand on it."""

from collections import Counter
from math import comb

from decklab.games.hallowed_grounds.deck_checks import holds, of_type
from decklab.games.hallowed_grounds.schema import BRAVE, CASTLE, GROUND
from decklab.model.card import Card
from decklab.model.design import Odds
from decklab.model.pool import Deck
from decklab.model.schema import number_rule

_EARLY_TURN = 3


def opening_odds(deck: Deck) -> list[Odds]:
    hand = number_rule(deck.pool.rules, "opening_hand")
    early = hand + _EARLY_TURN - (not deck.pool.rules["first_player_draws"])
    what = "A playable Ground and a Brave that fits it"
    return [
        Odds("opening_hand", f"{what}, in the opening hand", _chance_of_pair(deck, hand)),
        Odds("turn_3", f"{what}, by turn {_EARLY_TURN} going first", _chance_of_pair(deck, early)),
    ]


def _chance_of_pair(deck: Deck, drawn: int) -> float:
    """Counts the hands with no pair. Colours cannot pair with each other, so each counts apart."""
    castle_area = max((castle.stat("area") for castle in of_type(deck, CASTLE)), default=0)
    grounds, braves = of_type(deck, GROUND), of_type(deck, BRAVE)
    size = sum(deck.counts[card.id] for card in grounds + braves)
    drawn = min(drawn, size)
    playable = [g for g in grounds if g.stat("capacity") > 0 and g.stat("cost") <= castle_area]
    idle = sum(deck.counts[card.id] for card in grounds if card not in playable)
    misses = [comb(idle, count) for count in range(drawn + 1)]
    for colour in {card.text("colour") for card in playable + braves}:
        own_grounds = [card for card in playable if card.text("colour") == colour]
        own_braves = [card for card in braves if card.text("colour") == colour]
        misses = _combine(misses, _misses_in_colour(deck, own_grounds, own_braves, drawn))
    return 1 - misses[drawn] / comb(size, drawn)


def _misses_in_colour(deck: Deck, grounds: list[Card], braves: list[Card], drawn: int) -> list[int]:
    """For each number of cards of one colour, how many such draws hold no pair.

    The draws are split by their widest Ground: every Brave drawn must be too costly for that one.
    """
    misses = Counter({n: comb(_copies(deck, braves), n) for n in range(drawn + 1)})
    narrower = 0
    for ground in sorted(grounds, key=lambda card: card.stat("area")):
        harmless = narrower + _copies(deck, [card for card in braves if not holds(ground, card)])
        for count in range(drawn + 1):
            misses[count] += comb(harmless + deck.counts[ground.id], count) - comb(harmless, count)
        narrower += deck.counts[ground.id]
    return [misses[count] for count in range(drawn + 1)]


def _copies(deck: Deck, cards: list[Card]) -> int:
    return sum(deck.counts[card.id] for card in cards)


def _combine(left: list[int], right: list[int]) -> list[int]:
    return [sum(left[n] * right[total - n] for n in range(total + 1)) for total in range(len(left))]
