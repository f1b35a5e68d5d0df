"""Which of a card's numbers is meant, and the values that it might take."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from math import gcd

from decklab.errors import InputError
from decklab.games.registry import game_of
from decklab.model.card import Card
from decklab.model.design import Parameter
from decklab.model.escaping import quoted, shortened
from decklab.model.headers import Headers
from decklab.model.limits import MAX_STAT
from decklab.model.pool import Pool
from decklab.model.spelling import did_you_mean, fold, nearest

# The values go up to so many times the highest on any such card, and at least to some.
_REACH, _LEAST_TOP = 2, 8
_BY_ONES = 20
_UNITS = {100: 300, 50: 300, 10: 80, 5: 40}  # Each with the size that numbers must reach.


def numbers_meant(pool: Pool, card: Card, stat: str | None) -> list[Parameter]:
    """Those that `stat` names, or else the card's cost, or else all. Play chooses among several."""
    numbers, name = game_of(pool).parameters(card), shortened(pool.label(card))
    if not numbers:
        raise InputError(f"{name} has no number to change, in its stats or in its text.")
    if stat is None:
        costs = _costs(pool, card, numbers)
        if game_of(pool).is_shuffled(card):
            return costs[:1] or numbers
        return [at for at in numbers if at not in costs] or numbers  # Nobody pays for a token.
    column = Headers(pool.schema.columns).name_of(stat)
    named = [at for at in numbers if at.column == column]
    if named := named or [at for at in numbers if fold(at.label) == fold(stat)]:
        return named
    labels = list(dict.fromkeys(at.label.lower() for at in numbers))
    hint = did_you_mean(nearest(stat, labels))
    raise InputError(f"{name} has no number {quoted(stat)}.{hint} It has: {', '.join(labels)}.")


def _costs(pool: Pool, card: Card, numbers: Sequence[Parameter]) -> list[Parameter]:
    """What it pays, or the room that it takes. The total comes before any colour that is in it."""
    book, peers = game_of(pool).book, [at for at in pool.cards if at.type == card.type]
    paid = {at.stat for at in book.resources.values()} | (
        {book.sites.size} if book.sites else set()
    )
    totals = {
        at: sum(peer.stat(at.column) for peer in peers) for at in numbers if at.column in paid
    }
    return sorted(filter(totals.get, totals), key=lambda at: -totals[at])


def values_of(pool: Pool, card: Card, number: Parameter) -> list[int]:
    """In order, with its own. They are as round as those of the pool's other cards."""
    known = [number.value]
    if number.column in game_of(pool).directions:
        known += (at.stat(number.column) for at in pool.cards if at.type == card.type)
    unit = _roundness(known)
    top = min(MAX_STAT, max(_LEAST_TOP * unit, _REACH * max(map(abs, known))))
    resources = game_of(pool).book.resources.values()
    top = min([top, *(at.max for at in resources if at.max and at.stat == number.column)])
    sizes = list(takewhile(lambda size: size <= top, _sizes(unit)))
    values = {number.least, *sizes, *(-size for size in sizes)}
    # A bonus is not turned into a penalty, unless some such card has one.
    low, high = -top * (min(known) < 0), top * (max(known) >= 0)
    return sorted({number.value, *(at for at in values if max(low, number.least) <= at <= high)})


def _roundness(values: Sequence[int]) -> int:
    """100 where attacks are 1,200 and 1,500. A lone 10 or 30 is not taken for a round number."""
    shared, largest = gcd(*values), max(map(abs, values))
    return next((at for at, least in _UNITS.items() if shared % at == 0 and largest >= least), 1)


def _sizes(unit: int) -> Iterator[int]:
    """One more changes little once a number is large, so the steps grow."""
    yield from range(0, _BY_ONES * unit, unit)
    while True:
        yield from range(20 * unit, 40 * unit, 2 * unit)
        yield from range(40 * unit, 100 * unit, 5 * unit)
        yield from range(100 * unit, 200 * unit, 10 * unit)
        unit *= 10
