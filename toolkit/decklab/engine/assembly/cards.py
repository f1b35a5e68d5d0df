"""Writes the cards of a match, with the keywords and the rules: the whole `Setup`."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from decklab.effects import tree
from decklab.effects.words import DECK, Cause, Event, Gauge, Pick, Sides, Trait, Verb
from decklab.engine.assembly.abilities import (
    Abilities,
    Origin,
    all_hold,
    cancels_first,
    event_of,
    split,
)
from decklab.engine.assembly.formulas import Terms, Voice
from decklab.engine.assembly.lowering import rules_of
from decklab.engine.assembly.numbering import is_plain_keyword
from decklab.engine.assembly.programs import Program
from decklab.engine.assembly.rules import phases_that_allow, write_prices, write_rules
from decklab.engine.assembly.tables import Tables, append
from decklab.engine.events import Cast
from decklab.engine.records import program
from decklab.engine.records import setup as records
from decklab.engine.records.program import MAX_AMOUNT, NONE, Op, Span
from decklab.model.card import Card
from decklab.rulebook.book import PLAY, Rulebook, Type
from decklab.rulebook.card_text import effect_of, requirement_of
from decklab.rulebook.limits import MAX_SEATS

_FACE_DOWN = {"never": records.NEVER, "may": records.MAY, "always": records.ALWAYS}
_SHOWING = (Op.LOOK, Op.REVEAL, Op.CONTROL)


class _Written(NamedTuple):
    ability: tree.Ability
    voice: Voice
    origin: Origin


class Assembly:
    """A match's `setup`, and the `origins` of its abilities."""

    def __init__(self, book: Rulebook, cast: Cast) -> None:
        self._book, self._cast, self._tables = book, cast, Tables(book, cast)
        self.setup, self.numbering = self._tables.setup, self._tables.numbering
        self._abilities = Abilities(self._tables)
        self.origins = self._abilities.origins
        write_rules(self._tables)
        self._write_keywords()
        for number, card in enumerate(cast.cards):
            append(self.setup.cards, self._card(number, card))
        append(self.setup.cards, self._players())
        self._sum_up()

    def _write_abilities(self, written: list[_Written], spans: records.ByEvent) -> int:
        """Grouped by event, each group in the order written. Gives a bit for each event."""
        by_event = sorted(written, key=lambda entry: event_of(entry.ability))
        for event, group in groupby(by_event, key=lambda entry: event_of(entry.ability)):
            first = self.setup.abilities.count
            for ability, voice, origin in group:
                bits = (
                    self.numbering.giving[self.numbering.keyword(origin.keyword)]
                    if origin.keyword
                    else 0
                )
                self._abilities.add(ability, voice, origin, bits)
                self.setup.keywords_for[event] |= bits
            spans[event] = Span(first=first, end=self.setup.abilities.count)
        return sum({1 << event_of(entry.ability) for entry in written})

    def _write_keywords(self) -> None:
        written = list[_Written]()
        for name, text in self._book.keywords.items():
            _, abilities = _without_plain(text, are_numbered_too=False)
            written += _numbered(abilities, Voice(keyword=name), Origin(keyword=name))
        self._write_abilities(written, self.setup.keyword_abilities)

    def _players(self) -> records.Card:
        record = records.Card(goes_to=NONE, type=NONE, same=len(self._cast.cards))
        written = list[_Written]()
        for name, text in rules_of(self._book):
            plain, abilities = _without_plain(text)
            self._print_keywords(record, plain)
            written += _numbered(abilities, Voice(cause=Cause.BY_RULE), Origin(rule=name))
        record.events = self._write_abilities(written, record.abilities)
        return record

    def _card(self, number: int, card: Card) -> records.Card:
        book, cast, place = self._book, self._cast, self._cast.owners[number]
        kind = book.types[card.type]
        record = records.Card(
            same=cast.cards.index(card),
            type=list(book.types).index(card.type),
            place=place,
            phases=phases_that_allow(self._tables, PLAY, card.type, kind.like),
            goes_to=self.numbering.zone(kind.goes_to),
            starts_in=self.numbering.zone(kind.starts_in),
            set_out=cast.decks[place].counts.get(card.id, 0) * (kind.starts_in != DECK),
            face_down=_FACE_DOWN[kind.face_down],
            is_creature=kind.is_creature,
            can_attack=kind.is_creature and bool(book.combat and book.combat.attack in kind.stats),
            is_token=kind.is_token,
            must_spring=kind.springs == "must",
        )
        for stat in kind.stats:
            record.stats[self.numbering.stat(stat)] = card.stat(stat)
        twins = {
            cast.owners[n]: n
            for n in range(cast.first_token, len(cast.cards))
            if cast.id(n) == card.id
        }
        record.for_side[:] = [twins.get(side, number) for side in range(MAX_SEATS)]
        self._print_keywords(record, kind.keywords.steps())
        record.type_keywords = record.keywords
        self._write_text(record, number, card, Voice(place, kind.attaches_to is not None))
        has_ways = record.face_down or (
            kind.is_creature and self.setup.rules.combat.style == records.POSITIONS
        )
        record.is_plain = bool(kind.goes_to) and not (
            has_ways or record.bearer or record.requires.count
        )
        return record

    def _print_keywords(self, record: records.Card, steps: list[tree.Step]) -> None:
        for step in steps:
            record.keywords |= 1 << self.numbering.keyword(step.keyword)
            if step.keyword and isinstance(step.amount, int):
                record.stats[self.numbering.number_of(step.keyword)] += step.amount

    def _write_text(self, record: records.Card, number: int, card: Card, voice: Voice) -> None:
        kind, own = self._book.types[card.type], requirement_of(card, self._book)
        plain, abilities = _without_plain(effect_of(card, self._book))
        if voice.is_attached:
            plain, lent = self._lent_to_bearer(card, kind, plain)
            abilities = lent + abilities
        self._print_keywords(record, plain)
        costs, tests = kind.requires.costs + own.costs, list[tree.Test]()
        written = list(_numbered(abilities, voice, Origin(number)))
        record.events = self._write_abilities(written, record.abilities)
        play = next((ability for ability in abilities if ability.event is Event.PLAY), None)
        if play and not (kind.goes_to or play.filters or play.costs or play.condition):
            first_step = self.setup.abilities[record.abilities[Event.PLAY].first].start
            record.first_choice = self._abilities.first_choice(play.steps, costs, first_step)
            if record.first_choice:  # It is still in hand, but will have left when it chooses.
                self.setup.selectors[self.setup.steps[first_step].selector].others = True
            tests = cancels_first(play.steps)
        conditions = [kind.requires.condition, own.condition]
        costs = self._write_costs(record, kind, costs, voice)
        record.condition = all_hold(Terms(self._tables, voice), [], conditions)
        record.requires = all_hold(Terms(self._tables, voice), tests, conditions, costs)
        if kind.attaches_to:
            bearer = own.bearer or kind.requires.bearer or kind.attaches_to
            record.bearer = record.first_choice = Program(self._tables, voice).search(bearer, True)

    def _lent_to_bearer(
        self, card: Card, kind: Type, plain: list[tree.Step]
    ) -> tuple[list[tree.Step], list[tree.Ability]]:
        """The keywords that an attached card keeps, and an ability that gives the rest."""
        kept_bits = self.numbering.giving[Trait.QUICK] | self.numbering.giving[Trait.STAYS_IN_PLAY]
        kept = [step for step in plain if kept_bits >> self.numbering.keyword(step.keyword) & 1]
        paid = {resource.stat for resource in self._book.resources.values()}
        # A text reads no stat below 0, so a loss is lent as it is printed.
        changes = [
            tree.Change(stat, min(card.stat(stat), 0) or tree.StatOf(stat, tree.THIS))
            for stat in kind.stats
            if stat not in paid
        ]
        steps = [tree.Step(Verb.BUFF, tree.BEARER, changes=(at,)) for at in changes]
        steps += [step for step in plain if step not in kept]
        return kept, [tree.Ability(tree.Trigger(Event.ALWAYS), steps=tuple(steps))] * bool(steps)

    def _write_costs(
        self, record: records.Card, kind: Type, costs: tuple[tree.Cost, ...], voice: Voice
    ) -> tuple[tree.Cost, ...]:
        """Gives those that are not part of its price."""
        flat, others = Counter(kind.pays), list[tree.Cost]()
        for cost in costs:
            if cost.price is tree.Price.TALLY and cost.amount is not Gauge.X:
                flat[cost.name] += int(cost.amount)
            else:
                others.append(cost)
        write_prices(self._tables, record.prices, flat, kind.stats)
        record.due = -MAX_AMOUNT
        for price in list(record.prices)[:1]:
            printed = 0 if price.stat == NONE else max(0, record.stats[price.stat])
            record.tally, record.due = price.tally, printed + price.amount + price.reserve
        if others:
            paying = Program(self._tables, voice)
            record.costs = paying.next
            paying.costs(tuple(others))
            paying.emit(Op.RESOLVE)
        return tuple(others)

    def _sum_up(self) -> None:
        """What the engine may pass over in this match."""
        setup, steps = self.setup, list(self.setup.steps)
        keywords = 0
        for bits in [
            *(card.keywords for card in setup.cards),
            *(1 << s.index for s in steps if s.op == Op.GIVE),
        ]:
            keywords |= bits
        setup.has_answers |= bool(keywords & setup.giving[Trait.QUICK])
        setup.has_first_strike = bool(keywords & setup.giving[Trait.STRIKES_FIRST])
        setup.has_bearers = any(card.bearer for card in setup.cards)
        setup.has_bearers |= any(step.op == Op.ATTACH for step in steps)
        setup.has_tokens = any(card.is_token for card in setup.cards)
        is_shared = setup.rules.zones[records.DECK].shared
        setup.sets_out = is_shared or any(card.set_out for card in setup.cards)
        setup.can_show = any(step.op in _SHOWING or self._chooses_unseen(step) for step in steps)
        setup.has_fickle_auras = any(map(self._is_fickle, self.origins))
        setup.remembers = any(map(_asks_about_mentions, self.origins))

    def _is_fickle(self, origin: Origin) -> bool:
        if not origin.text or origin.text.event is not Event.ALWAYS:
            return False
        passing = (tree.Tally, tree.StateFilter, tree.OnTurn, tree.During)
        read = {at.stat for at in tree.every(tree.StatOf, origin.text)}
        read |= {at.stat for at in tree.every(tree.StatFilter, origin.text)}
        read |= {at.by for at in tree.every(tree.Selector, origin.text) if at.by}
        steady = set(self._book.names.stats) - {self._book.combat and self._book.combat.health}
        has_gauge = any(gauge is not Gauge.N for gauge in tree.every(Gauge, origin.text))
        return (
            has_gauge
            or bool(read - steady)
            or any(list(tree.every(at, origin.text)) for at in passing)
        )

    def _chooses_unseen(self, step: program.Step) -> bool:
        selector = self.setup.selectors[step.selector]
        is_in_a_pile = selector.zone != NONE and not self.setup.rules.zones[selector.zone].in_play
        return selector.pick == Pick.CHOSEN and is_in_a_pile and selector.sides != Sides.OWN


def _asks_about_mentions(origin: Origin) -> bool:
    """But for the numbers of a card under `always`, which is then in play."""
    if not origin.text or origin.text.event is Event.ALWAYS:
        return False
    reads = (tree.StatOf, tree.StatFilter, Gauge)
    found = [part for kind in reads for part in tree.every(kind, origin.text)]
    return bool(origin.text.costs) or any(
        part is Gauge.N or not isinstance(part, Gauge) for part in found
    )


def _without_plain(
    text: tree.Effect, are_numbered_too: bool = True
) -> tuple[list[tree.Step], list[tree.Ability]]:
    """The keywords that a text simply has, and its other abilities."""
    plain, abilities = list[tree.Step](), list[tree.Ability]()
    for ability in text.abilities:
        rest = []
        for part in ability.steps:
            is_fixed = ability.event is Event.ALWAYS and not ability.condition
            if (
                is_fixed
                and isinstance(part, tree.Step)
                and is_plain_keyword(part)
                and (are_numbered_too or part.amount is None)
            ):
                plain.append(part)
            else:
                rest.append(part)
        abilities += split(replace(ability, steps=tuple(rest)))
    return plain, abilities


def _numbered(abilities: list[tree.Ability], voice: Voice, origin: Origin) -> Iterator[_Written]:
    ordinal = 0
    for ability in abilities:
        yield _Written(ability, voice, replace(origin, ordinal=ordinal))
        ordinal += event_of(ability) is Event.ACTIVATE
