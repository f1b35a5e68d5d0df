"""Checks whole abilities: their triggers, filters, conditions and costs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from decklab.effects import tree
from decklab.effects.english.phrases import a
from decklab.effects.tree import Ability, Keyword, Price, Step
from decklab.effects.words import (
    AT_ONCE,
    COUNTERS,
    EXILE,
    GRAVEYARD,
    HAND,
    PLAYER_EVENTS,
    Event,
    Gauge,
    Pick,
    Trait,
    Who,
)
from decklab.rulebook.text_checks.keywords import (
    check_fit,
    check_given_to_bearer,
    check_number,
    is_keyword_list,
    stays_with_card,
)
from decklab.rulebook.text_checks.reading import Meaningless, Place, refuse
from decklab.rulebook.text_checks.things import (
    NOTHING,
    RESOLVING,
    Table,
    Thing,
    Things,
    table_of,
    those,
)
from decklab.rulebook.text_checks.triggers import (
    WOULD,
    check_trigger,
    place_under,
    spelled,
)
from decklab.rulebook.text_checks.walk import Walk

_ACTIONS = (Event.ACTIVATE, Event.ANSWER)
_GIVING_UP = (Price.TRIBUTE_SELF, Price.DISCARD_SELF, Price.EXILE_SELF)


@dataclass(frozen=True)
class Holder:
    """What may have a text: `types` of card, and as "", a player.

    `bearer` is what it may be attached to, and `keywords` are those that it surely has.
    """

    table: Table
    types: tuple[str, ...]
    bearer: Things = NOTHING
    keywords: frozenset[Keyword] = frozenset()
    is_keyword: bool = False
    pays_x: bool = False
    attaches_itself: bool = False
    could_have_lasted: bool = False

    @property
    def is_spent_trap(self) -> bool:
        """Whether it is always face down, and is buried when it is sprung."""
        kinds = [self.table.book.types.get(name) for name in self.types]
        is_trap = all(at and at.face_down == "always" and not at.is_creature for at in kinds)
        return is_trap and Trait.STAYS_IN_PLAY not in self.keywords

    @property
    def answered(self) -> Things:
        """What it can be played in answer to."""
        return (
            answerable(self.table) if self.is_keyword or Trait.QUICK in self.keywords else NOTHING
        )


def answerable(table: Table) -> Things:
    played = table.resolving(table.book.types)
    return played | (table.creatures if table.book.combat else NOTHING)


def ability_faults(effect: tree.Effect, holder: Holder) -> Iterator[str]:
    """The first of each ability."""
    for ability in effect.abilities:
        try:
            if is_keyword_list(ability) and not (ability.filters or ability.costs or ability.once):
                _check_keywords(ability.steps, holder)
            else:
                check_ability(ability, holder)
        except Meaningless as reason:
            lead = "" if is_keyword_list(ability) else f'Under "{spelled(ability.trigger)}": '
            yield f"{lead}{reason}."


def _check_keywords(steps: tree.Steps, holder: Holder) -> None:
    """A card has its bare keywords wherever it is."""
    table, own = holder.table, Things(map(Thing, holder.types))
    for step in tree.every(Step, steps):
        check_number(step, table.book)
        is_lent = holder.bearer and not stays_with_card(step.keyword, table.book)
        check_fit(step.keyword or "", holder.bearer if is_lent else own, table)
        if is_lent:
            check_given_to_bearer(step.keyword, table.book)


def check_ability(ability: Ability, holder: Holder) -> None:
    check_trigger(ability.trigger, holder.table)
    place, event = _place(ability, holder), ability.event
    if event in AT_ONCE:
        why = "it simply holds" if event == Event.ALWAYS else "it cannot wait for a choice"
        refuse(ability.costs, f"{why}, so it can have no cost")
        refuse(event == Event.ALWAYS and ability.once, f'{why}. Leave out "once per turn"')
    for narrowing in ability.filters:
        refuse(not place.trigger, 'there is no other card for a filter to be on. Write "if"')
        place.check_bound(narrowing)
        place = replace(place, trigger=place.narrowed(place.trigger, narrowing, is_known=True))
    pays_x = any(cost.amount is Gauge.X for cost in ability.costs)
    why = 'the condition is asked before it is paid, so it cannot say "X"'
    refuse(pays_x and Gauge.X in tree.every(Gauge, ability.condition), why)
    why = 'an ability that pays "X" cannot also say "amount"'
    refuse(pays_x and Gauge.AMOUNT in tree.every(Gauge, ability.steps), why)
    place.check_condition(ability.condition)
    check_costs(ability.costs, place)
    place = place.knowing(Gauge.X, pays_x)
    if any(cost.price in _GIVING_UP for cost in ability.costs):
        place = replace(place, this=place.table.anywhere(place.this))
        place = replace(place, bearer=place.table.anywhere(place.bearer))
    is_sprung = ability.trigger.who != Who.SELF or event in (*PLAYER_EVENTS, *_ACTIONS)
    if holder.is_spent_trap and is_sprung and any(map(place.table.is_in_play, place.this)):
        place = replace(place, this=place.table.moved(place.this, GRAVEYARD))
    Walk(ability).steps(ability.steps, place)


def _place(ability: Ability, holder: Holder) -> Place:
    """Of all the holders on which it can fire."""
    table, event, places, reasons = holder.table, ability.event, [], []
    for name in holder.types:
        try:
            if name and table.book.types[name].face_down == "always":
                _check_face_down(ability, holder, name)
            place = place_under(ability.trigger, name, holder.bearer, table)
            if holder.could_have_lasted:
                own = place_under(
                    ability.trigger, name, NOTHING, table_of(table.book, lasting=False)
                )
                place = replace(place, this=own.this)
            places.append(place)
        except Meaningless as reason:
            reasons.append(reason)
    if not places:
        raise reasons[0]
    place = replace(
        places[0],
        this=NOTHING.union(*(place.this for place in places)),
        trigger=NOTHING.union(*(place.trigger for place in places)),
    )
    if holder.attaches_itself and not holder.bearer:
        place = replace(place, bearer=table.in_play)
    answered = {Event.PLAY: holder.answered, Event.ANSWER: answerable(table)}
    place = replace(place, trigger=answered.get(event, place.trigger))
    place = place.knowing(Gauge.X, holder.pays_x and event == Event.PLAY)
    return place.knowing(Gauge.N, holder.is_keyword)


def _check_face_down(ability: Ability, holder: Holder, name: str) -> None:
    """On a type that is always played face down."""
    why = f"{a(name)} is face down, and cannot be sprung in the midst of a hit"
    refuse(ability.event in WOULD, f'{why}. Write an earlier event, such as "enemy attacks"')
    why = f'{a(name)} is buried as it is turned face up. To keep it, add the trait "stays in play"'
    refuse(ability.event == Event.ALWAYS and holder.is_spent_trap, why)


def check_costs(costs: Sequence[tree.Cost], place: Place) -> None:
    table = place.table
    refuse(sum(cost.price in _GIVING_UP for cost in costs) > 1, "a card can be given up only once")
    refuse(sum(cost.amount is Gauge.X for cost in costs) > 1, 'only one cost can be "X"')
    for cost in costs:
        if cost.among:
            why = "a home never leaves play, so name a type that no home counts as"
            refuse(place.found(cost.among) & table.homes, why)
        elif cost.price == Price.COUNTERS:
            place.with_stat(place.mentioned(Pick.THIS), COUNTERS)
        elif cost.price not in (Price.TALLY, Price.CARDS):
            is_bearers = place.bearer and cost.price in (Price.EXHAUST_SELF, Price.TRIBUTE_SELF)
            own = place.mentioned(Pick.SELF if is_bearers else Pick.THIS)
            able, need = {
                Price.DISCARD_SELF: (
                    lambda at: at.zone == HAND,
                    'in hand, as in "activate from hand"',
                ),
                Price.EXILE_SELF: (
                    lambda at: table.exists(at) and at.zone not in (EXILE, RESOLVING),
                    "in play or in a pile",
                ),
            }.get(cost.price, (table.is_in_play, "in play"))
            why = f'"self" is {table.described(own)}, and "{cost.price}" is for a card {need}'
            refuse(not those(able, own), why)
            is_home = cost.price in _GIVING_UP and own <= table.homes
            refuse(is_home, f"{table.told(own)} is a home, which never leaves play")
