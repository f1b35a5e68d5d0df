"""What counts as 1 of each number, so that the unit in which a game is written does not matter.

They are settled when a network is first taught, and kept with its weights. So no edit moves them.
"""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from math import gcd
from statistics import median
from typing import Annotated

from decklab.effects import tree
from decklab.effects.words import LIFE, Verb
from decklab.engine.assembly.numbering import Numbering
from decklab.jit.records import F32, Array, Record
from decklab.model.card import Card
from decklab.rulebook.book import Rulebook
from decklab.rulebook.card_text import effect_of
from decklab.rulebook.limits import MAX_NUMBERS, MAX_STATS

# A usual stat, and a usual goal such as the starting life, come to at most so many points.
_USUAL_STAT, _USUAL_GOAL = 8, 40
_ALIKE = 1.5
_MOST_VALUES, _NEARLY_ALL = 30, 0.9
IN_COMBAT_UNITS = (Verb.DAMAGE, Verb.HEAL, Verb.LOSE, Verb.PREVENT, Verb.INCREASE)


class Points(Record):
    """By the engine's numbering. Files of weights begin with it, so its size must not change."""

    stats: Annotated[Array[F32], MAX_STATS + 8]
    tallies: Annotated[Array[F32], MAX_NUMBERS + 8]


def points_of(book: Rulebook, cards: Sequence[Card]) -> Points:
    def of_stats(*stats: str) -> float:
        return _point([abs(card.stat(stat)) for card in cards for stat in stats if card.stat(stat)])

    def of_tally(name: str) -> float:
        if name in book.resources:
            return of_stats(book.resources[name].stat)
        if name == LIFE and book.names.pair:
            return combat
        return max(_step_of(name, book, cards), _goal(book, name) / _USUAL_GOAL)

    def of_stat(stat: str) -> float:
        if stat not in book.keywords:
            return of_stats(*next((alike for alike in compared if stat in alike), (stat,)))
        # A keyword's number is in the unit of what its text does with it.
        for step in tree.every(tree.Step, book.keywords[stat]):
            if step.name in book.tallies:
                return of_tally(step.name)
            if step.verb in IN_COMBAT_UNITS or step.changes:
                return combat
        return 1

    compared = book.names.pair, (book.sites.area, book.sites.size) if book.sites else ()
    points, combat, stats = Points(), of_stats(*book.names.pair), Numbering(book).stats
    points.stats[: len(stats)] = list(map(of_stat, stats))
    points.tallies[: len(book.tallies)] = list(map(of_tally, book.tallies))
    return points


def are_alike(one: Points, other: Points) -> bool:
    """Whether a network that counts in the one can play a pool that has the other."""
    pairs = zip(one.stats[:] + one.tallies[:], other.stats[:] + other.tallies[:], strict=True)
    return all(max(pair) <= _ALIKE * min(pair) for pair in pairs)


def _point(values: Sequence[int]) -> float:
    """The largest step that nearly all are multiples of, unless they would be too many points."""
    if not values:
        return 1
    pairs = combinations_with_replacement(sorted(set(values))[:_MOST_VALUES], 2)
    steps = (gcd(*pair) for pair in pairs)
    fitting = (
        at for at in set(steps) if sum(v % at == 0 for v in values) >= _NEARLY_ALL * len(values)
    )
    return max(*fitting, 1, median(values) / _USUAL_STAT)


def _step_of(name: str, book: Rulebook, cards: Sequence[Card]) -> int:
    """What a number is always a multiple of, if only the rules change it, and by fixed amounts."""
    texts = (*book.keywords.values(), *(effect_of(card, book) for card in cards))
    if name == LIFE or any(step.name == name for step in tree.every(tree.Step, texts)):
        return 1
    steps = tree.every(tree.Step, (book.empty_deck, *book.rules.values()))
    amounts = [step.amount for step in steps if step.name == name]
    fixed = [amount if isinstance(amount, int) else 1 for amount in amounts]
    return gcd(*book.numbers[name], *fixed) or 1


def _goal(book: Rulebook, name: str) -> int:
    """The most that a number starts at, or is compared with to end the game."""
    starts = (book.life if name == LIFE else book.numbers[name]) or ()
    bounds = [
        number
        for ending in (*book.end.lose.values(), *book.end.win.values())
        if any(tally.name == name for tally in tree.every(tree.Tally, ending))
        for number in tree.every(tree.Number, ending)
    ]
    return max(*starts, *bounds, 0)
