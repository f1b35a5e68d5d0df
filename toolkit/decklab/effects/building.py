"""Makes a part of the tree from each rule of the grammar, and refuses what it cannot say."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from lark import Token, Tree

from decklab.effects import tree
from decklab.effects.names import Names
from decklab.effects.scanner import LABEL, EffectError, words_of
from decklab.effects.selectors import selector_from
from decklab.effects.tree import Amount, Cost, Price, Selector, Step, Test, Trigger
from decklab.effects.words import (
    COUNTERS,
    DECK,
    LIFE,
    Cause,
    Event,
    Gauge,
    Kind,
    OwnWord,
    Pick,
    Relation,
    Sides,
    State,
    Until,
    Verb,
    Who,
)
from decklab.model.escaping import quoted
from decklab.model.limits import MAX_STAT

_CAN_BE_BRIEF = (Verb.BUFF, Verb.SET, Verb.GIVE, Verb.REMOVE, Verb.CONTROL, Verb.ADD)
_OTHER_SPELLINGS = {"summon": "summoned", "attack": "attacks"}
_OTHER_SPELLINGS |= {"start of turn": "turn", "end of turn": "end"}
_OPPOSITES = {"ready": State.EXHAUSTED, "face up": State.FACE_DOWN}


def _fault(token: Token, message: str) -> EffectError:
    return EffectError(message, (token.start_pos or 0) + 1)


class TreeBuilder:
    """Each method is named after its rule, and is given what the rule matched.

    A token's text is its piece's word, and its `value` is the piece's meaning.
    """

    def __init__(self, names: Names) -> None:
        self._names, self._has_bearer = names, False
        self.sources: list[tuple[object, Tree[Token]]] = []

    def built(self, matched: Any) -> Any:
        if not isinstance(matched, Tree):
            return matched
        part = getattr(self, matched.data)(*map(self.built, matched.children))
        self.sources.append((part, matched))
        return part

    def effect(self, *abilities: tree.Ability) -> tree.Effect:
        return tree.Effect(abilities)

    def keywords(self, *steps: Step) -> tree.Effect:
        return tree.Effect((self.keyword_list(*steps),) * bool(steps))

    def keyword_list(self, *steps: Step) -> tree.Ability:
        return tree.Ability(Trigger(Event.ALWAYS), steps=steps)

    def bare_keyword(self, keyword: Token, number: int | None) -> Step:
        return Step(Verb.GIVE, keyword=keyword.value, amount=number)

    def ability(
        self,
        trigger: Trigger,
        filters: tuple[tree.Filter, ...] | None,
        costs: tuple[Cost, ...] | None,
        once: bool | None,
        condition: tree.Condition | None,
        steps: tree.Steps,
    ) -> tree.Ability:
        once = trigger.event in (Event.ACTIVATE, Event.ANSWER) if once is None else once
        return tree.Ability(trigger, filters or (), costs or (), once, condition, steps)

    def limit(self, words: Token) -> bool:
        return str(words) == "once per turn"

    # Triggers

    def own_trigger(self, word: Token, *source: Token) -> Trigger:
        event = Event[word.upper()]
        if event is Event.PLAY:
            return Trigger(event, cause=Cause.BY_RULE if source else None)
        return Trigger(event, name=source[-1].value if source else "")

    def played_trigger(self, who: Token, kind: Token) -> Trigger:
        return self.trigger(who, kind, Trigger(Event.PLAYED))

    def trigger(self, *parts: Any) -> Trigger:
        trigger: Trigger = next(part for part in parts if isinstance(part, Trigger))
        who, kind, *_ = [*(part for part in parts if isinstance(part, Token)), None, None]
        # "enemy played" is of any card, and every other event of a creature.
        usual = Kind.CARD if trigger.event is Event.PLAYED else Kind.CREATURE
        return replace(
            trigger,
            who=Who[who.upper()] if who else Who.SELF,
            kind=_kind(kind) if kind else usual,
            cause=parts[-1] if isinstance(parts[-1], Cause) else None,
        )

    def event(self, word: Token, name: Token | None = None) -> Trigger:
        event = Event[Event.key(_OTHER_SPELLINGS.get(word, word))]
        return Trigger(event, name=name.value if name else "")

    def own_event(self, word: Token) -> Trigger:
        return Trigger(Event.OWN, name=word.value)

    def cause(self, words: Token) -> Cause:
        return Cause[Cause.key(words)]

    # Steps

    def steps(self, *steps: tree.Part) -> tree.Steps:
        return steps

    def may(self, steps: tree.Steps) -> tree.May:
        return tree.May(steps)

    def branch(
        self, condition: tree.Condition, then: tree.Steps, otherwise: tree.Steps | None
    ) -> tree.Branch:
        return tree.Branch(condition, then, otherwise or ())

    def loop(self, _: Token, condition: tree.Condition, __: Token, steps: tree.Steps) -> tree.While:
        return tree.While(condition, steps)

    def choose(self, *parts: Token | tree.Steps) -> tree.Choose:
        options = tuple(part for part in parts if isinstance(part, tuple))
        return tree.Choose(options, "at random" in parts)

    def does(self, who: Selector | Token, *rest: Any) -> tree.Does:
        if isinstance(who, Token):
            return tree.Does(replace(tree.TRIGGER, owners=True), rest[-1])
        return tree.Does(self.selector(who, None, rest[0]), rest[-1])

    def later(self, when: Token, steps: tree.Steps) -> tree.Later:
        return tree.Later(when == "at your next turn", steps)

    def step(self, step: Step, *endings: Selector | Token) -> Step:
        for ending in endings:
            if isinstance(ending, Selector):
                step = replace(step, each=ending)
            elif step.verb in _CAN_BE_BRIEF and (step.target or step.verb is Verb.ADD):
                step = replace(step, until=Until[Until.key(ending)])
            else:
                able = "buff, set, give, remove, control and a gain in a player's number"
                raise _fault(ending, f'Only {able} can be for "{ending}".')
        return step

    def each(self, selector: Selector) -> Selector:
        return selector

    def until(self, words: Token) -> Token:
        return words

    def simple(self, verb: Token, *parts: Any) -> Step:
        """Each part finds its place in the step by its type."""
        step = Step(Verb[Verb.key(verb)])
        for part in parts:
            if isinstance(part, Token):
                step = _with_token(step, part)
            elif isinstance(part, Selector):
                step = replace(step, other=part) if step.target else replace(step, target=part)
            else:
                step = replace(step, amount=part)
        if step.name and step.target:
            return replace(step, name=self._stat_meant(step.name, step.target) or step.name)
        return step

    def own_step(self, word: Token, *parts: Any) -> Step:
        target = next((part for part in parts if isinstance(part, Selector)), None)
        amount = next((part for part in parts if not isinstance(part, Selector | Token)), None)
        return Step(Verb.OWN, target, amount, own=self.own_word(word))

    def own_word(self, word: Token) -> OwnWord:
        return self._names.own_word(word.value)

    def add(self, *parts: Any) -> Step:
        verb = Verb.MAX if parts[0] == "max" else Verb.ADD
        return Step(verb, name=parts[-2].value, amount=parts[-1])

    def gain(self, verb: Token, amount: Amount, tally: Token) -> Step:
        if tally.value == LIFE:
            return Step(Verb.HEAL if verb == "gain" else Verb.LOSE, amount=amount)
        change = amount if verb == "gain" else self.change("-", amount)
        return Step(Verb.ADD, name=tally.value, amount=change)

    def a_card(self) -> int:
        return 1

    def buff(self, word: Token, target: Selector, *parts: Any) -> Step:
        if isinstance(parts[0], Token):
            return Step(Verb.BUFF, target, changes=(tree.Change(parts[0].value, parts[1]),))
        if not self._names.pair:
            raise _fault(parts[1], 'This game has no combat, so name the stat, as in "cost -1".')
        return Step(
            Verb.BUFF, target, changes=tuple(map(tree.Change, self._names.pair, parts[::2]))
        )

    def have(self, keyword: Token, *rest: Any) -> Step:
        if len(rest) == 2:
            return Step(Verb.GIVE, keyword=keyword.value, other=rest[1])
        return self.bare_keyword(keyword, rest[0] if rest else None)

    # Selectors

    def selector(
        self,
        selector: Selector,
        filters: tuple[tree.Filter, ...] | None,
        extreme: tuple[Token, Token] | None,
    ) -> Selector:
        selector = replace(selector, filters=selector.filters + (filters or ()))
        if not extreme:
            return selector
        words, name = extreme
        if selector.pick != Pick.CHOSEN or selector.count != 1 or selector.up_to:
            raise _fault(words, f'"{words}" finds one. Put it after a singular, such as "enemy".')
        pick = Pick.STRONGEST if words in ("with highest", "with most") else Pick.WEAKEST
        return replace(selector, pick=pick, by=self._stat_meant(name.value, selector) or name.value)

    def extreme(self, words: Token, name: Token) -> tuple[Token, Token]:
        return words, name

    def mention(self, word: Token) -> Selector:
        return Selector(Pick[word.upper()])

    def players(self, *words: Any) -> Selector:
        if isinstance(words[-1], Selector):
            return replace(words[-1], owners=True)
        return selector_from(words)

    def in_play(self, *words: Any) -> Selector:
        return selector_from(words)

    in_zone = in_play

    def window(self, _: Token, depth: Amount, *pile: Token) -> Selector:
        cards = Selector(Pick.EACH, Sides.OWN, Kind.CARD, DECK, depth)
        return selector_from(pile, cards)

    def whole_pile(self, *words: Token) -> Selector:
        return selector_from(words, Selector(Pick.EACH, Sides.OWN, Kind.CARD))

    def filters(self, *filters: tree.Filter) -> tuple[tree.Filter, ...]:
        return filters

    def stat_filter(self, _: Token, stat: Token, sign: Token, bound: Amount) -> tree.Filter:
        return tree.StatFilter(stat.value, str(sign), bound)

    def label_filter(self, word: Token, column: Token, label: Token) -> tree.Filter:
        return tree.LabelFilter(column.value, label.value, word == "with")

    def keyword_filter(self, word: Token, keyword: Token) -> tree.Filter:
        return tree.KeywordFilter(keyword.value, word == "with")

    def place_filter(self, words: Token, to: Selector = tree.SELF) -> tree.Filter:
        if words.endswith("position"):
            return tree.StateFilter(State[State.key(words)])
        return tree.RelationFilter(Relation[Relation.key(words)], to.pick)

    def being(self, *words: Token) -> tree.Filter:
        wanted, last = "not" not in words, words[-1]
        if last in _OPPOSITES:
            return tree.StateFilter(_OPPOSITES[last], not wanted)
        if State.key(last) in State.__members__:
            return tree.StateFilter(State[State.key(last)], wanted)
        return tree.KindFilter(_kind(last), wanted)

    # Amounts

    def change(self, *parts: Any) -> Amount:
        amount: Amount = parts[-1]
        if len(parts) == 1 or parts[0] == "+":
            return amount
        if isinstance(amount, tree.Number):
            return _number(-amount, amount.span)
        return tree.Minus(amount)

    def number(self, digits: Token) -> int:
        if len(digits.value) > len(str(MAX_STAT)) or int(digits.value) > MAX_STAT:
            raise _fault(digits, f"{quoted(digits.value)} is over the limit of {MAX_STAT:,}.")
        return _number(int(digits.value), (digits.start_pos or 0, digits.end_pos or 0))

    def count(self, selector: Selector) -> Amount:
        return tree.Count(selector)

    def half(self, amount: Amount) -> Amount:
        return tree.Half(amount)

    def stat_of(self, name: Token, selector: Selector) -> Amount:
        stat = self._stat_meant(name.value, selector)
        return tree.StatOf(stat, selector) if stat else tree.Tally(name.value, selector)

    def _stat_meant(self, name: str, of: Selector) -> str:
        """A name that is both a stat and a player's number is the stat, unless it is of players."""
        sorts = self._names.meanings[words_of(name)]
        return "" if "TALLY" in sorts and of.is_players else str(sorts.get("STAT", ""))

    def zone_count(self, zone: Token, kind: Token) -> Amount:
        return tree.Count(Selector(Pick.EACH, Sides.OWN, _kind(kind), zone.value))

    def tally(self, *words: Token) -> Amount:
        whose = tree.OPPONENTS if "enemy" in words else tree.YOU
        return tree.Tally(words[-1].value, whose, "max" in words)

    def gauge(self, word: Token) -> Amount:
        return tree.StatOf(COUNTERS, tree.THIS) if word == COUNTERS else Gauge(str(word))

    def arithmetic(self, left: Amount, sign: Token, right: Amount) -> Amount:
        return tree.Sum(left, str(sign), right)

    def formula(self, amount: Amount) -> Amount:
        return amount

    # Conditions and costs

    def comparison(self, left: Amount, sign: Token, right: Amount) -> Test:
        return tree.Comparison(left, str(sign), right)

    def presence(self, word: Token, selector: Selector) -> Test:
        return tree.Presence(selector, word != "no")

    def is_so(self, mention: Selector, being: tree.Filter) -> Test:
        return tree.Presence(replace(mention, filters=(being,)))

    def timing(self, words: Token, phase: Token | None = None) -> Test:
        return tree.During(phase.value) if phase else tree.OnTurn(words == "your turn")

    def condition(self, *parts: Test | Token) -> tree.Condition:
        ways: list[list[Test]] = [[]]
        for part in parts:
            if not isinstance(part, Token):
                ways[-1].append(part)
            elif part == "or":
                ways.append([])
        return tree.Condition(tuple(map(tuple, ways)))

    def tribute(self, word: Token, count: int, *rest: Any) -> Cost:
        among = Selector(Pick.CHOSEN, Sides.OWN, count=count)
        for part in rest:
            is_kind = isinstance(part, Token)
            among = replace(among, kind=_kind(part)) if is_kind else replace(among, filters=part)
        return Cost(Price.TRIBUTE, count, among=among, at=word.start_pos or 0)

    def payment(self, word: Token, count: Token | int, what: Token) -> Cost:
        amount, at = Gauge.X if isinstance(count, Token) else count, word.start_pos or 0
        if what.type in ("TALLY", "ONE_TALLY"):
            return Cost(Price.TALLY, amount, what.value, at=at)
        return Cost(Price(what.removesuffix("s") + "s"), amount, at=at)

    def own_cost(self, word: Token, _: Token) -> Cost:
        return Cost(Price(f"{word} self"), at=word.start_pos or 0)

    def costs(self, *costs: Cost) -> tuple[Cost, ...]:
        for index, cost in enumerate(costs):
            if any((other.price, other.name) == (cost.price, cost.name) for other in costs[:index]):
                twice = cost.name or cost.price
                raise EffectError(f'"{twice}" is there twice. Keep one.', cost.at + 1)
        return costs

    def bearer(self, words: Token, selector: Selector) -> Selector:
        if self._has_bearer:
            raise _fault(words, f'"{words}" is there twice. Keep one.')
        self._has_bearer = True
        return selector

    def never(self, _: Token) -> tree.Requirement:
        return tree.Requirement(condition=tree.NEVER)

    def requirement(self, *parts: Cost | Selector | Test | Token) -> tree.Requirement:
        _check_alternatives(parts)
        costs = self.costs(*(part for part in parts if isinstance(part, Cost)))
        bearer = next((part for part in parts if isinstance(part, Selector)), None)
        rest = [part for part in parts if not isinstance(part, Cost | Selector)]
        has_tests = any(not isinstance(part, Token) for part in rest)
        return tree.Requirement(costs, self.condition(*rest) if has_tests else None, bearer)


def _number(value: int, span: tuple[int, int]) -> tree.Number:
    number = tree.Number(value)
    number.span = span
    return number


def _kind(token: Token) -> Kind | str:
    is_declared = token.type in ("TYPE", "TYPES")
    return token.value if is_declared else Kind[token.removesuffix("s").upper()]


def _with_token(step: Step, token: Token) -> Step:
    fields = {LABEL: "token", "ZONE": "zone", "KEYWORD": "keyword", "STAT": "name", "TALLY": "name"}
    if field := fields.get(token.type):
        return replace(step, **{field: token.value})
    if token in ("on top", "on bottom"):
        return replace(step, zone=DECK, on_bottom=token == "on bottom")
    if token == "your" and step.target and step.verb in (Verb.PUT, Verb.SHUFFLE):
        return replace(step, to_yours=True)
    return replace(step, at_random=True) if token == "at random" else step


def _check_alternatives(parts: Sequence[object]) -> None:
    for before, word, after in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
        is_paid = isinstance(before, Cost | Selector) or isinstance(after, Cost | Selector)
        if isinstance(word, Token) and word == "or" and is_paid:
            raise _fault(word, 'A cost is always paid, so it is joined by "and", never by "or".')
