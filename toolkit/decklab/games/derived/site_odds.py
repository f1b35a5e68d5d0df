"""The exact chance of drawing a site that can be played, and a creature that can stand on it."""

from collections.abc import Iterable, Mapping
from math import comb

from decklab.games.derived.sites import Footing
from decklab.model.card import Card


def chance_of_pair(copies: Mapping[Card, int], footing: Footing, drawn: int) -> float:
    """Counts the hands with no pair. Labels cannot pair with each other, so each counts apart."""
    size = sum(copies.values())
    drawn = min(drawn, size)
    sites = [at for at in footing.sites if at in copies and footing.is_playable(at, footing.homes)]
    creatures = [card for card in footing.creatures if card in copies]
    idle = size - sum(copies[card] for card in sites + creatures)
    misses = [comb(idle, count) for count in range(drawn + 1)]
    for label in set(map(footing.label, sites + creatures)):
        own = ([at for at in cards if footing.label(at) == label] for cards in (sites, creatures))
        misses = _combine(misses, _misses(copies, footing, next(own), next(own), drawn))
    return 1 - misses[drawn] / comb(size, drawn)


def _misses(
    copies: Mapping[Card, int],
    footing: Footing,
    sites: list[Card],
    creatures: list[Card],
    drawn: int,
) -> list[int]:
    """For each number of cards of one label, how many such draws hold no pair.

    The draws are split by their widest site: every creature drawn must be too big for that one.
    """

    def total(cards: Iterable[Card]) -> int:
        return sum(copies[card] for card in cards)

    misses, narrower = [comb(total(creatures), count) for count in range(drawn + 1)], 0
    for site in sorted(sites, key=footing.area):
        harmless = narrower + total(card for card in creatures if not footing.holds(site, card))
        for count in range(drawn + 1):
            misses[count] += comb(harmless + copies[site], count) - comb(harmless, count)
        narrower += copies[site]
    return misses


def _combine(left: list[int], right: list[int]) -> list[int]:
    return [sum(left[n] * right[total - n] for n in range(total + 1)) for total in range(len(left))]
