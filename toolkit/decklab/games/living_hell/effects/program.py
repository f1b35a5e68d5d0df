"""Turns a card's tree into the flat program that the rules run.

Steps come first, in a section for each trigger. Blocks become forward jumps. Whatever must be
worked out during play becomes *terms*, which come last: a step names the run of terms that it
needs, and any of its numbers may be the value of one of them.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from enum import IntEnum, auto
from functools import reduce
from typing import NamedTuple

from decklab.games.living_hell.effects import tree
from decklab.games.living_hell.effects.language import (
    FOR_CREATURES,
    HIDDEN_ZONES,
    MOMENTS,
    MOVING,
    Pick,
    Sides,
    Trigger,
    Verb,
    Zone,
)
from decklab.games.living_hell.effects.tree import ON_THE_TABLE, Gauge, Price, Selector, every

MAX_PROGRAM = 128
NO_BOUND = 1 << 62
# Two more sections follow the triggers': the `always` steps that depend on how things stand, and
# what `requires` asks beyond the card's own fields.
VARYING, REQUIRES = len(Trigger), len(Trigger) + 1
SECTIONS = REQUIRES + 1


class Op(IntEnum):
    """What an instruction may do besides being a step with a `Verb`."""

    UNLESS = len(Verb)  # Jump if `amount` is 0, or if this `use` has been made this turn.
    USE = auto()
    MAY = auto()  # Jump if its owner declines.
    CHOOSE = auto()  # One of the `amount` jumps that follow.
    PAY_LIFE = auto()
    PAY_COUNTERS = auto()
    PAY_CARDS = auto()
    TRIBUTE = auto()
    # Terms. Those from HALF on work on their `amount` and `defense`.
    LIFE = auto()
    ENEMY_LIFE = auto()
    COUNTERS = auto()
    COUNT = auto()
    ATTACK = auto()
    DEFENSE = auto()
    HALF = auto()
    PLUS = auto()
    TIMES = auto()
    LEAST = auto()
    MOST = auto()
    AT_MOST = auto()


class Value(NamedTuple):
    """That of a term, by its place in the run."""

    term: int


Number = int | Value


@dataclass
class Instruction:
    """`rules.cards.Step` says what the fields mean. `part` is the step or question it came from."""

    verb: int
    amount: Number = 0
    defense: Number = 0
    selector: Selector | None = None
    bounds: list[Number] = field(default_factory=lambda: [-NO_BOUND, NO_BOUND] * 2)
    terms: range = range(0)
    jump: int = 0
    use: int = 0
    shared: bool = False
    printed: bool = False
    away: bool = False
    noted: bool = False
    essential: bool = False
    is_gate: bool = False
    part: tree.Part | None = None


@dataclass(frozen=True)
class Program:
    """Section s is the instructions from `starts[s]` up to `starts[s + 1]`."""

    instructions: Sequence[Instruction]
    starts: Sequence[int]

    def section(self, section: int) -> Sequence[Instruction]:
        return self.instructions[self.starts[section] : self.starts[section + 1]]


_PAYMENTS = {Price.LIFE: Op.PAY_LIFE, Price.COUNTERS: Op.PAY_COUNTERS, Price.CARDS: Op.PAY_CARDS}
_GAUGES = {Gauge.LIFE: Op.LIFE, Gauge.ENEMY_LIFE: Op.ENEMY_LIFE, Gauge.COUNTERS: Op.COUNTERS}
_BURIED = Selector(Pick.EACH, Sides.OWN, Zone.GRAVEYARD, "creature")
_HAND = Selector(Pick.EACH, Sides.OWN, Zone.HAND, "card")
_OWN_SELF = replace(ON_THE_TABLE["self"], sides=Sides.OWN)
_ACTIVATION = 1  # The `use` that all of a card's `activate` abilities share.


def program_of(
    effect: tree.Effect, requirement: tree.Requirement, is_instant: bool, is_trap: bool
) -> Program:
    writer, starts = _Writer(is_instant, is_trap), [0]
    steady, varying = _split_always(effect.under(Trigger.ALWAYS))
    for abilities in [
        *(steady if t == Trigger.ALWAYS else effect.under(t) for t in Trigger),
        varying,
    ]:
        writer.write_abilities(abilities)
        starts.append(len(writer.steps))
    writer.write_requirement(requirement)
    count = len(writer.steps)
    for step in writer.steps:
        step.terms = range(step.terms.start + count, step.terms.stop + count)
    return Program([*writer.steps, *writer.terms], [*starts, count])


def _split_always(
    abilities: Sequence[tree.Ability],
) -> tuple[Sequence[tree.Ability], Sequence[tree.Ability]]:
    """Steady steps are lent once, as cards come and go. The rest must be worked out again."""
    steady: list[tree.Part] = []
    varying = []
    for ability in abilities:
        own = [part for part in ability.steps if ability.is_sure and _is_steady(part)]
        for step in every(tree.Step, tuple(own)):
            # A creature counts each keyword's sources in one byte.
            once = tree.Step(Verb.GIVE, keyword=step.keyword)
            steady += [step] if step.verb != Verb.GIVE else [once] * (once not in steady)
        if rest := tuple(part for part in ability.steps if part not in own):
            varying.append(replace(ability, steps=rest))
    return [tree.Ability(Trigger.ALWAYS, steps=tuple(steady))], varying


def _is_steady(part: tree.Part) -> bool:
    if not isinstance(part, tree.Step) or part.each:
        return False
    if part.verb == Verb.GIVE:
        return part.acts_on == ON_THE_TABLE["self"]
    numbers = [part.amount, part.defense, *(at.bound for at in every(tree.StatFilter, part))]
    is_fixed = not part.target or part.target.pick in (Pick.SELF, Pick.EACH)
    is_plain = all(isinstance(number, int) for number in numbers)
    return is_fixed and is_plain and not any(every(tree.PositionFilter, part))


def is_essential(step: tree.Part) -> bool:
    """Whether an instant Spell with this among its sure steps needs a candidate for it."""
    target = step.acts_on if isinstance(step, tree.Step) else None
    if not target or target.pick != Pick.CHOSEN or target.zone in HIDDEN_ZONES:
        return False
    return not any(inner.is_mention for inner in every(Selector, target))


class _Writer:
    def __init__(self, is_instant: bool, is_trap: bool) -> None:
        self.steps: list[Instruction] = []
        self.terms: list[Instruction] = []
        self._is_instant, self._is_trap = is_instant, is_trap
        self._trigger, self._notes, self._uses, self._first_term = Trigger.PLAY, False, 1, 0

    def write_abilities(self, abilities: Sequence[tree.Ability]) -> None:
        """All of one trigger. If one has a gate they all do, so that the gates form a chain."""
        self._notes = any(at.pick == Pick.IT for at in every(Selector, tuple(abilities)))
        has_gates = any(not a.is_sure or a.trigger == Trigger.ACTIVATE for a in abilities)
        for ability in abilities:
            self._trigger = ability.trigger
            gates = self._write_gates(ability) if has_gates else []
            needs_candidates = self._is_instant and ability.trigger == Trigger.PLAY
            for part in ability.steps:
                self._write_part(part)
                if needs_candidates and ability.is_sure and is_essential(part):
                    self.steps[-1].essential = True
            self._land(*gates)

    def write_requirement(self, requirement: tree.Requirement) -> None:
        self._trigger, tribute = Trigger.PLAY, requirement.cost(Price.TRIBUTE)
        if requirement.other_condition or tribute.filters:
            with self._instruction(Op.UNLESS) as gate:
                holds = self._condition(requirement.other_condition)
                gate.amount = self._least(holds, self._can_pay(tribute, False))
            self._write_cost(tribute, False)

    # Steps

    @contextmanager
    def _instruction(self, verb: int) -> Iterator[Instruction]:
        """The terms that are made inside the block are its own."""
        instruction, self._first_term = Instruction(verb), len(self.terms)
        yield instruction
        instruction.terms = range(self._first_term, len(self.terms))
        self.steps.append(instruction)

    def _write(self, verb: int, amount: int = 0) -> Instruction:
        self.steps.append(Instruction(verb, amount))
        return self.steps[-1]

    def _land(self, *jumps: Instruction) -> None:
        for instruction in jumps:
            instruction.jump = len(self.steps)

    def _write_gates(self, ability: tree.Ability) -> list[Instruction]:
        """Up to the paying of its costs. Returns what jumps to the ability's end."""
        is_action = ability.trigger == Trigger.ACTIVATE
        spares_self = any(cost.price == Price.SELF for cost in ability.costs)
        with self._instruction(Op.UNLESS) as gate:
            tests = [self._can_pay(cost, spares_self) for cost in ability.costs]
            if ability.filters:
                trigger = replace(ON_THE_TABLE["trigger"], filters=ability.filters)
                tests.append(self._amount(tree.Count(trigger)))
            gate.amount = self._least(self._condition(ability.condition), *tests)
        gate.is_gate = True
        # To activate a card or spring a Trap is already to agree to its costs.
        is_agreed = is_action or (self._is_trap and ability.trigger not in MOMENTS)
        gates = [gate] if is_agreed or not ability.costs else [gate, self._write(Op.MAY)]
        if is_action or ability.once:
            self._uses += 1
            gate.use = _ACTIVATION if is_action else self._uses
            gate.shared = self._is_trap or ability.trigger in MOMENTS
            self.steps.append(Instruction(Op.USE, use=gate.use, shared=gate.shared))
        for cost in sorted(ability.costs, key=lambda cost: list(Price).index(cost.price)):
            self._write_cost(cost, spares_self)
        return gates

    def _write_cost(self, cost: tree.Cost, spares_self: bool) -> None:
        with self._instruction(_PAYMENTS.get(cost.price, Op.TRIBUTE)) as payment:
            payment.amount = cost.amount
            if payment.verb == Op.TRIBUTE:
                self._aim(payment, _tributes(cost, spares_self))

    def _write_parts(self, parts: tree.Steps) -> None:
        for part in parts:
            self._write_part(part)

    def _write_part(self, part: tree.Part) -> None:
        if isinstance(part, tree.Step):
            self._write_step(part)
        elif isinstance(part, tree.May):
            question = self._write(Op.MAY)
            question.part = part
            self._write_parts(part.steps)
            self._land(question)
        elif isinstance(part, tree.Branch):
            self._write_branch(part)
        else:
            ends = [self._write(Op.CHOOSE, len(part.options))]
            ends[0].part = part
            for way_in, option in [(self._write(Op.UNLESS), option) for option in part.options]:
                self._land(way_in)
                self._write_parts(option)
                ends.append(self._write(Op.UNLESS))
            self._land(*ends)

    def _write_branch(self, branch: tree.Branch) -> None:
        with self._instruction(Op.UNLESS) as skip:
            skip.amount = self._condition(branch.condition)
        self._write_parts(branch.then)
        if branch.otherwise:
            test, skip = skip, self._write(Op.UNLESS)
            self._land(test)
            self._write_parts(branch.otherwise)
        self._land(skip)

    def _write_step(self, step: tree.Step) -> None:
        with self._instruction(step.verb) as written:
            numbers = [self._amount(step.amount), self._amount(step.defense)]
            if step.each:
                times = self._amount(tree.Count(step.each))
                numbers = [number and self._term(Op.TIMES, number, times) for number in numbers]
            written.part, (written.amount, written.defense) = step, numbers
            written.noted = self._notes and bool(step.acts_on or step.token)
            if target := step.acts_on:
                self._aim(written, self._target(step.verb, target))
                written.away = target.is_mention and step.verb in MOVING

    def _target(self, verb: Verb, target: Selector) -> Selector:
        if verb in FOR_CREATURES:
            return replace(target, zone=Zone.CREATURES)
        # Such a card is in the graveyard by the time of its steps, but cannot fetch itself.
        is_spent = (self._is_instant or self._is_trap) and self._trigger != Trigger.DISCARDED
        fetches = verb in (Verb.TAKE, Verb.SUMMON) and target.zone == Zone.GRAVEYARD
        return replace(target, others=True) if is_spent and fetches else target

    def _aim(self, instruction: Instruction, selector: Selector) -> None:
        instruction.selector, instruction.printed = selector, self._trigger == Trigger.ALWAYS
        bounds = instruction.bounds
        for narrowing in selector.filters:
            if isinstance(narrowing, tree.StatFilter):
                sign, low = narrowing.comparison, 2 * (narrowing.stat == "defense")
                bound = self._amount(narrowing.bound)
                if "<" not in sign:
                    bounds[low] = self._most(bounds[low], self._plus(bound, sign == ">"))
                if ">" not in sign:
                    highest = self._plus(bound, -(sign == "<"))
                    bounds[low + 1] = self._least(bounds[low + 1], highest)

    # Terms. A condition is 0 unless it holds.

    def _term(self, op: Op, amount: Number = 0, defense: Number = 0) -> Value:
        return self._add(Instruction(op, amount, defense))

    def _add(self, term: Instruction) -> Value:
        self.terms.append(term)
        return Value(len(self.terms) - 1 - self._first_term)

    def _amount(self, amount: tree.Amount) -> Number:
        if isinstance(amount, int):
            return amount
        if isinstance(amount, Gauge):
            is_count = amount == Gauge.BURIED
            return self._amount(tree.Count(_BURIED)) if is_count else self._term(_GAUGES[amount])
        if isinstance(amount, tree.Half):
            return self._term(Op.HALF, self._amount(amount.of))
        if isinstance(amount, tree.Minus):
            return self._term(Op.TIMES, self._amount(amount.of), -1)
        selector = amount.of
        term = Instruction(Op.COUNT if isinstance(amount, tree.Count) else Op[amount.stat.upper()])
        term.away = selector.is_mention and selector is not _OWN_SELF
        self._aim(
            term, replace(selector, pick=Pick.EACH) if selector.pick == Pick.CHOSEN else selector
        )
        return self._add(term)

    def _plus(self, number: Number, change: int) -> Number:
        if isinstance(number, int):
            return number + change
        return self._term(Op.PLUS, number, change) if change else number

    def _least(self, *numbers: Number) -> Number:
        return self._extreme(Op.LEAST, NO_BOUND, numbers)

    def _most(self, *numbers: Number) -> Number:
        return self._extreme(Op.MOST, -NO_BOUND, numbers)

    def _extreme(self, op: Op, neutral: int, numbers: Sequence[Number]) -> Number:
        plain = [number for number in numbers if isinstance(number, int)]
        best = (min if op == Op.LEAST else max)(plain, default=neutral)
        rest: list[Number] = [number for number in numbers if isinstance(number, Value)]
        rest += [best] * (best != neutral or not rest)
        return reduce(lambda one, other: self._term(op, one, other), rest)

    def _condition(self, condition: tree.Condition | None) -> Number:
        if not condition:
            return NO_BOUND
        return self._most(*(self._least(*map(self._test, way)) for way in condition.ways))

    def _test(self, test: tree.Test) -> Number:
        if isinstance(test, tree.Absence):
            return self._term(Op.AT_MOST, self._amount(tree.Count(test.of)), 0)
        left, sign, right = self._amount(test.left), test.comparison, self._amount(test.right)
        sides = [(left, right)] * (">" not in sign) + [(right, left)] * ("<" not in sign)
        gap = "=" not in sign
        return self._least(*(self._term(Op.AT_MOST, self._plus(a, gap), b) for a, b in sides))

    def _can_pay(self, cost: tree.Cost, spares_self: bool) -> Number:
        held: dict[Price, tree.Amount] = {
            Price.LIFE: Gauge.LIFE,
            Price.COUNTERS: Gauge.COUNTERS,
            Price.CARDS: tree.Count(_HAND),
        }
        means = held.get(cost.price) or tree.Count(_tributes(cost, spares_self))
        return self._test(tree.Comparison(means, ">" if means == Gauge.LIFE else ">=", cost.amount))


def _tributes(cost: tree.Cost, spares_self: bool) -> Selector:
    if cost.price == Price.SELF:
        return _OWN_SELF
    return Selector(Pick.EACH, Sides.OWN, others=spares_self, filters=cost.filters)
