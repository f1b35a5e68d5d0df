"""Narrows a parsed text to the forms that this engine runs, and refuses any other."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, lru_cache
from itertools import product
from typing import Any, TypeVar

from decklab.effects import parser, words
from decklab.effects import tree as written
from decklab.effects.names import Names
from decklab.effects.words import Event, Kind, State, Trait, Until
from decklab.games.living_hell.effects import tree
from decklab.games.living_hell.effects.language import Keyword, Pick, Sides, Trigger, Verb, Zone
from decklab.games.living_hell.effects.tree import ON_THE_TABLE, Gauge, Price, Selector
from decklab.model.escaping import quoted
from decklab.model.limits import MAX_POOL_CARDS
from decklab.model.spelling import one_line

T = TypeVar("T")

NAMES = Names(
    types=("Elite", "Token", "Spell", "Trap", "Weapon", "Boost"),
    stats=("attack", "defense"),
    pair=("attack", "defense"),
    areas=("supports",),
    piles=("deck", "hand", "graveyard", "discard", "exile"),
    numbers=("life", "summons"),
    keywords=tuple(map(str, Keyword)),
    has_rulebook=False,
)
_KEYWORDS: dict[object, Keyword] = {
    **{str(keyword): keyword for keyword in Keyword},
    Trait.CANNOT_BE_CHOSEN: Keyword.WARD,
    Trait.CAN_ATTACK_TWICE: Keyword.TWICE,
    Trait.CANNOT_ATTACK: Keyword.HARMLESS,
}
_VERBS: dict[object, Verb] = {
    **{(words.Verb[verb.name], ""): verb for verb in Verb if verb != Verb.SUMMONS},
    (words.Verb.ADD, "summons"): Verb.SUMMONS,
}
_PRICES: dict[object, Price] = {
    (written.Price.TALLY, "life"): Price.LIFE,
    (written.Price.COUNTERS, ""): Price.COUNTERS,
    (written.Price.TRIBUTE_SELF, ""): Price.SELF,
    (written.Price.TRIBUTE, ""): Price.TRIBUTE,
    (written.Price.CARDS, ""): Price.CARDS,
}
_POSITIONS = {State.IN_ATTACK_POSITION: "attack", State.IN_DEFENSE_POSITION: "defense"}
_LEADS = {
    Zone.CREATURES: (Pick.RANDOM, Pick.STRONGEST, Pick.WEAKEST),
    Zone.SUPPORTS: (Pick.RANDOM,),
}
_IN_PILES = (
    (Pick.EACH, Pick.CHOSEN, Pick.RANDOM),
    (Sides.OWN, Sides.ENEMY),
    (Zone.DECK, Zone.HAND, Zone.GRAVEYARD, Zone.DISCARD),
    ("card", "creature", "spell", "trap", "weapon", "boost"),
)


class _Unplayed(Exception):
    """Its argument is the part that the engine cannot run."""


@lru_cache(MAX_POOL_CARDS)
def parse_effect(text: str) -> tree.Effect:
    return _narrowed(_effect, parser.parse_effect(text, NAMES), text, "effect")


@lru_cache(MAX_POOL_CARDS)
def parse_requirement(text: str) -> tree.Requirement:
    return _narrowed(_requirement, parser.parse_requirement(text, NAMES), text, "requires")


def _narrowed(narrow: Callable[[Any], T], parsed: object, text: str, column: str) -> T:
    try:
        return narrow(parsed)
    except _Unplayed as refusal:
        source = parser.source_of(refusal.args[0], text, NAMES, column)
        typed = quoted(one_line(source.typed))
        raise source.error(f"Living Hell cannot play {typed} yet.") from None


@cache
def _fixed_forms() -> Mapping[object, Any]:
    """Each trigger, gauge and selector that the engine has, by what its own words parse to."""
    selectors = [*ON_THE_TABLE.values(), *(Selector(*parts) for parts in product(*_IN_PILES))]
    for one in (at for at in ON_THE_TABLE.values() if at.pick == Pick.CHOSEN):
        selectors += [replace(one, pick=lead) for lead in _LEADS.get(one.zone, ())]
    return {
        **{parser.parse_effect(f"{at}: revive", NAMES).abilities[0].trigger: at for at in Trigger},
        **{parser.parse_amount(gauge, NAMES): gauge for gauge in Gauge},
        **{parser.parse_selector(str(selector), NAMES): selector for selector in selectors},
    }


def _known(forms: Mapping[object, T], key: object, part: object) -> T:
    if key not in forms:
        raise _Unplayed(part)
    return forms[key]


def _effect(effect: written.Effect) -> tree.Effect:
    return tree.Effect(tuple(map(_ability, effect.abilities)))


def _ability(ability: written.Ability) -> tree.Ability:
    trigger = _known(_fixed_forms(), ability.trigger, ability.trigger)
    is_action = ability.event == Event.ACTIVATE
    if is_action and not ability.once:
        raise _Unplayed(ability)
    return tree.Ability(
        trigger,
        tuple(map(_filter, ability.filters)),
        tuple(map(_cost, ability.costs)),
        ability.once and not is_action,
        _condition(ability.condition) if ability.condition else None,
        _steps(ability.steps),
    )


def _requirement(needs: written.Requirement) -> tree.Requirement:
    if needs.bearer:
        raise _Unplayed(needs)
    condition = _condition(needs.condition) if needs.condition else None
    return tree.Requirement(tuple(map(_cost, needs.costs)), condition)


def _cost(cost: written.Cost) -> tree.Cost:
    among = cost.among or written.SELF
    if not isinstance(cost.amount, int) or among.kind is not Kind.CREATURE:
        raise _Unplayed(cost)
    price = _known(_PRICES, (cost.price, cost.name), cost)
    return tree.Cost(price, int(cost.amount), tuple(map(_filter, among.filters)))


def _steps(parts: written.Steps) -> tree.Steps:
    return tuple(map(_part, parts))


def _part(part: written.Part) -> tree.Part:
    match part:
        case written.Step():
            return _step(part)
        case written.May(steps):
            return tree.May(_steps(steps))
        case written.Choose(options, at_random=False):
            return tree.Choose(tuple(map(_steps, options)))
        case written.Branch(condition, then, otherwise):
            return tree.Branch(_condition(condition), _steps(then), _steps(otherwise))
    raise _Unplayed(part)


def _step(step: written.Step) -> tree.Step:
    verb = _known(_VERBS, (step.verb, step.name), step)
    if step.zone or step.other or not _has_the_parts_of(verb, step):
        raise _Unplayed(step)
    amount, defense = [change.by for change in step.changes] or (step.amount or 0, 0)
    return tree.Step(
        verb,
        _selector(step.target) if step.target else None,
        _amount(amount),
        _amount(defense),
        None if step.keyword is None else _known(_KEYWORDS, step.keyword, step),
        step.token,
        step.at_random,
        step.until == Until.THIS_TURN,
        _selector(step.each) if step.each else None,
    )


def _has_the_parts_of(verb: Verb, step: written.Step) -> bool:
    amount = step.amount
    is_loss = amount < 0 if isinstance(amount, int) else isinstance(amount, written.Minus)
    return not (
        (step.target and not Verb.DESTROY <= verb <= Verb.SUMMON)
        or step.until == Until.UNTIL_YOUR_NEXT_TURN
        or len(step.changes) == 1
        or (verb == Verb.GIVE and amount is not None)
        or (verb == Verb.SUMMONS and (is_loss or step.until != Until.FOR_GOOD))
    )


def _selector(selector: written.Selector) -> Selector:
    plain: Selector = _known(_fixed_forms(), replace(selector, filters=()), selector)
    return replace(plain, filters=tuple(map(_filter, selector.filters)))


def _filter(narrowing: written.Filter) -> tree.Filter:
    match narrowing:
        case written.StatFilter(stat, comparison, bound) if stat in NAMES.stats:
            return tree.StatFilter(stat, comparison, _amount(bound))
        case written.LabelFilter(column, label, wanted):
            return tree.LabelFilter(column, label, wanted)
        case written.StateFilter(state) if state in _POSITIONS:
            return tree.PositionFilter(_POSITIONS[state])
    raise _Unplayed(narrowing)


def _amount(amount: written.Amount) -> tree.Amount:
    if isinstance(amount, int):
        return int(amount)
    if isinstance(gauge := _fixed_forms().get(amount), Gauge):
        return gauge
    match amount:
        case written.Count(cards):
            return tree.Count(_selector(cards))
        case written.StatOf(stat, cards) if stat in NAMES.stats:
            return tree.StatOf(stat, _selector(cards))
        case written.Half(whole):
            return tree.Half(_amount(whole))
        case written.Minus(size):
            return tree.Minus(_amount(size))
    raise _Unplayed(amount)


def _condition(condition: written.Condition) -> tree.Condition:
    return tree.Condition(tuple(tuple(map(_test, way)) for way in condition.ways))


def _test(test: written.Test) -> tree.Test:
    match test:
        case written.Comparison(left, comparison, right):
            return tree.Comparison(_amount(left), comparison, _amount(right))
        case written.Presence(cards, False):
            return tree.Absence(_selector(cards))
    raise _Unplayed(test)
