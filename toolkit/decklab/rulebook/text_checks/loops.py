"""Finds, from their texts, the cards that can set each other off with nothing to stop them.

A loop needs something that is never used up: a card that comes and goes. So one card is followed
from its arrival, through the abilities that remove it, to those that bring it or its like back.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from decklab.effects.tree import Ability, LabelFilter, Selector, Step, every
from decklab.effects.words import EXILE, GRAVEYARD, HAND, NAME, Cause, Event, Pick, Sides, Verb, Who
from decklab.errors import Problem
from decklab.model.card import Card
from decklab.model.loop import Loop
from decklab.model.spelling import fold
from decklab.rulebook.book import Rulebook
from decklab.rulebook.card_text import EFFECT, type_of
from decklab.rulebook.fitting import fits
from decklab.rulebook.text_checks.own_triggers import loop_in
from decklab.rulebook.text_checks.returning import (
    BRINGING,
    can_be_played_again,
    fetches,
    free_abilities,
    is_free,
    is_trap,
    steps_at_once,
)
from decklab.rulebook.text_checks.triggers import spelled

_MOST_LOOPS, _MOST_EVENTS = 20, 6
_MOST_PAIRS = 100_000  # Of a card and an ability with some one trigger, to keep a huge pool quick.
_IN_PLAY = ""
_REMOVING = {
    **dict.fromkeys([Verb.DESTROY, Verb.DAMAGE, Verb.BURY], GRAVEYARD),
    **dict.fromkeys([Verb.BOUNCE, Verb.TAKE], HAND),
    Verb.EXILE: EXILE,
}
_ARRIVING = (Event.PLAY, Event.SUMMONED, Event.ACTIVATE, Event.ANSWER)
_FALLING = (Event.DESTROYED, Event.LEAVES)
_SIDES = {Who.ALLY: Sides.OWN, Who.ENEMY: Sides.ENEMY, Who.ANY: Sides.BOTH}


class _Event(NamedTuple):
    """A card has arrived, or has been destroyed."""

    card: Card
    arrives: bool


class _Answer(NamedTuple):
    """An ability that an event fires. `sides` is where the event's card is, as it sees things."""

    card: Card
    ability: Ability
    sides: Sides = Sides.OWN


def own_loop_warnings(card: Card, book: Rulebook) -> Iterator[Problem]:
    if ability := loop_in(card, book):
        trigger = spelled(ability.trigger)
        yield _can_loop(f'"{trigger}" can bring about its own trigger again and again.')


def loop_warnings(cards: Sequence[Card], book: Rulebook) -> Iterator[tuple[Card, Problem]]:
    """The loops that cannot be seen in one card."""
    for loop in loops_among(cards, book):
        if len(loop.cards) > 1 or not loop_in(loop.cards[0], book):
            yield loop.cards[0], _can_loop(str(loop))


def _can_loop(how: str) -> Problem:
    message = f'{how} Unless that is meant, add "once per turn" or a cost.'
    return Problem("can-loop", message, "warning", column=EFFECT)


def loops_among(cards: Sequence[Card], book: Rulebook) -> list[Loop]:
    """The shortest loop through each card, and each set of cards once."""
    table, found = _Table(cards, book), dict[frozenset[Card], Loop]()
    for card in cards:
        if chain := table.way_back(_Event(card, True)) or table.way_back(_Event(card, False)):
            tokens = [event.card for _, event in chain if book.types[event.card.type].is_token]
            taking_part = tuple(dict.fromkeys([*(answer.card for answer, _ in chain), *tokens]))
            texts = (f'{at.card.name} ("{spelled(at.ability.trigger)}")' for at, _ in chain)
            loop = Loop(taking_part, " and ".join(dict.fromkeys(texts)))
            found.setdefault(frozenset(taking_part), loop)
            if len(found) == _MOST_LOOPS:
                break
    return list(found.values())


class _Table:
    """What could follow each event, if all the cards were at hand and every condition held."""

    def __init__(self, cards: Sequence[Card], book: Rulebook) -> None:
        self._book, self._by_name = book, {fold(card.name): card for card in cards}
        self._tokens = {fold(card.name): card for card in cards if book.types[card.type].is_token}
        self._abilities = {
            card: [
                ability
                for ability in free_abilities(card, book)
                if ability.trigger.cause in (None, Cause.BY_EFFECT)
                if any(map(self._could_move, steps_at_once(ability)))
            ]
            for card in cards
        }
        self._homes = {card: type_of(card, book).goes_to for card in cards}
        # Traps are used up. Of cards with the same ability, one stands for all.
        self._watchers: dict[Event, dict[Ability, Card]] = {event: {} for event in Event}
        for card, abilities in self._abilities.items():
            for ability in () if is_trap(card, book) else abilities:
                alike = self._watchers[ability.event]
                if ability.trigger.who in _SIDES and len(alike) * len(cards) < _MOST_PAIRS:
                    alike.setdefault(ability, card)
        self._following: dict[_Event, dict[_Event, _Answer]] = {}

    @staticmethod
    def _could_move(step: Step) -> bool:
        is_removal = step.verb in _REMOVING and step.target is not None
        return is_removal or step.verb in (*BRINGING, Verb.CREATE, Verb.COPY)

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
        for ability in self._abilities[card]:
            is_own = ability.trigger.who == Who.SELF and not ability.trigger.name
            if is_own and ability.event in (_ARRIVING if event.arrives else _FALLING):
                yield _Answer(card, ability)
        arrival = Event.SUMMONED if self._book.types[card.type].is_creature else Event.PLAYED
        for heard in (arrival,) if event.arrives else _FALLING:
            for ability, watcher in self._watchers[heard].items():
                trigger = ability.trigger
                noticed = Selector(Pick.EACH, kind=trigger.kind, filters=ability.filters)
                if fits(card, noticed, self._book):
                    yield _Answer(watcher, ability, _SIDES[trigger.who])

    def _results(self, event: _Event, answer: _Answer) -> Iterator[_Event]:
        """Follows the card through an ability's steps. What comes in its place is followed on."""
        card, ability = event.card, answer.ability
        mentions = {Pick.SELF, Pick.THIS} if ability.trigger.who == Who.SELF else {Pick.TRIGGER}
        zone = self._zone_of(card) if event.arrives and not ability.costs else GRAVEYARD
        for step in steps_at_once(ability):
            if zone == _IN_PLAY:
                if step.verb in _REMOVING and self._removes(step, card, mentions, answer):
                    zone, mentions = _REMOVING[step.verb], mentions | {Pick.IT}
                    if step.verb in (Verb.DESTROY, Verb.DAMAGE):
                        yield _Event(card, False)
            elif step.verb == Verb.TAKE:
                if taken := self._fetched(step, card, zone, mentions, answer.sides):
                    card, zone = taken[0], HAND
            elif arrivals := self._brought(step, card, zone, mentions, answer.sides):
                yield from (_Event(arrival, True) for arrival in arrivals)
                card, mentions = arrivals[0], {Pick.IT}
                zone, answer = self._zone_of(card), answer._replace(sides=Sides.OWN)
        if zone == HAND and can_be_played_again(card, ability, self._book):
            yield _Event(card, True)

    def _zone_of(self, arrival: Card) -> str:
        return _IN_PLAY if self._homes[arrival] else GRAVEYARD

    def _removes(self, step: Step, card: Card, mentions: set[Pick], answer: _Answer) -> bool:
        target, book = step.target, self._book
        if not target or target.is_players or not fits(card, target, book):
            return False
        if step.verb == Verb.DAMAGE and not self._is_deadly(step, card):
            return False
        if target.is_mention:
            return target.pick in mentions
        is_spared = target.others and Pick.SELF in mentions
        ends_itself = (
            Pick.SELF not in mentions
            and target.pick == Pick.EACH
            and not target.others
            and bool(target.sides & Sides.OWN)
            and self._is_among(answer.card, target)
        )
        is_there = self._is_among(card, target) and bool(target.sides & answer.sides)
        return is_there and not (is_spared or ends_itself)

    def _is_among(self, card: Card, target: Selector) -> bool:
        return target.zone in (_IN_PLAY, self._homes[card]) and fits(card, target, self._book)

    def _is_deadly(self, damage: Step, card: Card) -> bool:
        health = self._book.combat.health if self._book.combat else ""
        has_health = health in self._book.types[card.type].stats
        return has_health and isinstance(damage.amount, int) and damage.amount >= card.stat(health)

    def _brought(
        self, step: Step, card: Card, zone: str, mentions: set[Pick], sides: Sides
    ) -> list[Card]:
        if step.verb in BRINGING:
            fetched = self._fetched(step, card, zone, mentions, sides)
            return [at for at in fetched if is_free(at, self._book)]
        if step.verb == Verb.COPY and step.target and not step.zone:
            return [card] * (step.target.pick in mentions and bool(self._homes[card]))
        is_made = step.verb == Verb.CREATE and step.amount and not step.zone
        token = self._tokens.get(fold(step.token)) if is_made else None
        # It needs the room that the other has left.
        return [token] if token and self._homes[token] == self._homes[card] else []

    def _fetched(
        self, step: Step, card: Card, zone: str, mentions: set[Pick], sides: Sides
    ) -> list[Card]:
        if fetches(step, card, zone, mentions, sides, self._book):
            return [card]
        # Two cards may fetch each other by name.
        names = [at.label for at in every(LabelFilter, step) if at.column == NAME]
        others = filter(None, (self._by_name.get(fold(name)) for name in names))
        return [other for other in others if fetches(step, other, zone, set(), sides, self._book)]
