"""Puts the `Setup` of a match together from parts, each of which is written only once.

A study plays thousands of matches between the same cards, and writing one takes far longer.
"""

import ctypes
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import accumulate, chain
from typing import Any

import numpy as np

from decklab.engine.assembly.abilities import Origin
from decklab.engine.assembly.cards import Writer
from decklab.engine.assembly.numbering import Numbering
from decklab.engine.assembly.own_rules import labels_on
from decklab.engine.assembly.sorts import Sieve
from decklab.engine.assembly.tables import TOO_MUCH_TEXT, Tables
from decklab.engine.events import Cast
from decklab.engine.records.program import MAX_CARDS, Calculation, Op
from decklab.engine.records.setup import Setup
from decklab.errors import InputError
from decklab.jit.records import fields_of
from decklab.jit.spans import blank
from decklab.model.card import Card
from decklab.rulebook.book import Rulebook
from decklab.rulebook.limits import MAX_SEATS

_CARDS_KEPT = 2_048
_HEAD = vars(Setup)["cards"].offset
"""The flags and the rules, which come before the lists."""
# These begin with a record that stands for none. Only the rules keep theirs.
_WITH_BLANK = ("abilities", "steps", "selectors", "filters")
_LISTS = (*_WITH_BLANK, "terms", "cards", "moves")
_DTYPES = {name: np.dtype(fields_of(fields_of(Setup)[name])["items"]._type_) for name in _LISTS}
_JUMPS = [Op.JUMP, Op.UNLESS, Op.REPEAT, Op.MAY, Op.LATER, Op.DOES]


@dataclass(frozen=True)
class _Part:
    """One card, or the rules. It knows each of its `sieves` by a name, and which it `passes`."""

    card: Card | None
    head: bytes
    lists: dict[str, bytes]
    sieves: dict[str, Sieve]
    tokens: list[str]
    labels: list[int]
    origins: list[Origin]
    passes: dict[str, bool] = field(default_factory=dict)


class Linker:
    """For the matches of one rulebook."""

    def __init__(self, book: Rulebook) -> None:
        self.book, self.numbering = book, Numbering(book)
        self._rules = self._written(None)
        self._part_for = lru_cache(_CARDS_KEPT)(self._written)

    def _written(self, card: Card | None) -> _Part:
        tables = Tables(self.book, self.numbering)
        writer, setup = Writer(tables), tables.setup
        if card:
            ctypes.memmove(_address_of(setup), self._rules.head, _HEAD)
            writer.write_card(card)
        else:
            writer.write_rules()
        lists = {}
        for name in _LISTS:
            records, size = getattr(setup, name), _DTYPES[name].itemsize
            content = ctypes.string_at(ctypes.addressof(records.items), records.count * size)
            lists[name] = content[size:] if card and name in _WITH_BLANK else content
        return _Part(
            card,
            ctypes.string_at(_address_of(setup), _HEAD),
            lists,
            {repr(sieve): sieve for sieve in tables.sieves},
            tables.tokens,
            labels_on(card, self.book) if card else [],
            writer.origins[1:] if card else writer.origins,
        )

    def origins(self, cast: Cast) -> list[Origin]:
        """Of a match's abilities."""
        parts = enumerate(map(self._part_for, cast.cards))
        own = (replace(at, card=number) for number, part in parts for at in part.origins)
        return [*self._rules.origins, *own]

    def setup(self, cast: Cast) -> Setup:
        setup, parts = blank(Setup), [self._rules, *map(self._part_for, cast.cards)]
        # Every head has the same rules, and sets the flags of its own texts.
        heads = np.frombuffer(b"".join(part.head for part in parts), np.uint8).reshape(-1, _HEAD)
        ctypes.memmove(_address_of(setup), np.bitwise_or.reduce(heads).tobytes(), _HEAD)
        setup.rules.seats = len(cast.decks)
        lists = _Lists(parts)
        lists.relocate()
        sorts, ops = self._write_sorts(setup, parts), lists.records["steps"]["op"]
        lists.look_up("abilities", "sort", sorts)
        lists.look_up("selectors", "sort", sorts)
        places = zip(parts, [0, *cast.owners], strict=True)
        tokens = [[cast.token(place, name) for name in part.tokens] for part, place in places]
        lists.look_up("steps", "other", tokens, (ops == Op.CREATE) | (ops == Op.TRANSFORM))
        cards = lists.records["cards"]
        _say_whose(cards[1:], cast)
        cards[0]["same"] = len(cast.cards)
        lists.records["cards"] = np.roll(cards.view(f"V{cards.itemsize}"), -1)
        for name, records in lists.records.items():
            _fill(getattr(setup, name), records.tobytes(), len(records))
        if self.book.script:
            setup.labels_at.extend(
                [0, *accumulate(len(at.labels) for at in (*parts[1:], parts[0]))]
            )
            labels = np.array([label for part in parts for label in part.labels], np.int64)
            _fill(setup.labels, labels.tobytes(), len(labels))
        return setup

    def _write_sorts(self, setup: Setup, parts: Sequence[_Part]) -> list[list[int]]:
        """Gives the sort for each sieve of each part."""
        sieves = dict(chain.from_iterable(part.sieves.items() for part in parts))
        rows, sorts = dict[bytes, int](), dict[str, int]()
        for name, sieve in sieves.items():
            for part in parts:
                if name not in part.passes:
                    part.passes[name] = sieve.passes(part.card, self.book)
            row = bytes(part.passes[name] for part in (*parts[1:], parts[0]))
            sorts[name] = rows.setdefault(row.ljust(MAX_CARDS, b"\0"), len(rows))
        _fill(setup.sorts, b"".join(rows), len(rows))
        return [[sorts[name] for name in part.sieves] for part in parts]


class _Lists:
    """Those of some parts, end to end."""

    def __init__(self, parts: Sequence[_Part]) -> None:
        self.records, self._part_of, self._shifts = {}, {}, {}
        for name, dtype in _DTYPES.items():
            contents = [part.lists[name] for part in parts]
            counts = np.array([len(content) // dtype.itemsize for content in contents])
            self.records[name] = np.frombuffer(bytearray().join(contents), dtype)
            self._part_of[name] = np.repeat(np.arange(len(parts)), counts)
            self._shifts[name] = np.cumsum(counts) - counts
            self._shifts[name][1:] -= name in _WITH_BLANK

    def relocate(self) -> None:
        """Each index into a list moves as far as that part of the list has."""
        abilities, steps, selectors, _, terms, cards, _ = self.records.values()
        for name in "costs", "summoning_costs", "first_choice", "bearer":
            self._shift(cards[name], "cards", "steps")
        self._shift(cards["choices"]["first"], "cards", "steps")
        self._shift(cards["aim"], "cards", "selectors")
        self._shift(cards["requires"]["first"], "cards", "terms", True)
        self._shift(cards["condition"]["first"], "cards", "terms", True)
        for name in "first", "end":
            self._shift(cards["abilities"][name].T, "cards", "abilities")
        self._shift(abilities["shares"], "abilities", "abilities")
        self._shift(abilities["start"], "abilities", "steps")
        self._shift(abilities["first_choice"], "abilities", "steps")
        self._shift(abilities["condition"]["first"], "abilities", "terms", True)
        self._shift(steps["selector"], "steps", "selectors")
        self._shift(steps["other"], "steps", "steps", np.isin(steps["op"], _JUMPS))
        self._shift(steps["formula"]["first"], "steps", "terms", True)
        self._shift(selectors["first_filter"], "selectors", "filters")
        self._shift(selectors["end_filter"], "selectors", "filters")
        sorts = terms["calculation"]
        is_of_found = (sorts >= Calculation.COUNT) & (sorts < Calculation.AMOUNT)
        self._shift(terms["left"], "terms", "selectors", is_of_found)

    def _shift(self, indexes: np.ndarray, held_in: str, into: str, where: Any = None) -> None:
        """Unless it is said `where`, all but those that stand for none."""
        shifts = self._shifts[into][self._part_of[held_in]]
        indexes += (shifts * (indexes != 0 if where is None else where)).astype(indexes.dtype)

    def look_up(self, held_in: str, name: str, numbers: list[list[int]], where: Any = ...) -> None:
        """A field becomes the one of its part's numbers that it is the index of."""
        values, starts = self.records[held_in][name], np.array([0, *accumulate(map(len, numbers))])
        indexes = starts[self._part_of[held_in][where]] + values[where]
        values[where] = np.array([*chain.from_iterable(numbers)], int)[indexes]


def _say_whose(records: np.ndarray, cast: Cast) -> None:
    firsts, twins = dict[Card, int](), dict[tuple[str, int], int]()
    for number in range(cast.first_token, len(cast.cards)):
        twins[cast.id(number), cast.owners[number]] = number
    records["place"] = cast.owners
    records["same"] = [firsts.setdefault(card, number) for number, card in enumerate(cast.cards)]
    owned = zip(cast.owners, cast.cards, strict=True)
    copies = [cast.decks[place].counts.get(card.id, 0) for place, card in owned]
    records["set_out"] *= np.array(copies, np.uint8)
    for number in range(cast.first_token, len(cast.cards)):
        sides = range(MAX_SEATS)
        records["for_side"][number] = [twins.get((cast.id(number), at), number) for at in sides]


def _address_of(record: Any) -> int:
    return ctypes.addressof(record)


def _fill(records: Any, content: bytes, count: int) -> None:
    if len(content) > ctypes.sizeof(records.items):
        raise InputError(TOO_MUCH_TEXT)
    ctypes.memmove(ctypes.addressof(records.items), content, len(content))
    records.count = count
