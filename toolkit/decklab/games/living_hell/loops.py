"""Finds, from their texts, the cards that can set each other off with nothing to stop them.

A loop needs something that is never used up: a card that comes and goes. So one card is followed
from its arrival, through the abilities that remove it, to those that bring it or its like back.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from decklab.games.living_hell import card_types as types
from decklab.games.living_hell.effects.language import Pick, Sides, Trigger, Verb, Zone
from decklab.games.living_hell.effects.tree import (
    Ability,
    LabelFilter,
    Price,
    Selector,
    Step,
    every,
)
from decklab.model.card import Card
from decklab.model.loop import Loop
from decklab.model.spelling import fold

_MOST_LOOPS, _MOST_EVENTS = 20, 6
_MOST_PAIRS = 100_000  # Of a card and an ability with some one trigger, to keep a huge pool quick.
_BRINGING = (Verb.SUMMON, Verb.REVIVE, Verb.RECOVER)
_REMOVING = {Verb.DESTROY: Zone.GRAVEYARD, Verb.BURY: Zone.GRAVEYARD, Verb.BOUNCE: Zone.HAND}
_MOVING = (*_BRINGING, *_REMOVING, Verb.TAKE, Verb.CREATE)
_OWN_ARRIVAL = (Trigger.PLAY, Trigger.ACTIVATE)
_ENEMY_EVENT = {
    Trigger.ALLY_SUMMON: Trigger.ENEMY_SUMMON,
    Trigger.ALLY_SPELL: Trigger.ENEMY_SPELL,
    Trigger.ALLY_DESTROYED: Trigger.ENEMY_DESTROYED,
}


class _Event(NamedTuple):
    """A card has arrived, or has been destroyed."""

    card: Card
    arrives: bool


class _Answer(NamedTuple):
    """An ability that an event fires. `sides` is where the event's card is, as it sees things."""

    card: Card
    ability: Ability
    sides: Sides = Sides.OWN


def loops_among(cards: Sequence[Card]) -> list[Loop]:
    """The shortest loop through each card, and each set of cards once."""
    table, found = _Table(cards), dict[frozenset[Card], Loop]()
    for card in cards:
        if chain := table.way_back(_Event(card, True)) or table.way_back(_Event(card, False)):
            tokens = [event.card for _, event in chain if event.card.type == types.TOKEN]
            taking_part = tuple(dict.fromkeys([*(answer.card for answer, _ in chain), *tokens]))
            texts = (f"{answer.card.name} ({answer.ability})" for answer, _ in chain)
            loop = Loop(taking_part, " and ".join(dict.fromkeys(texts)))
            found.setdefault(frozenset(taking_part), loop)
            if len(found) == _MOST_LOOPS:
                break
    return list(found.values())


class _Table:
    """What could follow each event, if all the cards were at hand and every condition held."""

    def __init__(self, cards: Sequence[Card]) -> None:
        self._tokens = {fold(card.name): card for card in cards if card.type == types.TOKEN}
        self._by_name = {fold(card.name): card for card in cards}
        # Traps are used up. Of cards with the same ability, one stands for all.
        watching = [card for card in cards if card.type != types.TRAP]
        self._watchers: dict[Trigger, dict[Ability, Card]] = {trigger: {} for trigger in Trigger}
        for card in watching:
            for ability in _free_abilities(card):
                if len(alike := self._watchers[ability.trigger]) * len(cards) < _MOST_PAIRS:
                    alike.setdefault(ability, card)
        self._following: dict[_Event, dict[_Event, _Answer]] = {}

    def way_back(self, start: _Event) -> list[tuple[_Answer, _Event]]:
        chains, seen = deque([list[tuple[_Answer, _Event]]()]), set()
        while chains and len(chains[0]) < _MOST_EVENTS:
            chain = chains.popleft()
            for event, answer in self._after(chain[-1][1] if chain else start).items():
                if event == start:
                    return [*chain, (answer, event)]
                if event not in seen:
                    seen.add(event)
                    chains.append([*chain, (answer, event)])
        return []

    def _after(self, event: _Event) -> dict[_Event, _Answer]:
        if event not in self._following:
            answers = self._answers(event)
            self._following[event] = {at: by for by in answers for at in self._results(event, by)}
        return self._following[event]

    def _answers(self, event: _Event) -> Iterator[_Answer]:
        card = event.card
        own = _OWN_ARRIVAL if event.arrives else (Trigger.DESTROYED,)
        yield from (_Answer(card, at) for at in _free_abilities(card) if at.trigger in own)
        if card.type in types.CREATURES:
            ally = Trigger.ALLY_SUMMON if event.arrives else Trigger.ALLY_DESTROYED
        elif card.type == types.SPELL:
            ally = Trigger.ALLY_SPELL
        else:
            return
        for trigger, sides in (ally, Sides.OWN), (_ENEMY_EVENT[ally], Sides.ENEMY):
            for ability, watcher in self._watchers[trigger].items():
                if types.could_be_found(card, Selector(Pick.TRIGGER, filters=ability.filters)):
                    yield _Answer(watcher, ability, sides)

    def _results(self, event: _Event, answer: _Answer) -> Iterator[_Event]:
        """Follows the card through an ability's steps. What comes in its place is followed on."""
        card, ability = event.card, answer.ability
        is_own = ability.trigger in (*_OWN_ARRIVAL, Trigger.DESTROYED)
        mentions = {Pick.SELF if is_own else Pick.TRIGGER}
        zone = _zone_of(card) if event.arrives and not ability.costs else Zone.GRAVEYARD
        for step in every(Step, ability):
            if zone == Zone.IN_PLAY:
                if step.verb in _REMOVING and _removes(step, card, mentions, answer):
                    zone, mentions = _REMOVING[step.verb], mentions | {Pick.IT}
                    if step.verb == Verb.DESTROY and card.type in types.CREATURES:
                        yield _Event(card, False)
            elif step.verb == Verb.TAKE:
                if taken := self._fetched(step, card, zone, mentions, answer.sides):
                    card, zone = taken[0], Zone.HAND
            elif arrivals := self._brought(step, card, zone, mentions, answer.sides):
                yield from (_Event(arrival, True) for arrival in arrivals)
                card, mentions = arrivals[0], {Pick.IT}
                zone, answer = _zone_of(card), answer._replace(sides=Sides.OWN)
        if zone == Zone.HAND and _can_be_played_again(card, ability):
            yield _Event(card, True)

    def _brought(
        self, step: Step, card: Card, zone: Zone, mentions: set[Pick], sides: Sides
    ) -> list[Card]:
        if step.verb == Verb.CREATE:
            token = self._tokens.get(fold(step.token))
            return [token] if token and step.amount and card.type in types.CREATURES else []
        fetched = self._fetched(step, card, zone, mentions, sides) if step.verb in _BRINGING else []
        return list(filter(_is_free, fetched))

    def _fetched(
        self, step: Step, card: Card, zone: Zone, mentions: set[Pick], sides: Sides
    ) -> list[Card]:
        if _fetches(step, card, zone, mentions, sides):
            return [card]
        # Two cards may fetch each other by name.
        names = [at.label for at in every(LabelFilter, step) if at.column == "name"]
        others = filter(None, (self._by_name.get(fold(name)) for name in names))
        return [other for other in others if _fetches(step, other, zone, set(), sides)]


def _free_abilities(card: Card) -> list[Ability]:
    """Those that move cards, and that nothing limits. A card that gives itself up is no limit."""
    return [
        ability
        for ability in types.effect_of(card).abilities
        if not ability.once and any(step.verb in _MOVING for step in every(Step, ability))
        if [cost.price for cost in ability.costs] in ([], _given_up(ability))
    ]


def _given_up(ability: Ability) -> list[Price]:
    return [Price.SELF] * (ability.trigger in _OWN_ARRIVAL)


def _is_free(card: Card) -> bool:
    return not any(cost.amount for cost in types.requirement_of(card).costs)


def _zone_of(arrival: Card) -> Zone:
    return Zone.GRAVEYARD if types.is_instant(arrival) else Zone.IN_PLAY


def _removes(step: Step, card: Card, mentions: set[Pick], answer: _Answer) -> bool:
    target = step.target
    if not target or not types.could_be_found(card, target):
        return False
    if target.is_mention:
        return target.pick in mentions
    is_spared = target.others and Pick.SELF in mentions
    ends_itself = (
        Pick.SELF not in mentions
        and target == replace(target, pick=Pick.EACH, others=False)
        and bool(target.sides & Sides.OWN)
        and answer.card.type in types.CREATURES
        and types.could_be_found(answer.card, target)
    )
    is_there = target.zone == Zone.CREATURES and card.type in types.CREATURES
    return is_there and bool(target.sides & answer.sides) and not (is_spared or ends_itself)


def _fetches(step: Step, card: Card, zone: Zone, mentions: set[Pick], sides: Sides) -> bool:
    """Whether a step can act on a card, or a copy of it, where it now lies."""
    target = step.acts_on
    if not target or card.type == types.TOKEN or not types.could_be_found(card, target):
        return False
    if target.is_mention:
        return target.pick in mentions
    return target.zone == zone and bool(target.sides & sides)


def _can_be_played_again(card: Card, ability: Ability) -> bool:
    steps = [*every(Step, ability), *types.effect_of(card).steps(Trigger.PLAY)]
    has_summon = card.type not in types.CREATURES or any(at.verb == Verb.SUMMONS for at in steps)
    return has_summon and card.type != types.TOKEN and _is_free(card)


def loop_in(card: Card) -> Ability | None:
    """An ability that can bring about its own trigger, if only with the opponent's help."""
    for ability in _free_abilities(card):
        is_own_moment = ability.trigger in (Trigger.PLAY, Trigger.DESTROYED)
        if ability.costs or (is_own_moment and not _is_free(card)):
            continue
        if any(_repeats(card, ability, step) for step in every(Step, ability)):
            return ability
    return None


def _repeats(card: Card, ability: Ability, step: Step) -> bool:
    makes_itself = bool(step.token) and types.has_label(card, "name", step.token)
    zone = Zone.DISCARD if ability.trigger == Trigger.DISCARDED else Zone.GRAVEYARD
    finds_itself = _fetches(step, card, zone, {Pick.SELF}, Sides.OWN)
    match ability.trigger:
        case Trigger.DESTROYED:
            return makes_itself or (step.verb in _BRINGING and finds_itself)
        case Trigger.DISCARDED:
            return step.verb == Verb.TAKE and finds_itself
        case Trigger.PLAY if types.is_instant(card):
            return step.verb in (Verb.TAKE, Verb.SUMMON) and finds_itself
        case Trigger.PLAY:
            is_bounced = step.verb == Verb.BOUNCE and finds_itself
            return makes_itself or (is_bounced and _can_be_played_again(card, ability))
        case Trigger.ALLY_SUMMON if card.type != types.TRAP and not ability.filters:
            return step.verb == Verb.CREATE
        case Trigger.ALLY_SPELL if card.type != types.TRAP:
            is_spell = step.target is not None and step.target.pick == Pick.TRIGGER
            return step.verb in (Verb.TAKE, Verb.SUMMON) and is_spell
    return False
