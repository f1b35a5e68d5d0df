"""Compiles steps into instructions with jumps."""

from dataclasses import replace

from decklab.effects import tree
from decklab.effects.waiting import needs_it
from decklab.effects.words import DECK, LIFE, MENTIONS, Cause, Gauge, Pick, Until, Verb
from decklab.engine.assembly.formulas import Terms, Voice
from decklab.engine.assembly.lowering import Passing, in_paying_order, lowered, payment_of
from decklab.engine.assembly.tables import Tables, append
from decklab.engine.records.program import (
    FOR_GOOD,
    MAX_AMOUNT,
    NONE,
    OWN_TALLY,
    THIS_TURN,
    UNTIL_YOUR_TURN,
    WHILE_IN_PLAY,
    Calculation,
    Op,
    Step,
)

_OPS = {
    **{verb: Op[verb.name] for verb in Verb if verb.name in Op.__members__},
    **dict.fromkeys([Verb.BURY, Verb.EXILE, Verb.DISCARD, Verb.BOUNCE, Verb.TAKE], Op.PUT),
    Verb.LOSE: Op.ADD,
    Verb.INCREASE: Op.PREVENT,
    Verb.MAX: Op.SUPPLY,
    Verb.LOOK_AT: Op.LOOK,
    Verb.MOVE: Op.CHANGE_LANE,
    Verb.WIN_THE_GAME: Op.WIN,
    Verb.LOSE_THE_GAME: Op.FORFEIT,
}
_OPS_WITH_NO_TARGET = {Verb.HEAL: Op.ADD, Verb.SET: Op.ADD, Verb.CANCEL: Op.CANCEL_TRIGGER}
_IMPLIED_TARGETS = {Verb.DAMAGE: tree.OPPONENTS, Verb.COUNTERS: tree.THIS, Verb.GIVE: tree.SELF}
_UNTIL = {
    Until.FOR_GOOD: FOR_GOOD,
    Until.THIS_TURN: THIS_TURN,
    Until.UNTIL_YOUR_NEXT_TURN: UNTIL_YOUR_TURN,
}
# These take an amount below 0, or do nothing with one.
_SIGNED = (Verb.ADD, Verb.MAX, Verb.COUNTERS, Verb.BUFF, Verb.DRAW, Verb.DAMAGE, Verb.CREATE)


def has_mention(part: object, among: tuple[Pick, ...] = MENTIONS) -> bool:
    return any(pick in among for pick in tree.every(Pick, part))


class Program:
    """Writes one program at the end of a setup's steps."""

    def __init__(self, tables: Tables, voice: Voice, is_aura: bool = False) -> None:
        self._tables, self._voice, self._is_aura = tables, voice, is_aura
        self._steps, self._numbering = tables.setup.steps, tables.numbering
        self._names_targets = False

    @property
    def next(self) -> int:
        return self._steps.count

    def emit(self, op: Op, **fields: object) -> Step:
        blank = {"index": NONE, "other_index": NONE, "cause": self._voice.cause}
        return self._steps[append(self._steps, Step(op=op, **blank | fields))]

    def search(
        self, selector: tree.Selector, is_aimed: bool = False, verb: Verb = Verb.PICK
    ) -> int:
        """A step that is never taken, for the engine to find its candidates."""
        terms = Terms(self._tables, self._voice)
        self.emit(
            _OPS[verb], selector=terms.selector(selector), formula=terms.formula, is_aimed=is_aimed
        )
        return self.next - 1

    def costs(self, costs: tuple[tree.Cost, ...]) -> None:
        paying = Program(self._tables, replace(self._voice, cause=Cause.BY_COST))
        for cost in in_paying_order(costs):
            step, spare = payment_of(cost)
            if cost.amount is Gauge.X and spare is not None:
                terms = Terms(self._tables, self._voice)
                self.emit(Op.ASK_X, amount=terms.amount(spare), formula=terms.formula)
            paying.block((step,))

    def whole(self, steps: tree.Steps) -> None:
        outer, self._names_targets = self._names_targets, has_mention(steps, (Pick.IT, Pick.REST))
        self.block(steps)
        self.emit(Op.END)
        self._names_targets = outer

    def block(self, steps: tree.Steps) -> None:
        for part in steps:
            match lowered(part) if isinstance(part, tree.Step) else part:
                case tree.Step() as step:
                    self._step(step)
                case tree.Does() as does:
                    self._does(does)
                case tree.Choose(options, at_random):
                    self._choose(Op.TOSS if at_random else Op.CHOOSE, options)
                case tree.Branch() as branch:
                    self._branch(branch)
                case tree.While(condition, inner):
                    self._while(condition, inner)
                case tree.May(inner):
                    asking = self.emit(Op.MAY)
                    self.block(inner)
                    asking.other = self.next
                case tree.Later(next_turn, inner):
                    when = UNTIL_YOUR_TURN if next_turn else THIS_TURN
                    leaving = self.emit(Op.LATER, until=when, is_named=needs_it(inner))
                    voice, self._voice = self._voice, replace(self._voice, reaches_piles=True)
                    self.whole(inner)
                    self._voice = voice
                    leaving.other = self.next

    def _unless(self, condition: tree.Condition) -> Step:
        terms = Terms(self._tables, self._voice)
        return self.emit(Op.UNLESS, formula=terms.requiring(terms.needs_of(condition)))

    def _branch(self, branch: tree.Branch) -> None:
        skipping = self._unless(branch.condition)
        self.block(branch.then)
        if branch.otherwise:
            leaving = self.emit(Op.JUMP)
            skipping.other, skipping = self.next, leaving
            self.block(branch.otherwise)
        skipping.other = self.next

    def _while(self, condition: tree.Condition, steps: tree.Steps) -> None:
        start, leaving = self.next, self._unless(condition)
        self.block(steps)
        self.emit(Op.REPEAT, other=start)
        leaving.other = self.next

    def _choose(self, op: Op, options: tuple[tree.Steps, ...]) -> None:
        self.emit(op, amount=len(options) - 1)
        exits = []
        for jump, option in [(self.emit(Op.JUMP), option) for option in options]:
            jump.other = self.next
            self.block(option)
            exits.append(self.emit(Op.JUMP))
        for jump in exits:
            jump.other = self.next

    def _does(self, does: tree.Does) -> None:
        terms = Terms(self._tables, self._voice)
        amount = terms.amount(does.amount if isinstance(does, Passing) else Gauge.AMOUNT)
        players = terms.selector(does.players)
        self.emit(
            Op.DOES, selector=players, amount=amount, other=self.next + 2, formula=terms.formula
        )
        skipping = self.emit(Op.JUMP)
        self.whole(does.steps)
        skipping.other = self.next

    def _step(self, step: tree.Step) -> None:
        terms, verb = Terms(self._tables, self._voice), step.verb
        target = step.target or _IMPLIED_TARGETS.get(verb)
        if target and target.zone and self._voice.is_spent and verb in (Verb.TAKE, Verb.SUMMON):
            target = replace(target, others=True)
        op = _OPS[verb] if target else _OPS_WITH_NO_TARGET.get(verb, _OPS[verb])
        record = self.emit(
            Op.SHUFFLE_IN if verb is Verb.SHUFFLE and target else op,
            selector=terms.selector(target) if target else 0,
            until=WHILE_IN_PLAY if self._is_aura else _UNTIL[step.until],
            is_named=self._names_targets and bool(step.target or verb is Verb.CREATE),
            on_bottom=step.on_bottom,
            to_own=verb is Verb.TAKE or step.to_yours,
            from_play=verb is Verb.BOUNCE or self._passes_over_piles(op, target),
            index=self._numbering.zone(step.zone or DECK * (verb is Verb.DRAW)),
        )
        self._add_names(record, step, terms)
        self._add_amounts(record, step, terms)
        record.formula = terms.formula

    def _passes_over_piles(self, op: Op, target: tree.Selector | None) -> bool:
        is_known = target is not None and target.pick < Pick.IT
        return is_known and Op.HEAL <= op < Op.PICK and not self._voice.reaches_piles

    def _add_names(self, record: Step, step: tree.Step, terms: Terms) -> None:
        numbering = self._numbering
        if step.token:
            record.other = self._tables.token(step.token)
        if step.other:
            record.other = terms.pick(step.other.pick)
        if step.own:
            record.index, record.other = step.own.index, step.own.is_for_players
        if step.keyword:
            record.index = numbering.keyword(step.keyword)
        if record.op in (Op.ADD, Op.SUPPLY):
            record.index = numbering.tally(step.name or LIFE)
        if record.op in (Op.HEAL, Op.SET):
            record.index, record.other_index = (
                numbering.stat(step.name),
                numbering.tally(step.name or LIFE),
            )

    def _add_amounts(self, record: Step, step: tree.Step, terms: Terms) -> None:
        times = terms.count(step.each) if step.each else None

        def operand(amount: tree.Amount) -> int:
            value = terms.amount(amount)
            value = value if times is None else terms.calculate(Calculation.TIMES, value, times)
            return value if step.verb in _SIGNED else terms.calculate(Calculation.HIGHER, value, 0)

        if step.changes:
            first, *second = step.changes
            record.index, record.amount = self._numbering.stat(first.stat), operand(first.by)
            for change in second:
                record.other_index, record.other = (
                    self._numbering.stat(change.stat),
                    operand(change.by),
                )
        elif step.amount is None:
            record.amount = MAX_AMOUNT  # For "prevent all".
        elif step.keyword:
            record.other_index, record.other = (
                self._numbering.number_of(step.keyword),
                operand(step.amount),
            )
        elif step.verb in (Verb.LOSE, Verb.INCREASE):
            record.amount = terms.calculate(Calculation.MINUS, 0, operand(step.amount))
        elif step.verb is Verb.SET and not step.target:
            record.amount = terms.calculate(
                Calculation.MINUS, operand(step.amount), OWN_TALLY + record.index
            )
        else:
            record.amount = operand(step.amount)
