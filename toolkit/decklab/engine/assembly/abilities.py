"""Compiles the abilities of cards, keywords and rules."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from decklab.effects import tree
from decklab.effects.words import (
    BEARER_EVENTS,
    PLAYER_EVENTS,
    Cause,
    Event,
    Gauge,
    Pick,
    Sides,
    Trait,
    Verb,
    Who,
)
from decklab.engine.assembly.formulas import Terms, Voice
from decklab.engine.assembly.lowering import lowered, payment_of
from decklab.engine.assembly.numbering import is_plain_keyword
from decklab.engine.assembly.programs import Program
from decklab.engine.assembly.sorts import Sieve
from decklab.engine.assembly.tables import Tables, append
from decklab.engine.records import program
from decklab.engine.records.program import (
    ALLY,
    BEARER,
    ENEMY,
    NONE,
    OPPONENT,
    SELF,
    YOU,
    Calculation,
)
from decklab.engine.records.setup import POSITIONS, SEAT, ByEvent
from decklab.rulebook.book import Rulebook

_ACTIVATED = (Event.ACTIVATE, Event.ANSWER)
_BARS = {
    Trait.CANNOT_BE_ATTACKED: Event.WOULD_BE_ATTACKED,
    Trait.CANNOT_BE_BLOCKED: Event.WOULD_BE_BLOCKED,
}
_OF_CARDS = {Who.SELF: SELF, Who.ALLY: ALLY, Who.ENEMY: ENEMY, Who.ANY: ALLY | ENEMY}
_OF_PLAYERS = {Who.ENEMY: OPPONENT, Who.OPPONENT: OPPONENT, Who.ANY: YOU | OPPONENT}
# A card's comings and goings, in which it may be out of play.
_OF_PILES = (
    Event.PLAYED,
    Event.ENTERS,
    Event.LEAVES,
    Event.DESTROYED,
    Event.DRAWN,
    Event.DISCARDED,
)
_OF_COPIES = (Event.PLAY, Event.SUMMONED, *_OF_PILES)
_OF_FIGHTERS = (Event.ATTACKS, Event.ATTACKED, Event.KILLS)
_ANY_CAUSE = 0xFF
_IN_COMBAT = 1 << Cause.BY_ATTACK | 1 << Cause.BY_DEFENDER
_SOMETHING_TO_ANSWER = tree.Presence(tree.TRIGGER)


@dataclass(frozen=True)
class Origin:
    """Where an ability was written: on the card of that number, or under a keyword or a rule.

    `ordinal` counts the activated abilities before it there.
    """

    card: int | None = None
    keyword: str = ""
    rule: str = ""
    ordinal: int = 0
    text: tree.Ability | None = None


class Written(NamedTuple):
    ability: tree.Ability
    voice: Voice
    origin: Origin


def numbered(abilities: list[tree.Ability], voice: Voice, origin: Origin) -> Iterator[Written]:
    ordinal = 0
    for ability in abilities:
        yield Written(ability, voice, replace(origin, ordinal=ordinal))
        ordinal += event_of(ability) is Event.ACTIVATE


def without_plain(
    text: tree.Effect, are_numbered_too: bool = True
) -> tuple[list[tree.Step], list[tree.Ability]]:
    """The keywords that a text simply has, and its other abilities."""
    plain, abilities = list[tree.Step](), list[tree.Ability]()
    for ability in text.abilities:
        is_fixed, rest = ability.event is Event.ALWAYS and not ability.condition, list[tree.Part]()
        for part in ability.steps:
            if is_fixed and is_plain_keyword(part) and (are_numbered_too or part.amount is None):
                plain.append(part)
            elif isinstance(part, tree.Step) and isinstance(part.keyword, Trait) and part.other:
                abilities.append(_bar(ability, part.keyword, part.other))
            else:
                rest.append(part)
        abilities += [replace(ability, steps=tuple(rest))] * bool(rest)
    return plain, abilities


def _bar(ability: tree.Ability, trait: Trait, barred: tree.Selector) -> tree.Ability:
    """A "cannot be attacked by", or blocked, becomes an ability that holds of those barred."""
    filters = tree.KindFilter(barred.kind), *barred.filters
    return replace(ability, trigger=tree.Trigger(_BARS[trait]), filters=filters, steps=())


def event_of(ability: tree.Ability) -> Event:
    return Event.ACTIVATE if ability.event in _ACTIVATED else ability.event


def can_afford(terms: Terms, costs: tuple[tree.Cost, ...]) -> Iterator[int]:
    """A test for each cost."""
    is_spent = any(cost.price is tree.Price.TRIBUTE_SELF for cost in costs)
    for cost in costs:
        among = cost.among and replace(cost.among, others=is_spent)
        _, spare = payment_of(replace(cost, among=among))
        if spare is not None and cost.amount is not Gauge.X:
            yield terms.compare(terms.amount(spare), ">=", int(cost.amount))
        elif cost.price is tree.Price.EXHAUST_SELF:
            yield terms.of_each(Calculation.CAN_EXHAUST, tree.SELF)
        elif cost.price is tree.Price.TRIBUTE_SELF:
            yield terms.of_each(Calculation.IN_PLAY, tree.SELF)


def cancels_first(steps: tree.Steps) -> list[tree.Test]:
    return [_SOMETHING_TO_ANSWER] * (steps[:1] == (tree.Step(Verb.CANCEL),))


def _can_see(cards: tree.Selector, book: Rulebook) -> bool:
    zone = book.zones.get(book.zone_named(cards.zone))
    return not zone or zone.seen_by == "all" or (zone.seen_by, cards.sides) == ("owner", Sides.OWN)


def choosing_step(
    part: tree.Part, costs: tuple[tree.Cost, ...], book: Rulebook
) -> tree.Step | None:
    """The step, if it is one that must choose, among cards that its player can see beforehand."""
    step = lowered(part) if isinstance(part, tree.Step) else None
    if not (isinstance(step, tree.Step) and (target := step.target)):
        return None
    is_sure = target.pick is Pick.CHOSEN and not target.up_to
    is_fixed = all(cost.amount is not Gauge.X for cost in costs)
    return step if is_sure and is_fixed and _can_see(target, book) else None


class Abilities:
    def __init__(self, tables: Tables) -> None:
        self._tables, self._setup = tables, tables.setup
        self.origins = [Origin()]
        self._first_used: dict[int, int] = {}

    def add_all(self, written: list[Written], spans: ByEvent) -> int:
        """Grouped by event, each group in the order written. Gives a bit for each event."""
        numbering, by_event = (
            self._tables.numbering,
            sorted(written, key=lambda at: event_of(at.ability)),
        )
        for event, group in groupby(by_event, key=lambda at: event_of(at.ability)):
            first = self._setup.abilities.count
            for ability, voice, origin in group:
                bits = numbering.giving[numbering.keyword(origin.keyword)] if origin.keyword else 0
                self._add(ability, voice, origin, bits)
                self._setup.keywords_for[event] |= bits
            spans[event] = program.Span(first=first, end=self._setup.abilities.count)
        return sum({1 << event_of(at.ability) for at in written})

    def _add(self, ability: tree.Ability, voice: Voice, origin: Origin, keywords: int) -> None:
        trigger, is_activated = ability.trigger, ability.event in _ACTIVATED
        voice, whom = self._voice_under(trigger, voice), _whom(trigger, voice)
        has_positions = self._setup.rules.combat.style == POSITIONS
        record = program.Ability(
            event=event_of(ability),
            whom=whom,
            detail=self._detail(trigger),
            causes=_causes(trigger.cause),
            once=ability.once,
            counts_copies=whom == SELF and trigger.event in _OF_COPIES,
            needs_play=trigger.event in (*_OF_FIGHTERS, *[Event.HITS] * has_positions),
            is_optional=bool(ability.costs),
            is_quick=ability.event is Event.ANSWER,
            sort=self._tables.sort(Sieve(trigger.kind if whom & (ALLY | ENEMY) else None)),
            condition=self._condition(ability, voice),
            keywords=keywords,
        )
        writing = Program(self._tables, voice, ability.event is Event.ALWAYS)
        record.start = writing.next
        writing.costs(ability.costs)
        first = writing.next
        writing.whole(ability.steps)
        if is_activated and not self._setup.rules.asks_one_by_one:
            record.first_choice = self.first_choice(ability.steps, ability.costs, first)
        record.shares = self._setup.abilities.count
        if is_activated and origin.card is not None:
            record.shares = self._first_used.setdefault(record.detail, record.shares)
        append(self._setup.abilities, record)
        self.origins.append(replace(origin, text=ability))
        self._listen(record, bool(origin.rule))

    def _voice_under(self, trigger: tree.Trigger, voice: Voice) -> Voice:
        event, is_activated = trigger.event, trigger.event in _ACTIVATED
        is_from_pile = is_activated and bool(trigger.name)
        is_sprung = not is_from_pile and (is_activated or _whom(trigger, voice) != SELF)
        return replace(
            voice,
            is_spent=(voice.is_instant and event is Event.PLAY) or (voice.is_trap and is_sprung),
            reaches_piles=is_from_pile or event in _OF_PILES,
            reads_printed=event is Event.ALWAYS and self._tables.book.always_reads == "printed",
        )

    def first_choice(self, steps: tree.Steps, costs: tuple[tree.Cost, ...], index: int) -> int:
        """The index of their first step, if that must have a candidate, and otherwise 0."""
        first = choosing_step(steps[0], costs, self._tables.book)
        if not (first and (target := first.target)):
            return 0
        zone = self._tables.book.zones.get(self._tables.book.zone_named(target.zone))
        self._setup.steps[index].is_aimed = target.count == 1 and (not zone or zone.in_play)
        return index

    def _listen(self, record: program.Ability, is_rule: bool) -> None:
        setup = self._setup
        setup.heard |= 1 << record.event
        if record.whom & ~(SELF | YOU * is_rule):
            setup.watched |= 1 << record.event
        if record.event == Event.ACTIVATE:
            setup.used_from |= 1 << record.detail
        if record.event in (Event.GAINS, Event.LOSES):
            setup.rules.tallies[record.detail].is_heard = True
        setup.has_answers |= record.is_quick

    def _detail(self, trigger: tree.Trigger) -> int:
        numbering = self._tables.numbering
        if not trigger.name:
            return SEAT if trigger.event in _ACTIVATED else NONE
        if trigger.event is Event.OWN:
            return numbering.book.names.own_word(trigger.name).index
        if trigger.event in (Event.GAINS, Event.LOSES):
            return numbering.tally(trigger.name)
        if trigger.event in (Event.START_OF, Event.END_OF):
            return numbering.phase(trigger.name)
        return numbering.zone(trigger.name)

    def _condition(self, ability: tree.Ability, voice: Voice) -> program.Formula:
        terms = Terms(self._tables, voice)
        tests = cancels_first(ability.steps) if ability.event in _ACTIVATED else []
        if ability.filters:
            tests.append(tree.Presence(replace(tree.TRIGGER, filters=ability.filters)))
        return all_hold(terms, tests, [ability.condition], ability.costs)


def all_hold(
    terms: Terms,
    tests: list[tree.Test],
    conditions: list[tree.Condition | None],
    costs: tuple[tree.Cost, ...] = (),
) -> program.Formula:
    needs = [need for at in conditions if at for need in terms.needs_of(at)]
    return terms.requiring([*needs, *map(terms.test, tests), *can_afford(terms, costs)])


def _whom(trigger: tree.Trigger, voice: Voice) -> int:
    if trigger.event in PLAYER_EVENTS or trigger.who not in _OF_CARDS:
        return _OF_PLAYERS.get(trigger.who, YOU)
    is_bearers = voice.is_attached and trigger.who is Who.SELF and trigger.event in BEARER_EVENTS
    return BEARER if is_bearers else _OF_CARDS[trigger.who]


def _causes(cause: Cause | None) -> int:
    return _ANY_CAUSE if cause is None else _IN_COMBAT if cause is Cause.IN_COMBAT else 1 << cause
