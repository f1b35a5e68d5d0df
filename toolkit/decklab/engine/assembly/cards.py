"""Writes one card, or the rules and keywords, into tables of its own."""

from collections import Counter
from zlib import crc32

from decklab.effects import tree
from decklab.effects.words import DECK, HAND, Cause, Event, Gauge, Sides, Trait
from decklab.engine.assembly.abilities import (
    Abilities,
    Origin,
    Written,
    all_hold,
    cancels_first,
    choosing_step,
    numbered,
    without_plain,
)
from decklab.engine.assembly.absences import note_what_is_present
from decklab.engine.assembly.formulas import Terms, Voice
from decklab.engine.assembly.lowering import rules_of
from decklab.engine.assembly.own_rules import write_moves
from decklab.engine.assembly.programs import Program, has_mention
from decklab.engine.assembly.rules import phases_that_allow, write_prices, write_rules
from decklab.engine.assembly.tables import Tables, append
from decklab.engine.records import setup as records
from decklab.engine.records.program import MAX_AMOUNT, NONE, Op
from decklab.model.card import Card
from decklab.model.spelling import fold
from decklab.rulebook.book import PLAY, Type
from decklab.rulebook.card_text import effect_of, requirement_of, type_of

_FACE_DOWN = {"never": records.NEVER, "may": records.MAY, "always": records.ALWAYS}


class Writer:
    """Writes one of those, and knows the `origins` of its abilities."""

    def __init__(self, tables: Tables) -> None:
        self._book, self._tables = tables.book, tables
        self.setup, self.numbering = tables.setup, tables.numbering
        self._abilities = Abilities(tables)
        self.origins = self._abilities.origins

    def write_rules(self) -> None:
        """They are the players' own card."""
        write_rules(self._tables)
        write_moves(self._tables)
        self._write_keywords()
        append(self.setup.cards, self._players())
        note_what_is_present(self._tables, self.origins)

    def write_card(self, card: Card) -> None:
        """The setup must have the rules."""
        append(self.setup.cards, self._card(card))
        note_what_is_present(self._tables, self.origins)

    def _write_keywords(self) -> None:
        written = list[Written]()
        for name, text in self._book.keywords.items():
            _, abilities = without_plain(text, are_numbered_too=False)
            written += numbered(abilities, Voice(keyword=name), Origin(keyword=name))
        self._abilities.add_all(written, self.setup.keyword_abilities)

    def _players(self) -> records.Card:
        record = records.Card(goes_to=NONE, type=NONE)
        written = list[Written]()
        for name, text in rules_of(self._book):
            plain, abilities = without_plain(text)
            self._print_keywords(record, plain)
            written += numbered(abilities, Voice(cause=Cause.BY_RULE), Origin(rule=name))
        record.events = self._abilities.add_all(written, record.abilities)
        return record

    def _card(self, card: Card) -> records.Card:
        book, kind = self._book, type_of(card, self._book)
        record = records.Card(
            type=list(book.types).index(card.type),
            phases=phases_that_allow(self._tables, PLAY, card.type, kind.like),
            goes_to=self.numbering.zone(kind.goes_to),
            starts_in=self.numbering.zone(kind.starts_in),
            set_out=kind.starts_in != DECK,
            face_down=_FACE_DOWN[kind.face_down],
            is_creature=kind.is_creature,
            can_attack=kind.is_creature and bool(book.combat and book.combat.attack in kind.stats),
            is_token=kind.is_token,
            is_trap=kind.face_down == "always" and not kind.is_creature,
            must_spring=kind.springs == "must",
            springs_alone=kind.springs == "one",
            is_announced=not book.types[card.type].goes_to,
        )
        for stat in kind.stats:
            record.stats[self.numbering.stat(stat)] = card.stat(stat)
        if sites := book.sites:
            record.needs_site = kind.is_creature or kind.goes_to == sites.zone
            record.has_capacity = kind.goes_to == sites.zone and sites.capacity in kind.stats
            record.colour = crc32(fold(card.text(sites.match)).encode()) >> 1
            record.least_room = record.stats[self.setup.rules.sites.size] * kind.is_creature
            record.most_laid = card.stat(sites.capacity) if record.has_capacity else MAX_AMOUNT
        self._print_keywords(record, kind.keywords.steps())
        record.type_keywords = record.keywords
        voice = Voice(bool(kind.attaches_to), is_instant=not kind.goes_to, is_trap=record.is_trap)
        self._write_text(record, card, voice)
        has_position = kind.is_creature and self.setup.rules.combat.style == records.POSITIONS
        has_position &= book.choices == "with the action"
        has_needs = has_position or record.face_down or record.bearer or record.requires.count
        record.is_plain = bool(kind.goes_to) and not has_needs
        choice = self.setup.steps[record.first_choice]
        is_simple = choice.is_aimed and self.setup.selectors[choice.selector].is_simple
        is_simple &= choice.op != Op.CONTROL
        record.aim = choice.selector if is_simple and not (kind.goes_to or has_needs) else 0
        return record

    def _print_keywords(self, record: records.Card, steps: list[tree.Step]) -> None:
        for step in steps:
            record.keywords |= 1 << self.numbering.keyword(step.keyword)
            if step.keyword and isinstance(step.amount, int):
                record.stats[self.numbering.number_of(step.keyword)] += step.amount

    def _write_text(self, record: records.Card, card: Card, voice: Voice) -> None:
        kind, own = type_of(card, self._book), requirement_of(card, self._book)
        plain, abilities = without_plain(effect_of(card, self._book))
        if voice.is_attached:
            plain, lent = self._lent_to_bearer(record, kind, plain)
            abilities = lent + abilities
        self._print_keywords(record, plain)
        costs, conditions = (
            kind.requires.costs + own.costs,
            [kind.requires.condition, own.condition],
        )
        written = list(numbered(abilities, voice, Origin(card=0)))
        record.events |= self._abilities.add_all(written, record.abilities)
        plays = [at for at in abilities if at.event is Event.PLAY and not kind.goes_to]
        tests = self._write_choices(record, plays, costs, voice)
        record.condition = all_hold(Terms(self._tables, voice), [], conditions, costs)
        record.summoning_costs = self._costs_program(costs, voice)
        unpriced = self._write_costs(record, kind, costs, voice)
        record.requires = all_hold(Terms(self._tables, voice), tests, conditions, unpriced)
        if kind.attaches_to:
            bearer = own.bearer or kind.requires.bearer or kind.attaches_to
            searching = Program(self._tables, voice)
            record.bearer = searching.search(bearer, True)
            searching.emit(Op.END)  # Or a player would read on into the next card's steps.
            record.first_choice = record.bearer * (not self.setup.rules.asks_one_by_one)
            tributes = (at.amount for at in costs if at.among and at.among.kind == bearer.kind)
            if bearer.sides == Sides.OWN:
                record.tributes = sum(at for at in tributes if isinstance(at, int))

    def _write_choices(
        self,
        record: records.Card,
        plays: list[tree.Ability],
        costs: tuple[tree.Cost, ...],
        voice: Voice,
    ) -> list[tree.Test]:
        """Those that need a candidate. Gives what else the card's first step needs."""
        sure = [at for at in plays if not (at.filters or at.costs or at.condition)]
        is_first_sure = bool(sure) and sure[0] is plays[0]
        if self.setup.rules.asks_one_by_one:
            parts = (part for ability in sure if not ability.once for part in ability.steps)
            searching = Program(self._tables, voice)
            record.choices.first = searching.next
            for step in filter(None, (choosing_step(at, costs, self._book) for at in parts)):
                if step.target and step.target.zone != HAND and not has_mention(step.target):
                    searching.search(step.target, verb=step.verb)
                    record.choices.count += 1
        elif is_first_sure:
            first_step = self.setup.abilities[record.abilities[Event.PLAY].first].start
            record.first_choice = self._abilities.first_choice(sure[0].steps, costs, first_step)
            if record.first_choice:  # It is still in hand, but will have left when it chooses.
                self.setup.selectors[self.setup.steps[first_step].selector].others = True
        return cancels_first(sure[0].steps) if is_first_sure else []

    def _lent_to_bearer(
        self, record: records.Card, kind: Type, plain: list[tree.Step]
    ) -> tuple[list[tree.Step], list[tree.Ability]]:
        """The keywords that an attached card keeps, and an ability that gives the rest."""
        paid = {resource.stat for resource in self._book.resources.values()}
        record.lends = sum(1 << self.numbering.stat(at) for at in kind.stats if at not in paid)
        record.events = bool(record.lends) << Event.ALWAYS
        kept_bits = self.numbering.giving[Trait.QUICK] | self.numbering.giving[Trait.STAYS_IN_PLAY]
        kept = [step for step in plain if kept_bits >> self.numbering.keyword(step.keyword) & 1]
        steps = tuple(step for step in plain if step not in kept)
        return kept, [tree.Ability(tree.Trigger(Event.ALWAYS), steps=steps)] * bool(steps)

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
        record.costs = self._costs_program(tuple(others), voice)
        return tuple(others)

    def _costs_program(self, costs: tuple[tree.Cost, ...], voice: Voice) -> int:
        if not costs:
            return 0
        paying = Program(self._tables, voice)
        first = paying.next
        paying.costs(costs)
        paying.emit(Op.RESOLVE)
        return first
