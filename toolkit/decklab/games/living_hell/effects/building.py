"""Makes a part of the tree from each rule of the grammar, and refuses what it cannot say."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from lark import Token, Transformer, v_args

from decklab.games.living_hell.effects import tree
from decklab.games.living_hell.effects.language import Keyword, Pick, Sides, Trigger, Verb, Zone
from decklab.games.living_hell.effects.scanner import LABEL, EffectError
from decklab.games.living_hell.effects.tree import Amount, Cost, Price, Selector, Step, Test

_LEADS = {str(pick): pick for pick in (Pick.RANDOM, Pick.STRONGEST, Pick.WEAKEST)}
_CAN_BE_BRIEF = (Verb.BUFF, Verb.GIVE, Verb.CONTROL)


def _fault(token: Token, message: str) -> EffectError:
    return EffectError(message, (token.start_pos or 0) + 1)


@v_args(inline=True)
class TreeBuilder(Transformer[Token, Any]):
    """Each method is named after its rule, and is given what the rule matched."""

    def effect(self, *abilities: tree.Ability) -> tree.Effect:
        return tree.Effect(abilities)

    def ability(
        self,
        trigger: Trigger,
        filters: tuple[tree.Filter, ...] | None,
        costs: tuple[Cost, ...] | None,
        once: bool | None,
        condition: tree.Condition | None,
        steps: tree.Steps,
    ) -> tree.Ability:
        return tree.Ability(trigger, filters or (), costs or (), bool(once), condition, steps)

    def trigger(self, *words: Token) -> Trigger:
        return Trigger["_".join(words).upper()]

    def once(self, *_: Token) -> bool:
        return True

    # Steps

    def steps(self, *steps: tree.Part) -> tree.Steps:
        return steps

    def may(self, steps: tree.Steps) -> tree.May:
        return tree.May(steps)

    def branch(
        self, condition: tree.Condition, then: tree.Steps, otherwise: tree.Steps | None
    ) -> tree.Branch:
        return tree.Branch(condition, then, otherwise or ())

    def choose(self, *options: tree.Steps) -> tree.Choose:
        return tree.Choose(options)

    def step(self, step: Step, *endings: Selector | Token) -> Step:
        for ending in endings:
            if isinstance(ending, Selector):
                step = replace(step, each=ending)
            elif step.verb in _CAN_BE_BRIEF and step.target:
                step = replace(step, this_turn=True)
            else:
                raise _fault(ending, 'Only buff, give and control can be for "this turn".')
        return step

    def each(self, selector: Selector) -> Selector:
        return selector

    def this_turn(self, this: Token, _: Token) -> Token:
        return this

    def simple(self, first: Token | Keyword, *parts: Any) -> Step:
        """Each part finds its place in the step by its type."""
        if isinstance(first, Keyword):
            return Step(Verb.GIVE, keyword=first)
        step, amounts = Step(Verb[first.upper()]), []
        for part in parts:
            if isinstance(part, Token):
                token = str(part) if part.type == LABEL else ""
                step = replace(step, token=token, at_random=part.type == "RANDOM")
            elif isinstance(part, Selector):
                step = replace(step, target=part)
            elif isinstance(part, Keyword):
                step = replace(step, keyword=part)
            else:
                amounts.append(part)
        return replace(step, **dict(zip(("amount", "defense"), amounts, strict=False)))

    def keyword(self, word: Token) -> Keyword:
        return Keyword[word.upper()]

    # Selectors

    def selector(self, selector: Selector, filters: tuple[tree.Filter, ...] | None) -> Selector:
        return replace(selector, filters=filters or ())

    def on_the_table(self, *words: Token) -> Selector:
        if words[0] in _LEADS:
            return replace(tree.ON_THE_TABLE[" ".join(words[1:])], pick=_LEADS[words[0]])
        return tree.ON_THE_TABLE[" ".join(words)]

    def in_a_zone(self, *words: Token) -> Selector:
        kind = words[words[0] == "random"]
        pick = _LEADS.get(words[0], Pick.EACH if kind.endswith("s") else Pick.CHOSEN)
        sides = Sides.ENEMY if "enemy" in words else Sides.OWN
        return Selector(pick, sides, Zone[words[-1].upper()], kind.removesuffix("s"))

    def filters(self, *filters: tree.Filter) -> tuple[tree.Filter, ...]:
        return filters

    def stat_filter(self, _: Token, stat: Token, sign: Token, bound: Amount) -> tree.Filter:
        return tree.StatFilter(str(stat), str(sign), bound)

    def label_filter(self, word: Token, column: Token, label: Token) -> tree.Filter:
        return tree.LabelFilter(str(column), str(label), word == "with")

    def position_filter(self, _: Token, position: Token, __: Token) -> tree.Filter:
        return tree.PositionFilter(str(position))

    # Amounts

    def change(self, *parts: Any) -> Amount:
        amount: Amount = parts[-1]
        if parts[0] != "-":
            return amount
        return -amount if isinstance(amount, int) else tree.Minus(amount)

    def number(self, digits: Token) -> int:
        return int(digits)

    def count(self, selector: Selector) -> Amount:
        return tree.Count(selector)

    def half(self, amount: Amount) -> Amount:
        return tree.Half(amount)

    def stat_of(self, stat: Token, _: Token, selector: Selector) -> Amount:
        return tree.StatOf(str(stat), selector)

    def gauge(self, *words: Token) -> Amount:
        return tree.Gauge(" ".join(words))

    # Conditions and costs

    def comparison(self, left: Amount, sign: Token, right: Amount) -> Test:
        return tree.Comparison(left, str(sign), right, sign.start_pos or 0)

    def absence(self, no: Token, selector: Selector) -> Test:
        return tree.Absence(selector, no.start_pos or 0)

    def condition(self, *parts: Test | Token) -> tree.Condition:
        ways: list[list[Test]] = [[]]
        for part in parts:
            if not isinstance(part, Token):
                ways[-1].append(part)
            elif part == "or":
                ways.append([])
        return tree.Condition(tuple(map(tuple, ways)))

    def cost(self, verb: Token, what: Token, more: Any = ()) -> Cost:
        at = verb.start_pos or 0
        if verb == "pay":
            price = Price.LIFE if more == "life" else Price(more.removesuffix("s") + "s")
            return Cost(price, int(what), at=at)
        return (
            Cost(Price.SELF, at=at) if what == "self" else Cost(Price.TRIBUTE, int(what), more, at)
        )

    def costs(self, *costs: Cost) -> tuple[Cost, ...]:
        for index, cost in enumerate(costs):
            if any(earlier.price == cost.price for earlier in costs[:index]):
                raise EffectError(f'"{cost.price}" is there twice. Keep one.', cost.at + 1)
        return costs

    def requirement(self, *parts: Cost | Test | Token) -> tree.Requirement:
        _check_alternatives(parts)
        costs = [part for part in parts if isinstance(part, Cost)]
        rest = [part for part in parts if not isinstance(part, Cost)]
        has_tests = any(not isinstance(part, Token) for part in rest)
        return tree.Requirement(self.costs(*costs), self.condition(*rest) if has_tests else None)


def _check_alternatives(parts: Sequence[Cost | Test | Token]) -> None:
    for before, word, after in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
        if isinstance(word, Token) and word == "or" and Cost in (type(before), type(after)):
            raise _fault(word, 'A cost is always paid, so it is joined by "and", never by "or".')
