"""Checks selectors, amounts and conditions against what is known at their place in a text."""

from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, replace

from decklab.effects import tree
from decklab.effects.tree import Amount, Selector
from decklab.effects.words import (
    COUNTERS,
    DAMAGE,
    DECK,
    Gauge,
    Kind,
    OwnWord,
    Pick,
    Relation,
    Sides,
    State,
)
from decklab.rulebook.text_checks.things import (
    NOTHING,
    PLAYER,
    PLAYERS,
    RESOLVING,
    Table,
    Test,
    Things,
    those,
)

NO_COMBAT = "this game has no [combat]"
NO_BLOCKERS = 'nothing blocks unless combat.style is "blockers"'
NO_POSITIONS = 'creatures have positions only if combat.style is "positions"'
NO_LIFE = "players have no life in this game. Give them some with player.life"
NO_HEALTH = 'creatures have no health unless combat.style is "targets" or "blockers"'
NO_LANES = "no zone has lanes. Give one some, as in zones.field.lanes = 2"

_UNKNOWN = {
    Pick.THIS: '"this" and "self" mean a card, and there is none here',
    Pick.BEARER: '"bearer" is what a card is attached to, and there is none here',
    Pick.TRIGGER: '"trigger" is the other card of an event, and there is none here',
    Pick.IT: '"it" is what an earlier step acted on, and there is none here',
    Pick.REST: '"rest" is what an earlier step left at the top of a pile, and there is none here. '
    'Such a step is "take card from top 3"',
}
_NO_GAUGE = {
    Gauge.AMOUNT: '"amount" is the damage or the gain of an event, and there is none here',
    Gauge.X: '"X" is what was paid, and this pays no X. Add a cost such as "(pay X {number})"',
    Gauge.N: '"N" is a keyword\'s own number, so it stands only in [keywords]. Write a number',
}


class Meaningless(Exception):
    """Some part of a text could do nothing where it stands. The message says why."""


def refuse(is_amiss: object, why: str) -> None:
    if is_amiss:
        raise Meaningless(why)


@dataclass(frozen=True)
class Place:
    """What each mention can stand for, and which of `amount`, X and N are known.

    With `is_borne`, `self` is the bearer. `aside` explains why something is not known.
    """

    table: Table
    this: Things = NOTHING
    bearer: Things = NOTHING
    trigger: Things = NOTHING
    it: Things = NOTHING
    rest: Things = NOTHING
    gauges: frozenset[Gauge] = frozenset()
    is_borne: bool = False
    aside: str = ""
    sees_all: bool = False

    def knowing(self, gauge: Gauge, is_known: object = True) -> "Place":
        return replace(self, gauges=self.gauges | {gauge}) if is_known else self

    def excusing(self, is_harmless: object) -> AbstractContextManager[None]:
        return suppress(Meaningless) if is_harmless and self.table.lenient else nullcontext()

    def mentioned(self, pick: Pick) -> Things:
        if pick != Pick.SELF:
            things: Things = getattr(self, str(pick))
            refuse(not things, _UNKNOWN[pick] + self.aside)
            return things
        why = '"self" is the bearer, and there is none here. For the card itself, write "this"'
        refuse(self.is_borne and not self.bearer and not self.table.lenient, why)
        return self.mentioned(Pick.BEARER if self.is_borne and self.bearer else Pick.THIS)

    # Selectors

    def found(self, selector: Selector) -> Things:
        """Never nothing."""
        self.check_amount(selector.count)
        is_loose = selector.up_to and selector.pick == Pick.RANDOM
        refuse(is_loose, '"up to" is a choice, and "random" is none. Keep one of them')
        things = self._candidates(selector)
        for narrowing in selector.filters:
            self.check_bound(narrowing)
            with self.excusing(selector.is_mention):
                things = self.narrowed(things, narrowing, selector.is_mention)
        if selector.by and selector.is_players:
            why = f"{selector.by} is a stat of cards, and no player has it"
            refuse(selector.by not in self.table.book.tallies, why)
        elif selector.by:
            things = self.with_stat(things, selector.by)
        elif selector.pick in (Pick.STRONGEST, Pick.WEAKEST):
            combat, word = self.table.book.combat, f'"{selector.pick}" goes by attack, and '
            refuse(not combat, f'{word}{NO_COMBAT}. End with a stat, as in "with lowest cost"')
            things = self.with_stat(things, combat.attack if combat else "", word)
        return things

    def _candidates(self, selector: Selector) -> Things:
        table, kind, zone = self.table, selector.kind, self.table.book.zone_named(selector.zone)
        if selector.is_mention:
            things = self.mentioned(selector.pick)
            return PLAYERS if selector.owners else things
        if selector.top is not None:
            refuse(zone not in table.piles, f'"top" is for a pile, and {zone} is a zone in play')
            self.check_amount(selector.top)
        there = those(lambda at: at.zone == zone, table.cards) if zone else table.in_play | PLAYERS
        things = those(lambda thing: table.is_kind(thing, kind), there)
        if kind is Kind.CREATURE and not table.creatures:
            raise Meaningless('no type of this game is a creature. Name a type, or write "card"')
        refuse(not things and zone, f"no {kind} is ever in {zone}")
        refuse(not things, f'no {kind} stays in play. Name a pile, as in "{kind} from hand"')
        return things

    def check_bound(self, narrowing: tree.Filter) -> None:
        if isinstance(narrowing, tree.StatFilter):
            self.check_amount(narrowing.bound)

    def narrowed(self, things: Things, narrowing: tree.Filter, is_known: bool) -> Things:
        """A mentioned card that has left play is judged as it last was there."""
        if isinstance(narrowing, tree.StatFilter):
            return self.with_stat(things, narrowing.stat)
        table, (test, why) = self.table, self._test(narrowing)
        kept = those(
            lambda at: test(at) or (is_known and any(map(test, table.brought([at])))), things
        )
        refuse(not kept, f"{why}, and this finds {table.described(things)}")
        if isinstance(narrowing, tree.LabelFilter | tree.StateFilter) and not narrowing.wanted:
            return things
        return kept

    def _test(self, narrowing: tree.Filter) -> tuple[Test, str]:
        """What a filter can be asked of, and a clause that says so."""
        table = self.table
        match narrowing:
            case tree.LabelFilter(column):
                return PLAYER.__ne__, f"only a card has a {column}"
            case tree.KindFilter(kind, wanted):
                why = f"the filter asks for {'a' if wanted else 'anything but a'} {kind}"
                return lambda thing: table.is_kind(thing, kind) == wanted, why
            case tree.StateFilter(state):
                return self._state_test(state)
            case tree.RelationFilter(relation, to):
                return self._relation_test(relation, to)
        return lambda _: True, ""

    def _state_test(self, state: State) -> tuple[Test, str]:
        table, why = self.table, f"only a creature in play can be {state}"
        if state == State.DAMAGED:
            return table.keeps_damage, f"{why}, if it has health"
        if state in (State.EXHAUSTED, State.NEW, State.FACE_DOWN):
            return table.is_in_play, f"only a card in play can be {state}"
        refuse(not table.book.combat, f"nothing is ever {state}, since {NO_COMBAT}")
        refuse(state == State.BLOCKING and not table.has_style("blockers"), NO_BLOCKERS)
        refuse(state >= State.IN_ATTACK_POSITION and not table.has_style("positions"), NO_POSITIONS)
        return table.creatures.__contains__, why

    def _relation_test(self, relation: Relation, to: Pick) -> tuple[Test, str]:
        table, known = self.table, self.mentioned(to)
        there = table.brought(known)
        if relation in (Relation.BESIDE, Relation.ATTACHED_TO):
            refuse(not there, f"{table.told(known)} is never in play, so nothing is {relation} it")
            if relation == Relation.BESIDE:
                return table.is_in_play, "only a card in play is beside another"
            why = "only a card in play whose type has attaches_to is attached"
            return lambda thing: table.is_in_play(thing) and table.attaches(thing), why
        refuse(not any(map(table.has_lanes, table.in_play)), NO_LANES)
        refuse(not any(map(table.has_lanes, there)), f"{table.told(known)} stands in no lane")
        return table.has_lanes, "only a card in a zone with lanes is in a lane"

    def with_stat(self, things: Things, stat: str, lead: str = "") -> Things:
        table = self.table
        if stat == COUNTERS:
            kept = those(lambda thing: thing.zone != RESOLVING, things)
            refuse(not kept, "a card holds no counters while it is being played")
        elif stat == DAMAGE:
            kept = those(lambda at: any(map(table.keeps_damage, table.brought([at]))), things)
            refuse(not kept, "only a creature with health keeps damage")
        else:
            kept = those(lambda thing: table.has_stat(thing, stat), things)
            refuse(not kept, f"{lead}{table.told(things)} has no {stat}")
        return kept

    # Amounts and conditions

    def check_amount(self, amount: Amount | None) -> None:
        match amount:
            case Gauge() if amount in _NO_GAUGE:
                number = next(iter(self.table.book.tallies), "cards")
                why = self.aside.removeprefix(". ") or _NO_GAUGE[amount].format(number=number)
                refuse(amount not in self.gauges, why)
            case tree.Count(cards):
                self.check_count(cards)
            case tree.StatOf(stat, cards):
                things = self._read(cards)
                with self.excusing(cards.is_mention):
                    self.with_stat(things, stat)
                self._check_sight(cards, is_count=False)
            case tree.Tally(name, players, is_max):
                why = f"{name} is a player's number. For a card's player, write \"owner of it\""
                refuse(PLAYER not in self._read(players), why)
                is_resource = name in self.table.book.resources
                refuse(is_max and not is_resource, f'only a resource has a "max", and not {name}')
            case tree.Half(inner) | tree.Minus(inner):
                self.check_amount(inner)
            case tree.Sum(left, _, right):
                self.check_amount(left)
                self.check_amount(right)
            case OwnWord():
                self.check_own(amount)

    def check_own(self, word: OwnWord) -> None:
        why = f'"{word.name}" is about the card that has the text, and there is none here'
        refuse(word.reads_this and not self.this - PLAYERS, why)

    def _read(self, cards: Selector) -> Things:
        plural = "opponents" if cards.is_players else "enemies"
        refuse(
            cards.pick in (Pick.CHOSEN, Pick.RANDOM),
            f'an amount cannot be left to choice or chance. Write a plural such as "{plural}", '
            'or begin with a step such as "pick enemy" and then say "it"',
        )
        return self.found(cards)

    def check_count(self, cards: Selector) -> None:
        last = Pick.CHOSEN if cards.pick == Pick.RANDOM or not self.table.lenient else cards.pick
        refuse(
            cards.pick > last or cards.count != 1 or cards.up_to,
            "it counts all the cards that fit, so it takes no word for which or how many. "
            'To ask for two or more, write as in "count enemies >= 2"',
        )
        self.found(cards)
        self._check_sight(cards, is_count=True)

    def _check_sight(self, cards: Selector, is_count: bool) -> None:
        name = self.table.book.zone_named(cards.zone)
        if (
            self.sees_all
            or not name
            or (is_count and cards.kind is Kind.CARD and not cards.filters)
        ):
            return
        zone = self.table.book.zones[name]
        is_yours = cards.sides == Sides.OWN and not zone.shared
        is_seen = zone.seen_by == "all" or (is_yours and (zone.seen_by == "owner" or name == DECK))
        why = f'you cannot see into that {name}, so all that can be asked is to count its "cards"'
        refuse(not is_seen, why)

    def check_condition(self, condition: tree.Condition | None) -> None:
        for test in (test for way in (condition.ways if condition else ()) for test in way):
            if isinstance(test, tree.Comparison):
                self.check_amount(test.left)
                self.check_amount(test.right)
            elif isinstance(test, tree.Presence):
                self.check_count(test.of)
            elif isinstance(test, OwnWord):
                self.check_own(test)
