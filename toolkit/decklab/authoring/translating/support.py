"""The kernels that stand for Python's own operations. Where Python would raise, they `fail`."""

from decklab.authoring.members.kinds import MOST_ITEMS, Found
from decklab.engine.machine.own_rules import Fault, fail
from decklab.engine.records.position import Game
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import copy

MOST_ROUNDS, LARGEST = 1_000_000, 1_000_000_000


@inline
def checked(game: Game, value: int, fault: int, line: int) -> int:
    """It must not be 0."""
    if not value:
        fail(game, fault, line)
    return value


@inline
def goes_round(game: Game, line: int) -> bool:
    own = game.scratch.own
    own.rounds = min(own.rounds + 1, MOST_ROUNDS)
    return checked(game, own.rounds < MOST_ROUNDS, Fault.ENDLESS, line) != 0


@inline
def divided(game: Game, left: int, right: int, line: int) -> int:
    return left // (checked(game, right, Fault.BY_ZERO, line) or 1)


@inline
def remainder(game: Game, left: int, right: int, line: int) -> int:
    return left % (checked(game, right, Fault.BY_ZERO, line) or 1)


@inline
def size(value: int) -> int:
    return max(value, -value)


@inline
def times(game: Game, left: int, right: int, line: int) -> int:
    fits = max(size(left), size(right)) <= LARGEST
    return left * right if checked(game, fits, Fault.TOO_LARGE, line) else 0


@inline
def appended(game: Game, found: Found, value: int, line: int) -> Found:
    items = found.items
    if checked(game, items.count < MOST_ITEMS and size(value) <= LARGEST, Fault.TOO_LARGE, line):
        items[items.count], items.count = value, items.count + 1
    return found


@kernel
def kept(found: Found, other: Found) -> Found:
    """A copy, since the list that an expression gives lasts only until it is next worked out."""
    copy(found, other)
    return found


@kernel
def joined(game: Game, found: Found, other: Found, line: int) -> Found:
    for value in other.items:
        appended(game, found, value, line)
    return found


@kernel
def counted(game: Game, found: Found, start: int, end: int, step: int, line: int) -> Found:
    checked(game, step, Fault.BY_ZERO, line)
    while (start < end if step > 0 else start > end) and not game.scratch.own.fault:
        appended(game, found, start, line)
        start += step
    return found


@inline
def item(game: Game, found: Found, index: int, line: int) -> int:
    count = found.items.count
    is_there = checked(game, -count <= index < count, Fault.NO_ITEM, line)
    return found.items[index + count * (index < 0)] if is_there else 0


@kernel
def total(found: Found) -> int:
    result = 0
    for value in found.items:
        result += value
    return result


@kernel
def copies(found: Found, wanted: int) -> int:
    result = 0
    for value in found.items:
        result += value == wanted
    return result


@inline
def any_of(found: Found) -> bool:
    return copies(found, 0) < found.items.count


@inline
def all_of(found: Found) -> bool:
    return copies(found, 0) == 0


@inline
def not_empty(game: Game, found: Found, line: int) -> Found:
    checked(game, found.items.count, Fault.NO_ITEM, line)
    return found


@kernel
def extreme(found: Found, keys: Found, sign: int, default: int) -> int:
    """The first item with the highest key, or with a `sign` of -1 the lowest."""
    best = 0
    for at in range(1, keys.items.count):
        best = at if sign * keys.items[at] > sign * keys.items[best] else best
    return found.items[best] if found.items.count else default
