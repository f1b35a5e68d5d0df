"""Compiles amounts, conditions and selectors into terms."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial, reduce
from operator import add, mul, sub

from decklab.effects import tree
from decklab.effects.words import Cause, Gauge, Kind, OwnWord, Pick, Sides, State
from decklab.engine.assembly.sorts import Sieve
from decklab.engine.assembly.tables import Tables, append
from decklab.engine.records.program import (
    COUNTERS,
    EARLIER_TERM,
    EQUAL,
    IN_ATTACK,
    IN_DEFENSE,
    LESS,
    MAX_AMOUNT,
    MORE,
    OWN_PILE,
    OWN_ROUND,
    OWN_TALLY,
    PRINTED,
    STANCE,
    Calculation,
    Filter,
    Formula,
    Selector,
    Term,
    Test,
)
from decklab.engine.records.setup import SEAT

_ACCEPTS = {"<": LESS, "<=": LESS | EQUAL, "=": EQUAL, ">=": EQUAL | MORE, ">": MORE}
_SIGNS = {"+": Calculation.PLUS, "-": Calculation.MINUS, "*": Calculation.TIMES}
_IN_ADVANCE = {Calculation.PLUS: add, Calculation.MINUS: sub, Calculation.TIMES: mul}
_STANCES = {State.IN_ATTACK_POSITION: IN_ATTACK, State.IN_DEFENSE_POSITION: IN_DEFENSE}
_GAUGES = {
    Gauge.AMOUNT: Calculation.AMOUNT,
    Gauge.X: Calculation.AMOUNT,
    Gauge.TURN_NUMBER: Calculation.TURN,
    Gauge.SEAT: Calculation.SEAT,
}


@dataclass(frozen=True)
class Voice:
    """Whose text is being compiled: a card's, a keyword's, or a rule's.

    A card that `is_spent` cannot fetch itself. A text that `reaches_piles` can change
    the cards that it mentions there.
    """

    is_attached: bool = False
    keyword: str = ""
    cause: Cause = Cause.BY_EFFECT
    is_instant: bool = False
    is_trap: bool = False
    is_spent: bool = False
    reaches_piles: bool = True
    reads_printed: bool = False


class Terms:
    """One formula. Each method gives an operand, and no other formula may be begun meanwhile."""

    def __init__(self, tables: Tables, voice: Voice) -> None:
        self._tables, self._voice, self._numbering = tables, voice, tables.numbering
        self._terms = tables.setup.terms
        self._first = self._terms.count

    @property
    def formula(self) -> Formula:
        return Formula(first=self._first, count=self._terms.count - self._first)

    def ending_in(self, operand: int) -> Formula:
        """The formula whose last term is this."""
        if not self.formula.count or operand != EARLIER_TERM + self.formula.count - 1:
            self.term(Calculation.PLUS, operand, 0)
        return self.formula

    def term(self, calculation: Calculation, left: int = 0, right: int = 0, index: int = 0) -> int:
        term = Term(calculation=calculation, index=index, left=left, right=right)
        return EARLIER_TERM + append(self._terms, term) - self._first

    def calculate(self, calculation: Calculation, left: int, right: int) -> int:
        if max(left, right) >= OWN_TALLY:
            return self.term(calculation, left, right)
        operation = _IN_ADVANCE.get(calculation, max if calculation is Calculation.HIGHER else min)
        return max(-MAX_AMOUNT, min(int(operation(left, right)), MAX_AMOUNT))

    def compare(self, left: int, comparison: str, right: int) -> int:
        return self.term(Calculation.COMPARE, left, right, _ACCEPTS[comparison])

    def requiring(self, tests: Iterable[int]) -> Formula:
        """The formula that holds if they all do. It stops at the first that does not."""
        for test in tests:
            self._terms[self._first + test - EARLIER_TERM].is_needed = True
        return self.formula

    def needs_of(self, condition: tree.Condition) -> list[int]:
        """Tests that all hold if it does."""
        first, *others = condition.ways
        return [self.condition(condition)] if others else list(map(self.test, first))

    def all_of(self, tests: list[int]) -> int:
        return reduce(partial(self.calculate, Calculation.LOWER), tests)

    # Amounts

    def amount(self, amount: tree.Amount) -> int:
        match amount:
            case Gauge():
                return self._gauge(amount)
            case int():
                return int(amount)
            case tree.Count(of):
                return self.count(of)
            case tree.StatOf(stat, of):
                return self.of_each(Calculation.STAT, of, self._stat(stat))
            case tree.Tally():
                return self._tally(amount)
            case tree.Half(of):
                return self.term(Calculation.HALF, self.amount(of))
            case tree.Minus(of):
                return self.calculate(Calculation.MINUS, 0, self.amount(of))
            case tree.Sum(left, sign, right):
                return self.calculate(_SIGNS[sign], self.amount(left), self.amount(right))
            case OwnWord():
                return self.term(Calculation.OWN, index=amount.index)

    def _stat(self, name: str) -> int:
        index = self._numbering.stat(name)
        return index + PRINTED * (self._voice.reads_printed and index < COUNTERS)

    def _gauge(self, gauge: Gauge) -> int:
        if gauge is Gauge.N:
            stat = self._numbering.number_of(self._voice.keyword)
            return self.of_each(Calculation.STAT, tree.THIS, stat)
        return OWN_ROUND if gauge is Gauge.ROUND else self.term(_GAUGES[gauge])

    def _tally(self, tally: tree.Tally) -> int:
        index = self._numbering.tally(tally.name)
        if tally.of == tree.YOU and not tally.is_max:
            return OWN_TALLY + index
        return self.of_each(
            Calculation.SUPPLY if tally.is_max else Calculation.TALLY, tally.of, index
        )

    def count(self, selector: tree.Selector) -> int:
        """Of all that it could pick."""
        is_open = selector.pick in (Pick.CHOSEN, Pick.RANDOM)
        every = replace(selector, pick=Pick.EACH) if is_open else selector
        zone = self._tables.book.zones.get(selector.zone)
        is_whole = every == tree.Selector(Pick.EACH, Sides.OWN, Kind.CARD, selector.zone)
        if is_whole and zone and not (zone.in_play or zone.shared):
            return OWN_PILE + self._numbering.zone(selector.zone)
        return self.of_each(Calculation.COUNT, every)

    def of_each(self, calculation: Calculation, selector: tree.Selector, index: int = 0) -> int:
        return self.term(calculation, self.selector(selector), index=index)

    # Conditions

    def condition(self, condition: tree.Condition) -> int:
        ways = [self.all_of([self.test(test) for test in way]) for way in condition.ways]
        return reduce(partial(self.calculate, Calculation.HIGHER), ways)

    def test(self, test: tree.Test) -> int:
        match test:
            case tree.Comparison(left, comparison, right):
                return self.compare(self.amount(left), comparison, self.amount(right))
            case tree.Presence(of, wanted):
                return self.compare(self.count(of), ">" if wanted else "=", 0)
            case tree.OnTurn(wanted):
                return self.compare(self.term(Calculation.ON_TURN), "=", int(wanted))
            case tree.During(phase):
                return self.compare(self.term(Calculation.PHASE), "=", self._numbering.phase(phase))
            case OwnWord():
                return self.amount(test)

    # Selectors

    def pick(self, pick: Pick) -> Pick:
        if pick is Pick.SELF:
            return Pick.BEARER if self._voice.is_attached else Pick.THIS
        return pick

    def selector(self, selector: tree.Selector) -> int:
        """Gives its index, and not an operand."""
        combat = self._tables.book.combat
        by = self._stat(selector.by or (combat.attack if combat else ""))
        if selector.by and selector.is_players:
            by = self._numbering.tally(selector.by)
        elif selector.by:  # Only a card that is face up, and has the stat, is in the running.
            has_it = tree.StatFilter(selector.by, ">=", -MAX_AMOUNT)
            selector = replace(selector, filters=(*selector.filters, has_it))
        filters = [check for part in selector.filters if (check := self._filter(part))]
        faces = (tree.StatFilter, tree.LabelFilter, tree.KeywordFilter)
        record = Selector(
            pick=self.pick(selector.pick),
            sides=selector.sides,
            zone=SEAT if selector.kind is Kind.PLAYER else self._numbering.zone(selector.zone),
            by=by,
            has_top=selector.top is not None,
            top=self.amount(selector.top or 0),
            count=self.amount(selector.count),
            up_to=selector.up_to,
            others=selector.others,
            owners=selector.owners,
            reads_face=any(isinstance(part, faces) for part in selector.filters),
            sort=self._tables.sort(
                Sieve(None if selector.is_mention else selector.kind, selector.filters)
            ),
            first_filter=self._tables.setup.filters.count,
        )
        for check in filters:
            append(self._tables.setup.filters, check)
        record.end_filter = self._tables.setup.filters.count
        is_narrowed = filters or record.reads_face or selector.others or selector.is_mention
        record.is_simple = not (is_narrowed or selector.zone)
        return append(self._tables.setup.selectors, record)

    def _filter(self, part: tree.Filter) -> Filter | None:
        """None for one that is settled by the selector's sort."""
        match part:
            case tree.StatFilter(stat, comparison, bound):
                index, accepts = self._stat(stat), _ACCEPTS[comparison]
                return Filter(
                    test=Test.STAT, index=index, accepts=accepts, bound=self.amount(bound)
                )
            case tree.KeywordFilter(keyword, wanted):
                return Filter(
                    test=Test.KEYWORD, index=self._numbering.keyword(keyword), wanted=wanted
                )
            case tree.StateFilter(state, wanted) if state in _STANCES:
                accepts = EQUAL if wanted else LESS | MORE
                return Filter(test=Test.STAT, index=STANCE, accepts=accepts, bound=_STANCES[state])
            case tree.StateFilter(state, wanted):
                return Filter(test=Test.STATE, index=state, wanted=wanted)
            case tree.RelationFilter(relation, to):
                return Filter(test=Test.RELATION, index=relation, bound=self.pick(to))
        return None
