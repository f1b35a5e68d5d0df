"""Finds text that parses but could do nothing where it stands."""

from collections.abc import Iterator
from dataclasses import dataclass

from decklab.games.living_hell import card_types as types
from decklab.games.living_hell.effects import tree
from decklab.games.living_hell.effects.language import (
    COMBAT_EVENTS,
    ENEMY_EVENTS,
    EVENTS,
    FOR_CREATURES,
    HIDDEN_ZONES,
    MOVING,
    SPELL_EVENTS,
    Pick,
    Sides,
    Trigger,
    Verb,
    Zone,
)
from decklab.games.living_hell.effects.tree import Gauge, Price, Selector, Step, every
from decklab.model.card import Card

_FACE_UP = (Trigger.PLAY, Trigger.ALWAYS, Trigger.TURN, Trigger.ACTIVATE, *EVENTS)
TRIGGERS_OF = {
    **dict.fromkeys(
        (types.CREATURE, types.ELITE),
        (*_FACE_UP, *COMBAT_EVENTS, Trigger.DESTROYED, Trigger.DISCARDED),
    ),
    types.TOKEN: (*_FACE_UP, *COMBAT_EVENTS, Trigger.DESTROYED),
    types.WEAPON: (*_FACE_UP, *COMBAT_EVENTS, Trigger.DISCARDED),
    **dict.fromkeys((types.SPELL, types.BOOST), (*_FACE_UP, Trigger.DISCARDED)),
    types.TRAP: (*EVENTS, Trigger.DISCARDED),
}
_WITH_ANOTHER_CARD = tuple(event for event in (*EVENTS, *COMBAT_EVENTS) if event != Trigger.END)
_AFTER_A_DEATH = (Trigger.ALLY_DESTROYED, Trigger.ENEMY_DESTROYED, Trigger.KILLS)
_CAN_CANCEL = (Trigger.ENEMY_ATTACK, Trigger.ENEMY_SPELL, Trigger.ATTACKED)
_ARRIVING = (Verb.SUMMON, Verb.CREATE)

Reasons = Iterator[str]


def effect_faults(card: Card, effect: tree.Effect) -> Iterator[str]:
    for ability in effect.abilities:
        if ability.trigger not in TRIGGERS_OF[card.type]:
            valid = ", ".join(map(str, TRIGGERS_OF[card.type]))
            yield f'"{ability.trigger}" never fires on a card of type {card.type}. Use: {valid}.'
            continue
        place = _Place(card, ability.trigger)
        yield from _first(ability.heading, place.heading_faults(ability))
        yield from place.faults_in(ability.steps, [])


def requirement_faults(card: Card, requirement: tree.Requirement) -> Iterator[str]:
    for part in (*requirement.costs, *requirement.tests):
        yield from _first(str(part), _Place(card, None).requirement_faults(part))


def _first(text: str, reasons: Reasons) -> Iterator[str]:
    if reason := next(reasons, None):
        yield f'"{text}" means nothing here: {reason}.'


@dataclass(frozen=True)
class _Place:
    """Where some text stands: under a card's trigger, or in its `requires`."""

    card: Card
    trigger: Trigger | None

    @property
    def _is_in_play(self) -> bool:
        if self.trigger is None:
            return False
        is_spent = self.card.type == types.TRAP or types.is_instant(self.card)
        return not is_spent and self.trigger not in (Trigger.DESTROYED, Trigger.DISCARDED)

    def requirement_faults(self, part: tree.Cost | tree.Test) -> Reasons:
        is_own = isinstance(part, tree.Cost) and part.price in (Price.SELF, Price.COUNTERS)
        mentions = any(selector.is_mention for selector in every(Selector, part))
        if is_own or mentions or Gauge.COUNTERS in every(Gauge, part):
            yield "the card is not in play yet, and no ability has begun"
        yield from self._reading_faults(part, [])

    def heading_faults(self, ability: tree.Ability) -> Reasons:
        if ability.filters and self.trigger not in _WITH_ANOTHER_CARD:
            yield f'"{self.trigger}" involves no other card to filter. Use "if"'
        if self.trigger in SPELL_EVENTS and not _are_labels(ability.filters):
            yield "a Spell has no stats and no position"
        if self.trigger == Trigger.ALWAYS and (ability.costs or ability.once):
            yield '"always" simply holds, so it has no cost and no "once per turn"'
        is_own = any(cost.price in (Price.SELF, Price.COUNTERS) for cost in ability.costs)
        if is_own and not self._is_in_play:
            yield "the card is not in play then"
        yield from self._reading_faults((ability.filters, ability.costs, ability.condition), [])

    def faults_in(self, parts: tree.Steps, earlier: list[Step]) -> Iterator[str]:
        """`earlier` are the steps that `it` could come from. It is kept up to date."""
        for part in parts:
            text = f"{self.trigger}: {part}"
            if isinstance(part, Step):
                yield from _first(text, self._step_faults(part, earlier))
                is_source = part.token or (part.acts_on and part.acts_on.pick != Pick.IT)
                earlier[:] = [part] if is_source else earlier
                continue
            if isinstance(part, tree.Branch):
                yield from _first(text, self._reading_faults(part.condition, earlier))
            elif self.trigger == Trigger.ALWAYS:
                yield from _first(text, iter(['"always" cannot ask for a choice']))
            after = []
            for block in _blocks_of(part):
                yield from self.faults_in(block, own := list(earlier))
                after += own
            earlier[:] = dict.fromkeys(after)

    def _step_faults(self, step: Step, earlier: list[Step]) -> Reasons:
        yield from self._verb_faults(step)
        if self.trigger == Trigger.ALWAYS:
            yield from _always_faults(step)
        if step.target:
            yield from self._selector_faults(step.target, earlier)
            yield from _target_faults(step.verb, step.target)
            yield from self._mention_faults(step.verb, step.target, earlier)
        if step.each and not step.has_numbers:
            yield f'"for each" multiplies numbers, and "{step.verb}" has none'
        filters = step.target.filters if step.target else ()
        counted = tree.Count(step.each) if step.each else 0
        yield from self._reading_faults((filters, step.amount, step.defense, counted), earlier)

    def _verb_faults(self, step: Step) -> Reasons:
        if step.verb == Verb.GIVE and not step.target:
            if self.card.type not in types.WITH_STATS:
                yield "only a creature or a Weapon can have a keyword"
            if self.trigger != Trigger.ALWAYS:
                yield f'write "always: {step}", or "give self {step}"'
        if step.verb == Verb.CANCEL and self.trigger not in _CAN_CANCEL:
            yield 'only "enemy attack", "attacked" and "enemy spell" can be cancelled'
        if step.verb == Verb.SUMMONS and self.trigger in (*ENEMY_EVENTS, Trigger.ATTACKED):
            yield "it fires in the opponent's turn, when its owner cannot summon"
        if step.verb == Verb.SUMMONS and self.trigger == Trigger.END:
            yield "the turn is over"
        if step.verb == Verb.COUNTERS and not self._is_in_play:
            yield "only a card in play holds counters"

    def _mention_faults(self, verb: Verb, target: Selector, earlier: list[Step]) -> Reasons:
        is_fetched = verb in (Verb.TAKE, Verb.SUMMON)
        if target.pick == Pick.SELF:
            if verb in FOR_CREATURES and self.card.type not in types.WITH_STATS:
                yield f'a {self.card.type} is no creature, so it has no "self" to {verb}'
            if verb not in MOVING and not self._is_in_play:
                zone = "discard area" if self.trigger == Trigger.DISCARDED else "graveyard"
                noun = "creature" if self.card.type in types.CREATURES else self.card.type
                yield f"the {noun} is already in the {zone}"
            if is_fetched and self.card.type == types.TOKEN:
                yield "a Token ceases to exist when it leaves play"
        if target.pick == Pick.TRIGGER:
            if self.trigger in _AFTER_A_DEATH and verb not in MOVING:
                yield "that creature is already in the graveyard"
            if self.trigger in SPELL_EVENTS and verb not in MOVING:
                yield '"trigger" is a Spell here. To stop it, use "cancel"'
        if target.pick == Pick.IT and verb == Verb.SUMMON and any(map(_is_plural, earlier)):
            yield '"it" may be several cards here, and only one can be summoned'

    def _selector_faults(self, selector: Selector, earlier: list[Step]) -> Reasons:
        if selector.pick == Pick.TRIGGER and self.trigger not in _WITH_ANOTHER_CARD:
            yield f'"trigger" is the other card of an event, and "{self.trigger}" has none'
        if selector.pick == Pick.IT and (not earlier or self.trigger == Trigger.ALWAYS):
            yield '"it" is what an earlier step acted on, and there is none'
        if selector.pick == Pick.IT and any(map(_moves_a_pile, earlier)):
            yield '"it" cannot stand for a whole pile of cards that are out of play'
        has_stats = selector.kind in ("card", "creature", "weapon")
        if not _are_labels(selector.filters):
            if selector.zone in (Zone.SUPPORTS, Zone.BOOST) or (selector.kind and not has_stats):
                yield "only creatures have positions and stats"
            if selector.kind and any(isinstance(f, tree.PositionFilter) for f in selector.filters):
                yield "only a creature in play has a position"

    def _reading_faults(self, part: object, earlier: list[Step]) -> Reasons:
        """Of the amounts and conditions within a part."""
        for selector in every(Selector, part):
            yield from self._selector_faults(selector, earlier)
            if selector.pick == Pick.RANDOM:
                yield "an amount cannot be left to chance"
            is_hidden = selector.sides == Sides.ENEMY and selector.zone in HIDDEN_ZONES
            if is_hidden and (selector.kind != "card" or selector.filters):
                yield f"the opponent's {selector.zone} is hidden, so only its cards can be counted"
        for amount in every(tree.StatOf, part):
            yield from _stat_faults(amount.of)
        has_counters = self._is_in_play or self.trigger == Trigger.DESTROYED
        if Gauge.COUNTERS in every(Gauge, part) and not has_counters:
            yield "only a card in play holds counters"


def _always_faults(step: Step) -> Reasons:
    if step.verb not in (Verb.BUFF, Verb.SUMMONS, Verb.GIVE):
        yield '"always" takes buff, give, summons and keywords. For once a turn, use "turn"'
    if step.this_turn:
        yield 'under "always" it lasts while the card is in play, so drop "this turn"'
    if step.target and step.target.pick in (Pick.CHOSEN, Pick.RANDOM):
        yield '"always" cannot ask for a choice. Use self, allies, enemies or all'


def _target_faults(verb: Verb, target: Selector) -> Reasons:
    if target.kind and verb not in MOVING:
        yield f"{verb} is for cards in play. For others, use take, summon, bury or exile"
    if verb in (Verb.TAKE, Verb.SUMMON) and not (target.kind or target.is_mention):
        yield f"{verb} is for cards out of play. For others, use bounce or control"
    if verb in FOR_CREATURES and target.zone in (Zone.SUPPORTS, Zone.BOOST):
        yield "only creatures have positions and stats, or can change sides"
    if verb == Verb.CONTROL and (target.sides == Sides.OWN or target.pick == Pick.SELF):
        yield "it is yours already"
    is_in_hand = (verb, target.zone, target.sides) == (Verb.TAKE, Zone.HAND, Sides.OWN)
    if is_in_hand or (verb, target.zone) == (Verb.BURY, Zone.GRAVEYARD):
        yield "it is there already"


def _stat_faults(selector: Selector) -> Reasons:
    if selector.pick == Pick.CHOSEN:
        yield 'an amount cannot ask for a choice. Use "strongest", or "it" after a step'
    if selector.zone in (Zone.SUPPORTS, Zone.BOOST) or selector.kind not in ("", "creature"):
        yield "only creatures have positions and stats"


def _are_labels(filters: tuple[tree.Filter, ...]) -> bool:
    return all(isinstance(narrowing, tree.LabelFilter) for narrowing in filters)


def _blocks_of(part: tree.May | tree.Branch | tree.Choose) -> tuple[tree.Steps, ...]:
    if isinstance(part, tree.Choose):
        return part.options
    return (part.steps, ()) if isinstance(part, tree.May) else (part.then, part.otherwise)


def _is_plural(step: Step) -> bool:
    return step.acts_on is not None and step.acts_on.pick == Pick.EACH


def _moves_a_pile(step: Step) -> bool:
    return (
        _is_plural(step) and bool(step.target and step.target.kind) and step.verb not in _ARRIVING
    )
