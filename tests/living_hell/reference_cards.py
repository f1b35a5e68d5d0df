"""The reference's own reading of a card: the parser's tree, narrowed to the forms that it plays."""

from dataclasses import replace
from functools import cache
from itertools import product

from decklab.effects import parser, words
from decklab.effects import tree as written
from decklab.effects.words import Event, State, Until
from tests.living_hell import reference_tree as tree
from tests.living_hell.cards import BUNDLED
from tests.living_hell.reference_tree import ON_THE_TABLE, Gauge, Price, Selector
from tests.living_hell.reference_words import (
    KINDS,
    LEADS,
    PILES,
    Keyword,
    Pick,
    Sides,
    Trigger,
    Verb,
)

NAMES = BUNDLED.schema.book.names
_VERBS = {
    **{(words.Verb[verb.name], ""): verb for verb in Verb if verb != Verb.SUMMONS},
    (words.Verb.ADD, "summons"): Verb.SUMMONS,
}
_PRICES = {
    (written.Price.TALLY, "life"): Price.LIFE,
    (written.Price.COUNTERS, ""): Price.COUNTERS,
    (written.Price.TRIBUTE_SELF, ""): Price.SELF,
    (written.Price.TRIBUTE, ""): Price.TRIBUTE,
    (written.Price.CARDS, ""): Price.CARDS,
}
_POSITIONS = {State.IN_ATTACK_POSITION: "attack", State.IN_DEFENSE_POSITION: "defense"}


def effect_of(card):
    return _effect(card.text("effect"))


def requirement_of(card):
    return _requirement(card.text("requires"))


@cache
def _effect(text):
    return tree.Effect(tuple(map(_ability, parser.parse_effect(text, NAMES).abilities)))


@cache
def _requirement(text):
    needs = parser.parse_requirement(text, NAMES)
    return tree.Requirement(tuple(map(_cost, needs.costs)), _condition(needs.condition))


@cache
def _fixed_forms():
    """Each trigger, gauge and selector, by what its own words parse to."""
    in_piles = product(
        (Pick.EACH, Pick.CHOSEN, Pick.RANDOM), (Sides.OWN, Sides.ENEMY), PILES, KINDS
    )
    selectors = [*ON_THE_TABLE.values(), *(Selector(*parts) for parts in in_piles)]
    for one, lead in product(("ally", "enemy", "any", "other ally"), LEADS):
        selectors.append(replace(ON_THE_TABLE[one], pick=lead))
    return {
        **{parser.parse_effect(f"{at}: revive", NAMES).abilities[0].trigger: at for at in Trigger},
        **{parser.parse_amount(gauge, NAMES): gauge for gauge in Gauge},
        **{parser.parse_selector(str(selector), NAMES): selector for selector in selectors},
    }


def _ability(ability):
    return tree.Ability(
        _fixed_forms()[ability.trigger],
        tuple(map(_filter, ability.filters)),
        tuple(map(_cost, ability.costs)),
        ability.once and ability.event != Event.ACTIVATE,
        _condition(ability.condition),
        _steps(ability.steps),
    )


def _cost(cost):
    filters = tuple(map(_filter, cost.among.filters if cost.among else ()))
    return tree.Cost(_PRICES[cost.price, cost.name], int(cost.amount), filters)


def _steps(parts):
    return tuple(map(_part, parts))


def _part(part):
    match part:
        case written.May(steps):
            return tree.May(_steps(steps))
        case written.Choose(options, at_random=False):
            return tree.Choose(tuple(map(_steps, options)))
        case written.Branch(condition, then, otherwise):
            return tree.Branch(_condition(condition), _steps(then), _steps(otherwise))
    amount, defense = [change.by for change in part.changes] or (part.amount or 0, 0)
    return tree.Step(
        _VERBS[part.verb, part.name],
        part.target and _selector(part.target),
        _amount(amount),
        _amount(defense),
        None if part.keyword is None else Keyword(str(part.keyword)),
        part.token,
        part.at_random,
        part.until == Until.THIS_TURN,
        part.each and _selector(part.each),
    )


def _selector(selector):
    plain = _fixed_forms()[replace(selector, filters=())]
    return replace(plain, filters=tuple(map(_filter, selector.filters)))


def _filter(narrowing):
    match narrowing:
        case written.StatFilter(stat, comparison, bound):
            return tree.StatFilter(stat, comparison, _amount(bound))
        case written.LabelFilter(column, label, wanted):
            return tree.LabelFilter(column, label, wanted)
    return tree.PositionFilter(_POSITIONS[narrowing.state])


def _amount(amount):
    if amount in _fixed_forms():
        return _fixed_forms()[amount]
    match amount:
        case written.Count(cards):
            return tree.Count(_selector(cards))
        case written.StatOf(stat, cards):
            return tree.StatOf(stat, _selector(cards))
        case written.Half(whole):
            return tree.Half(_amount(whole))
        case written.Minus(size):
            return tree.Minus(_amount(size))
    return int(amount)


def _condition(condition):
    return condition and tree.Condition(tuple(tuple(map(_test, way)) for way in condition.ways))


def _test(test):
    if isinstance(test, written.Comparison):
        return tree.Comparison(_amount(test.left), test.comparison, _amount(test.right))
    return tree.Absence(_selector(test.of))
